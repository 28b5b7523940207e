// A function for each parser. It takes any bytes, and aborts on a fault.

#ifndef OCC_TEST_FUZZ_TARGETS_H
#define OCC_TEST_FUZZ_TARGETS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace occ {

struct FuzzTarget {
  llvm::StringLiteral Name;
  void (*Run)(llvm::StringRef Bytes);
};

llvm::ArrayRef<FuzzTarget> fuzzTargets();

} // namespace occ

#endif
