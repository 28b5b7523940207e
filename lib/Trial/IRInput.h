// Reads a job's IR and bitcode.

#ifndef OCC_TRIAL_IRINPUT_H
#define OCC_TRIAL_IRINPUT_H

#include "Trial/Progress.h"
#include "llvm/IR/Module.h"

namespace occ {

/// Parses and verifies one input.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseInput(llvm::StringRef Bytes, llvm::LLVMContext &Context);

/// Whether the LLVM that made \p M is the worker's own, as far as one can tell.
bool madeByThisLLVM(const llvm::Module &M, llvm::StringRef Bytes);

/// Makes every function of \p M one for \p Processor.
void retarget(llvm::Module &M, llvm::StringRef Processor);

llvm::Error runSurvey(Progress &P);

} // namespace occ

#endif
