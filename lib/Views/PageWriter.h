// Writes the HTML page: the files in page/, around the data that they draw.

#ifndef OCC_VIEWS_PAGEWRITER_H
#define OCC_VIEWS_PAGEWRITER_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

namespace occ {

/// Kernels repeat most values many times. So the page holds each value once,
/// and a kernel is a list of indexes into those values.
class PageWriter {
  llvm::StringMap<unsigned> Numbers;
  std::vector<llvm::StringRef> Values, Fields;
  std::vector<std::vector<unsigned>> Kernels;

public:
  /// Stores \p Value if it is new, and returns the index that the script uses.
  unsigned intern(const llvm::json::Value &Value);

  /// Returns the new kernel's index in the page's data.
  size_t startKernel();
  /// Adds a field to the kernel that was started last. Every kernel must get
  /// the same fields, in the same order.
  void put(llvm::StringLiteral Field, const llvm::json::Value &Value);

  /// Prints the page. \p Members are the data that belong to no one kernel.
  void print(llvm::raw_ostream &OS, llvm::json::Object Members) const;
};

} // namespace occ

#endif
