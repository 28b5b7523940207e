// The globs by which settings pick kernels.

#ifndef OCC_CONFIG_PATTERNS_H
#define OCC_CONFIG_PATTERNS_H

#include "Kernel/Kernel.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>

namespace occ {

/// The names by which a user may mean one kernel.
class KernelNames {
  friend class KernelPattern;
  llvm::SmallVector<std::string, 6> Names;
  std::string Symbol;
  bool IgnoresCase;

public:
  explicit KernelNames(const Kernel &K);
};

class KernelPattern {
  // A GlobPattern points into the text that it was made from.
  std::shared_ptr<const std::string> Text, LowerText;
  llvm::GlobPattern Glob, LowerGlob;

public:
  static llvm::Expected<KernelPattern> create(llvm::StringRef Text);
  const std::string &text() const { return *Text; }
  bool matches(const KernelNames &Names) const;
};

/// "256,flux*=128": a value for all kernels, and values for some.
struct PerKernelValue {
  Count Default;
  std::vector<std::pair<KernelPattern, uint64_t>> Rules;

  /// Returns the value of the last rule that matches, or else Default.
  Count lookup(const KernelNames &Names) const;
};

} // namespace occ

#endif
