// The trial link. A kernel's code depends on the rest of the program, which a
// compile cannot see. So the inputs are linked into a few different programs,
// and each kernel is reported from the one that is worst for it.

#ifndef OCC_WORKER_LINK_PROGRAMTRIAL_H
#define OCC_WORKER_LINK_PROGRAMTRIAL_H

#include "Explain/IRNotes.h"
#include "Worker/JobContext.h"
#include "llvm/IR/Module.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace occ {

struct ProgramInputs {
  /// A module per input of the job. The trial appends those of other files.
  std::vector<std::unique_ptr<llvm::Module>> &Modules;
  llvm::StringRef Arch;
  llvm::TargetMachine &TM;
  const IRNotes &Notes;
  /// The -mllvm options that the link may not get. They are not applied yet.
  llvm::ArrayRef<std::string> DoubtfulOptions;
};

llvm::Error runProgramTrial(JobContext &P, const ProgramInputs &Inputs);

} // namespace occ

#endif
