// Reads a job's IR and bitcode.

#ifndef OCC_WORKER_COMPILE_IRINPUT_H
#define OCC_WORKER_COMPILE_IRINPUT_H

#include "Worker/JobContext.h"
#include "llvm/IR/Module.h"

namespace occ {

/// Parses and verifies one input.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseInput(llvm::StringRef Bytes, llvm::LLVMContext &Context);

/// Whether the LLVM that made \p M is the worker's own, as far as one can tell.
bool madeByThisLLVM(const llvm::Module &M, llvm::StringRef Bytes);

/// Sets the chip of every function in \p M to \p Processor.
void retarget(llvm::Module &M, llvm::StringRef Processor);

} // namespace occ

#endif
