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

/// The code of one trial. Nothing is sent until the caller has chosen which
/// kernels it wants from this one.
class Emitter {
  JobContext &P;
  llvm::TargetMachine &TM;
  std::string Arch;
  bool LinkFollows;
  /// For a job with limits: AMD's modules as they went into code generation, or
  /// the PTX.
  std::vector<std::string> Kept;
  std::optional<NvidiaBuild> Nvidia;

  llvm::Expected<FactList> assemble(llvm::StringRef Ptx);

public:
  FactList Facts;

  Emitter(JobContext &P, llvm::TargetMachine &TM, llvm::StringRef Arch,
          bool LinkFollows)
      : P(P), TM(TM), Arch(Arch), LinkFollows(LinkFollows) {}

  /// Adds to Facts. Call it once for each part, if the link splits the code.
  llvm::Error emit(llvm::Module &M, IRNotes &Notes);

  using Choice = llvm::function_ref<bool(llvm::StringRef Symbol)>;
  /// Sends the facts about the chosen kernels. If the job has limits, the code
  /// of those kernels is generated again under them.
  void send(Choice IsChosen);
};

} // namespace occ

#endif
