// Writes the HTML page: the files in page/, around the data that they draw.

#ifndef OCC_VIEWS_PAGEWRITER_H
#define OCC_VIEWS_PAGEWRITER_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

namespace occ {

/// A build repeats most values many times over, so each is written once, and a
/// kernel is a list of their numbers.
class PageWriter {
  llvm::StringMap<unsigned> Numbers;
  std::vector<llvm::StringRef> Values, Fields;
  std::vector<std::vector<unsigned>> Kernels;

public:
  /// The number under which the script finds \p Value.
  unsigned intern(const llvm::json::Value &Value);

  /// Returns the new kernel's place in the data.
  size_t startKernel();
  /// Every kernel gets the same fields, in the same order.
  void put(llvm::StringLiteral Field, const llvm::json::Value &Value);

  /// \p Members are about the page as a whole.
  void print(llvm::raw_ostream &OS, llvm::json::Object Members) const;
};

} // namespace occ

#endif
