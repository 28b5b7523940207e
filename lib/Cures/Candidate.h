// One change to the user's build, in the form in which a Builder can try it.

#ifndef OCC_CURES_CANDIDATE_H
#define OCC_CURES_CANDIDATE_H

#include "Kernel/Kernel.h"

namespace occ {

/// A limit on one kernel's registers or block size.
struct KernelLimit {
  std::string Symbol;
  /// A function attribute for AMD. For NVIDIA, a directive of PTX such as
  /// ".minnctapersm", or an option of ptxas such as "--maxrregcount".
  std::string Name;
  std::string Value;
};

struct Candidate {
  /// The -mllvm options for the step that generates the code.
  std::vector<std::string> LLVMOptions = {};
  /// The inputs that are compiled with flang's flags for oversubscription.
  std::vector<std::string> Oversubscribed = {};
  std::vector<KernelLimit> Limits = {};

  bool empty() const {
    return LLVMOptions.empty() && Oversubscribed.empty() && Limits.empty();
  }

  /// An option of \p Other replaces one of the same name.
  void add(const Candidate &Other);

  /// Returns the flags that ask the compiler driver of \p K for this change.
  /// Limits get none here, because Proposal::How says how to ask for them.
  Flags flagsFor(const Kernel &K) const;
};

} // namespace occ

#endif
