// Follows constants through a function of x86-64 code, to learn the arguments
// of its calls. A value is known only if it is the same on every path.

#ifndef OCC_DISASSEMBLY_HOSTFLOW_H
#define OCC_DISASSEMBLY_HOSTFLOW_H

#include "Disassembly/HostSteps.h"

namespace occ {

struct HostListener {
  virtual ~HostListener() = default;

  /// Applies a call's effect to State.Marks and State.Stack. Returns false if
  /// the call may write the stack in other ways, so that its bytes are unknown.
  virtual bool apply(const HostCall &Call, HostState &State) = 0;

  // The next two are called at most once per instruction, with final states.
  virtual void sawCall(const HostCall &Call, const HostState &Before) = 0;
  /// Reports that \p Value was put in a register, or in memory if \p IsStored.
  virtual void sawValue(uint64_t Value, bool IsStored) = 0;
};

/// \p Parts are the addresses and sizes of a function's parts, its entry first.
/// Returns false if the code could not be read.
bool followConstants(const HostDecoder &Decoder, const HostImage &Image,
                     llvm::ArrayRef<std::pair<uint64_t, uint64_t>> Parts,
                     HostListener &Listener);

} // namespace occ

#endif
