// The remark: one line per kernel and target.

#ifndef OCC_WORDS_REMARK_H
#define OCC_WORDS_REMARK_H

#include "Config/Settings.h"
#include "Kernel/Kernel.h"

namespace occ {

/// "euler::flux on gfx90a: occupancy 50% ...", safe to print. A \p Name, if
/// given, replaces the kernel's name.
std::string remarkMessage(const Kernel &K, llvm::StringRef Name = "");

/// "FILE:LINE: remark: MESSAGE" and the kernel's notes, each with a newline.
std::string remarkLines(const Kernel &K, llvm::StringRef Name = "");

/// Whether the kernel may be below 100%, or may have scratch or spills, or has
/// a cause, a launch that cannot start, or broken debug info.
bool hasProblem(const Kernel &K);

/// The name that each kernel's remark has under these settings; absent for a
/// kernel whose remark is not to be printed.
std::vector<std::optional<std::string>>
namesInRemarks(llvm::ArrayRef<Kernel> Kernels, const Settings &S);

/// Returns remarkLines(withoutFailure(K)) for each kernel that \p S shows.
std::vector<std::string> remarksOfBuild(llvm::ArrayRef<Kernel> Kernels,
                                        const Settings &S);

/// Returns \p K without the reason why it has no numbers, for a caller that
/// prints the reason once for the whole file.
Kernel withoutFailure(Kernel K);

} // namespace occ

#endif
