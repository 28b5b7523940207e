// The user's settings, whether from the environment, flags or pass parameters.

#ifndef OCC_CONFIG_SETTINGS_H
#define OCC_CONFIG_SETTINGS_H

#include "Record/Kernel.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>

namespace occ {

/// A glob on a kernel's name, with or without its scopes, or on its symbol.
class KernelPattern {
  // GlobPattern points into the text that it was made from.
  std::shared_ptr<const std::string> Text;
  llvm::GlobPattern Glob;

public:
  static llvm::Expected<KernelPattern> create(llvm::StringRef Text);
  bool matches(const Kernel &K) const;
};

/// "256,flux*=128": a value for all kernels, and values for some.
struct PerKernelValue {
  Count Default;
  std::vector<std::pair<KernelPattern, uint64_t>> Rules;

  /// The last rule that matches, or else the default.
  Count lookup(const Kernel &K) const;
};

/// "16384", "16k", "16KiB".
llvm::Expected<uint64_t> parseSize(llvm::StringRef Text);

struct Settings {
  std::string Records;
  PerKernelValue BlockSize;
  PerKernelValue DynamicShared;
  std::vector<KernelPattern> Filter;
  bool Quiet = false;
  bool Explain = false;
  /// With Explain: whether to compile again for tried advice.
  bool Try = true;
  std::string DeviceRuntime;
  std::string Ptxas;
  std::vector<std::string> PtxasFlags;
  unsigned TimeoutSeconds = 300;
  /// For saved IR, where no command line tells.
  std::optional<unsigned> OptLevel;
  /// The build that the loader opens, or that runs the command's trials.
  std::string LLVM;

  /// What set() has accepted, so that a worker can repeat it.
  std::vector<std::pair<std::string, std::string>> Given;

  /// All names for set(), as flags spell them: "block-size".
  static llvm::ArrayRef<llvm::StringLiteral> names();
  /// Whether the setting is on or off, so that its name alone turns it on.
  static bool isSwitch(llvm::StringRef Name);

  /// After an error the setting is as it was. The message omits the name.
  llvm::Error set(llvm::StringRef Name, llvm::StringRef Value);

  /// Takes the OCC_REMARKS_* entries of \p Environment, and returns a line for
  /// each that is bad. An empty value is the same as none.
  std::vector<std::string> readEnvironment(char **Environment);

  bool selects(const Kernel &K) const;

  /// Gives \p K the user's launch, if any, and says whether there was one.
  bool applyLaunch(Kernel &K) const;

  /// For identified kernels: drops those not selected, computes the occupancy
  /// of the rest, and sorts them in source order.
  void apply(std::vector<Kernel> &Kernels) const;
};

} // namespace occ

#endif
