// All that goes into a trial link, as bitcode.

#ifndef OCC_WORKER_LINK_LINKPARTS_H
#define OCC_WORKER_LINK_LINKPARTS_H

#include "Modules/OtherFiles.h"
#include "Worker/JobContext.h"
#include "Worker/link/Company.h"
#include "llvm/ADT/StringSet.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace occ {

class LinkParts {
  JobContext &P;
  std::vector<std::unique_ptr<llvm::Module>> &Modules;
  llvm::TargetMachine &TM;
  OtherFiles Others;
  /// The kernels whose debug info has been repaired.
  llvm::StringSet<> Repaired;
  std::deque<std::string> Made;
  /// The runtime's modules, read only as far as their declarations.
  std::vector<std::unique_ptr<llvm::Module>> Runtime;

  void addOtherFiles();
  llvm::Error addRuntime();
  llvm::FunctionType *typeOf(llvm::StringRef Entry) const;

public:
  /// The job's inputs, and after them the code that was found for them.
  std::vector<std::string> Files;
  std::deque<std::string> Library;
  /// The functions that the files call and do not hold themselves.
  llvm::StringSet<> Declared;
  occ::Origin Origin;
  bool HasStandIn = false;

  LinkParts(JobContext &P, std::vector<std::unique_ptr<llvm::Module>> &Modules,
            llvm::TargetMachine &TM)
      : P(P), Modules(Modules), TM(TM),
        Others(P.J.Options, P.J.Inputs.front().Name, Format::Bitcode) {}

  llvm::Error gather();

  llvm::Expected<llvm::StringRef> companion(Companion Kind);
  /// Of the first input.
  llvm::StringRef twin();
  /// Of the routines in all files.
  llvm::StringRef caller();

  /// What finding and repairing the parts has shown about \p Kernel, which is
  /// in their merged module before any optimization.
  std::vector<Doubt> doubtsAbout(const llvm::Function &Kernel) const;
};

} // namespace occ

#endif
