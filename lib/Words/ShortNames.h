// Names that fit a column, and still tell kernels apart.

#ifndef OCC_WORDS_SHORTNAMES_H
#define OCC_WORDS_SHORTNAMES_H

#include "Kernel/Kernel.h"
#include "Source/NameForms.h"
#include "llvm/ADT/StringSet.h"

namespace occ {

/// The width of a short name where no column sets one.
inline constexpr size_t UsualNameWidth = 72;

class ShortNames {
  std::vector<const Kernel *> Kernels;
  static constexpr size_t FormCount = std::tuple_size_v<NameForms>;
  /// Stores each spelling once, since a name's forms are often all the same.
  llvm::StringSet<> Texts;
  struct Family {
    std::vector<std::array<llvm::StringRef, FormCount>> Names;
    /// Each form's greatest width in bytes; npos if two names look alike in it.
    std::array<size_t, FormCount> Widths = {};
  };
  std::vector<Family> Families;
  /// For each kernel, its family and its name's index there.
  std::vector<std::pair<size_t, size_t>> Entries;

public:
  explicit ShortNames(llvm::ArrayRef<const Kernel *> Kernels);

  /// The least width in which no name has to be cut. \p WithPlace says whether
  /// the reader sees each kernel's place too.
  size_t leastWidth(bool WithPlace) const;

  /// A name for each kernel, of at most \p Width bytes and safe to print. Two
  /// kernels for one chip never look the same: if need be, they get numbers.
  std::vector<std::string> within(size_t Width = UsualNameWidth,
                                  bool WithPlace = true) const;
};

} // namespace occ

#endif
