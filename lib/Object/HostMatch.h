// Checks whether a linked program holds the current version of an object. It
// compares content, since a checkout, copy or compiler cache can set any time.

#ifndef OCC_OBJECT_HOSTMATCH_H
#define OCC_OBJECT_HOSTMATCH_H

#include "Object/ElfView.h"
#include "Object/HostFile.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace occ {

class LinkedFile {
  std::optional<ElfView> View;
  llvm::StringMap<llvm::SmallVector<const Elf::Sym *, 1>> Functions;
  llvm::StringSet<> Kernels, RegionStems, PieceDigests;
  llvm::DenseSet<uint64_t> RegionFiles;

  bool hasFunction(const ElfView &Object, const Elf::Sym &Function,
                   const llvm::BitVector &Relocated) const;

public:
  enum class Kinship {
    None,
    /// The object and the program both have a main with kernels: a weak sign.
    Main,
    /// The program has one of the object's kernels, or half its routines.
    Close,
  };

  enum class Code {
    /// The program lacks, or has another version of, some of the object's code.
    Differs,
    /// The host's code is the same, as far as the program shows it. The device
    /// code was compiled in the link, and cannot be compared.
    Alike,
    Same,
  };

  struct Match {
    Kinship Kin = Kinship::None;
    Code Is = Code::Alike;
    /// The object's global functions (Defined) and undefined symbols (Needed).
    std::vector<llvm::StringRef> Defined, Needed;
  };

  /// \p Pieces are all the pieces of one program, and \p KernelSymbols name
  /// their kernels. The pieces' bytes must outlive this object.
  LinkedFile(llvm::ArrayRef<Piece> Pieces,
             const llvm::StringSet<> &KernelSymbols);

  bool isStripped() const { return Functions.empty(); }

  /// \p Object is the content of an object file, and \p Pieces its device code.
  Match compare(llvm::StringRef Object,
                llvm::ArrayRef<const Piece *> Pieces) const;
};

} // namespace occ

#endif
