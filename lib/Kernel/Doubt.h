// A reason why a kernel's numbers may be wrong. Analysis/Basis.cpp says what
// each kind costs in trust, and Words/Caveats.cpp words it.

#ifndef OCC_KERNEL_DOUBT_H
#define OCC_KERNEL_DOUBT_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace occ {

/// A remark lists doubts in this order.
enum class DoubtKind {
  /// A kind that this release does not know. The detail quotes a record.
  Other,
  /// There are no numbers. The detail says what went wrong.
  Failed,
  /// NVIDIA's OpenMP: nvlink charges a kernel for the program's largest region.
  OtherRegions,
  /// Like OtherRegions, but the trial left out regions of this file too.
  RegionsLeftOut,
  Recursion,
  /// A call through a pointer, before the link has seen every function.
  PointerCall,
  /// A call through a pointer in OpenMP, where it goes to the file's regions.
  RegionCall,
  /// The detail is the version of the LLVM that ran the trial.
  OtherLLVM,
  /// The detail lists the -mllvm options that the trial left out.
  LLVMOptions,
  /// The detail lists other options of the device link that the trial left out.
  LinkerOptions,
  StandInRuntime,
  /// The detail names a source of compiler options that could not be read.
  UnreadOptions,
  /// Like UnreadOptions, but only the options for ptxas are in doubt.
  UnreadPtxasOptions,
  /// The detail names a program that may give the compiler more options.
  Wrapper,
  /// The detail lists -mllvm options of the compile that the link may not get.
  CompileOnlyOptions,
  /// The link's -O level is not known. The detail is the level of the trial.
  AssumedLevel,
  /// The detail names a compiler whose link differs from LLVM's.
  VendorLink,
  /// The detail names the objects that were found for routines in other files.
  UsedObjects,
  /// The detail says why an object with a needed routine was not used.
  RefusedObject,
  /// The detail says what is wrong with the debug info.
  BrokenDebugInfo,
  /// A trial with more kernels failed. The detail says how.
  TriedApart,
  /// The stand-in is known to fall short for this kind of kernel.
  BeyondStandIn,
  /// The alternatives differ in occupancy. Any detail quotes a record.
  Range,
  /// The counts are not from the code. The detail names the profile.
  FromProfile,
  /// A profile has rounded the dynamic shared memory, and the real size may
  /// cost waves. The detail is the occupancy at the likeliest size.
  RoundedShared,
  /// A count is missing. The detail names it, or the flag of `calc` for it.
  NotGiven,
};

/// The names in records, indexed by DoubtKind.
inline constexpr llvm::StringLiteral DoubtKeys[] = {"other",
                                                    "failed",
                                                    "other-regions",
                                                    "regions-left-out",
                                                    "recursion",
                                                    "pointer-call",
                                                    "region-call",
                                                    "other-llvm",
                                                    "llvm-options",
                                                    "linker-options",
                                                    "stand-in-runtime",
                                                    "unread-options",
                                                    "unread-ptxas-options",
                                                    "wrapper",
                                                    "compile-only-options",
                                                    "assumed-level",
                                                    "vendor-link",
                                                    "used-objects",
                                                    "refused-object",
                                                    "broken-debug-info",
                                                    "tried-apart",
                                                    "beyond-stand-in",
                                                    "range",
                                                    "from-profile",
                                                    "rounded-shared",
                                                    "not-given"};
static_assert(std::size(DoubtKeys) == size_t(DoubtKind::NotGiven) + 1);

struct Doubt {
  DoubtKind Kind = DoubtKind::Other;
  std::string Detail = {};

  bool operator==(const Doubt &Other) const {
    return Kind == Other.Kind && Detail == Other.Detail;
  }
};

} // namespace occ

#endif
