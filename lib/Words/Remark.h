// The remark: one line per kernel and target.

#ifndef OCC_WORDS_REMARK_H
#define OCC_WORDS_REMARK_H

#include "Config/Settings.h"
#include "Kernel/Kernel.h"

namespace occ {

/// "euler::flux on gfx90a: occupancy 50% ...", safe to print. A \p Name takes
/// the place of the kernel's own.
std::string remarkMessage(const Kernel &K, llvm::StringRef Name = "");

/// "FILE:LINE: remark: MESSAGE", then any explanation's notes, each line ended.
std::string remarkLines(const Kernel &K, llvm::StringRef Name = "");

/// Whether the kernel is below 100%, or has scratch, spills, a cause or an
/// unknown.
bool hasProblem(const Kernel &K);

/// The name that each kernel's remark has under these settings; absent for a
/// kernel whose remark is not to be printed.
std::vector<std::optional<std::string>>
namesInRemarks(llvm::ArrayRef<Kernel> Kernels, const Settings &S);

/// The lines that a build prints for each kernel, without its failure.
std::vector<std::string> remarksOfBuild(llvm::ArrayRef<Kernel> Kernels,
                                        const Settings &S);

/// \p K without the reason why it has no numbers, for a caller that prints that
/// once for the whole file.
Kernel withoutFailure(Kernel K);

} // namespace occ

#endif
