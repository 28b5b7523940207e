// NVIDIA's link compiles the OpenMP runtime apart from the kernels.

#ifndef OCC_WORKER_NVIDIA_RUNTIMECUBIN_H
#define OCC_WORKER_NVIDIA_RUNTIMECUBIN_H

#include "Worker/nvidia/CudaTools.h"

namespace occ {

/// As clang-nvlink-wrapper does it: the parts of the runtime that \p Cubins use
/// are optimized on their own, and nothing is inlined into the kernels. The
/// result is empty if they use none, or if there is no runtime. Many files use
/// the same parts, so it goes into the cache.
llvm::Expected<std::string>
compileRuntime(JobContext &P, CudaTools &Tools, llvm::StringRef Arch,
               llvm::StringRef PtxVersion,
               llvm::ArrayRef<llvm::StringRef> Cubins);

} // namespace occ

#endif
