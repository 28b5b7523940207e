// What is compared of a kernel to find it in another build.

#ifndef OCC_COMPARE_SUBJECT_H
#define OCC_COMPARE_SUBJECT_H

#include "Kernel/Kernel.h"
#include "Source/CxxNames.h"

namespace occ {

/// What two kernels must share to be taken for the same.
namespace trait {
enum : unsigned {
  Stem = 1,
  Name = 2,
  /// The name without its constants.
  Template = 4,
  TargetId = 8,
  IdFile = 16,
  Path = 32,
  /// For a lambda, its function and its wrapper without any parameters.
  Owner = 64,
};
} // namespace trait

struct Subject {
  const Kernel *K;
  /// The parts of its id.
  llvm::StringRef Stem, File;
  bool IsRegion;
  /// Its place among a routine's regions or a function's lambdas.
  llvm::SmallVector<uint64_t, 2> Order;
  /// For a lambda's kernel, the name without the numbers, which an edit can
  /// change. It then stands for the stem too.
  std::string Unnumbered;

  explicit Subject(const Kernel &K);

  llvm::StringRef name() const;
  std::string key(unsigned Traits) const;
};

/// 0 for equal resources; each count that both know adds less than 1.
double distance(const Kernel &A, const Kernel &B);

} // namespace occ

#endif
