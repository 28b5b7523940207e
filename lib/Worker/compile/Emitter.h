// Generates code for a trial's module, and reads the facts from it.

#ifndef OCC_WORKER_COMPILE_EMITTER_H
#define OCC_WORKER_COMPILE_EMITTER_H

#include "Explain/IRNotes.h"
#include "Worker/JobContext.h"
#include "Worker/nvidia/NvidiaBuild.h"
#include "llvm/ADT/StringSet.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace occ {

/// Holds the code of one trial. It sends no facts until send() is told which
/// kernels to report from this trial.
class Emitter {
  JobContext &P;
  llvm::TargetMachine &TM;
  std::string Arch;
  bool LinkFollows;
  /// The AMD modules as they went into code generation, or the PTX. send()
  /// needs them to generate code again under a candidate's limits.
  std::vector<std::string> Kept;
  std::optional<NvidiaBuild> Nvidia;

  llvm::Expected<FactList> assemble(llvm::StringRef Ptx);

public:
  FactList Facts;

  Emitter(JobContext &P, llvm::TargetMachine &TM, llvm::StringRef Arch,
          bool LinkFollows)
      : P(P), TM(TM), Arch(Arch), LinkFollows(LinkFollows) {}

  /// Generates code and adds to Facts. Call it once per part of a split link.
  llvm::Error emit(llvm::Module &M, IRNotes &Notes);

  using Choice = llvm::function_ref<bool(llvm::StringRef Symbol)>;
  /// Sends the facts about the chosen kernels. If the job has limits, the code
  /// of those kernels is generated again under them.
  void send(Choice IsChosen);
};

} // namespace occ

#endif
