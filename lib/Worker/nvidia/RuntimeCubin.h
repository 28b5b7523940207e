// NVIDIA's link compiles the OpenMP runtime apart from the kernels.

#ifndef OCC_WORKER_NVIDIA_RUNTIMECUBIN_H
#define OCC_WORKER_NVIDIA_RUNTIMECUBIN_H

#include "Worker/nvidia/CudaTools.h"

namespace occ {

/// Returns a separate cubin with the parts of the runtime that \p Cubins use,
/// as clang-nvlink-wrapper makes it: nothing is inlined into the kernels.
/// Returns "" if no part is used or there is no runtime. The cubin is cached,
/// because many files use the same parts.
llvm::Expected<std::string>
compileRuntime(JobContext &P, CudaTools &Tools, llvm::StringRef Arch,
               llvm::StringRef PtxVersion,
               llvm::ArrayRef<llvm::StringRef> Cubins);

} // namespace occ

#endif
