// Where a kernel's resources go, and what the next level would cost.

#ifndef OCC_RECORD_EXPLANATION_H
#define OCC_RECORD_EXPLANATION_H

#include "Hardware/Resources.h"
#include <string>
#include <tuple>
#include <vector>

namespace occ {

struct SourceLine {
  /// Empty if unknown.
  std::string File;
  /// 0 if unknown.
  unsigned Line = 0;

  bool operator<(const SourceLine &Other) const {
    return std::tie(File, Line) < std::tie(Other.File, Other.Line);
  }
  bool operator==(const SourceLine &Other) const {
    return Line == Other.Line && File == Other.File;
  }
};

/// A call of the named function.
struct CallSite {
  std::string Name;
  SourceLine Where;
};

/// The point where most vector registers are live.
struct Peak {
  SourceLine Where;
  unsigned Live = 0;
  /// Set when the peak is in a callee or an outlined body.
  std::string Function;
  /// The inlined calls that lead to Where, innermost first.
  std::vector<CallSite> InlinedAt;
  /// NVIDIA: counted on LLVM's virtual registers, before ptxas.
  bool BeforePtxas = false;
  /// What accounts for the registers that are allocated but not live.
  std::string Rest;
};

/// The registers that values from one line hold at the peak.
struct Holder {
  SourceLine Where;
  unsigned Held = 0;
  std::vector<std::string> Variables;
  /// The inlined library function, called on that line, that holds them.
  std::string Library;
  /// Set if the optimizer dropped the values' own line. Where is then the line
  /// that uses them.
  bool ByUse = false;
};

/// A share of scratch or of shared memory.
struct MemoryPart {
  /// "variable", "spills", "frames", "runtime" or "padding".
  std::string Kind;
  /// A variable's name, if known.
  std::string Name;
  SourceLine Where;
  uint64_t Bytes = 0;
};

struct SpillSite {
  SourceLine Where;
  /// Set when the site is in a callee.
  std::string Function;
  unsigned LoopDepth = 0;
  unsigned Stores = 0;
  unsigned Loads = 0;
};

/// Words to add to the driver's command lines.
struct Flags {
  std::vector<std::string> Compile, Link;

  bool empty() const { return Compile.empty() && Link.empty(); }
};

/// The outcome of compiling the kernel again with one change.
struct TriedAdvice {
  /// "registers", "launch-bound", or the kind of an Experiment.
  std::string Kind;
  /// The register budget, the block size or the inliner's threshold.
  unsigned Limit = 0;
  /// Per CU, WGP or SM.
  unsigned Waves = 0;
  occ::Resources Resources;
  /// What to write in the source. With no Flags either, there is no way to ask.
  std::string How;
  occ::Flags Flags = {};
};

struct Explanation {
  std::optional<occ::Peak> Peak;
  /// Largest first. With Unattributed, they add up to Peak->Live.
  std::vector<Holder> Lines;
  unsigned Unattributed = 0;
  /// Each adds up to the kernel's total.
  std::vector<MemoryPart> Scratch, Shared;
  std::vector<SpillSite> Spills;
  /// Calls into a runtime that cost registers or scratch.
  std::vector<CallSite> Calls;
  std::vector<TriedAdvice> Tried;
  /// What would make the explanation fuller.
  std::vector<std::string> Hints;
};

} // namespace occ

#endif
