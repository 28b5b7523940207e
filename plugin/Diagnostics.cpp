#include "Diagnostics.h"
#include "CodeGen/ModuleFacts.h"
#include "Hardware/Chips.h"
#include "Launch/HostLaunches.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Words/ExplainNotes.h"
#include "Words/Remark.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

namespace {
/// A remark's location has to be debug metadata. This class makes the metadata
/// in a context of its own, so that the user's module does not change.
class Locations {
  LLVMContext Context;
  Module Owner{"", Context};
  DIBuilder Builder{Owner};

public:
  DiagnosticLocation at(const SourceLine &Where, const Kernel &K) {
    if (Where.File.empty() || Where.Line == 0)
      return {};
    // flang always prints the folder before the file's name, even if the name
    // is an absolute path.
    DIFile *File = K.Origin.Producer == Producer::Flang
                       ? Builder.createFile(
                             sys::path::filename(Where.File),
                             sys::path::parent_path(absolutePath(Where.File)))
                       : Builder.createFile(Where.File, "");
    return Builder.createFunction(File, "", "", File, Where.Line, nullptr,
                                  Where.Line);
  }
};
} // namespace

/// Adds the kernel's numbers to \p Remark. A number that LLVM's own
/// kernel-resource-usage remark has too gets the same key as there.
static void addValues(OptimizationRemarkAnalysis &Remark, const Kernel &K) {
  using Argument = DiagnosticInfoOptimizationBase::Argument;
  static constexpr ResourceField Keys[] = {
      {"NumVGPR", &Resources::VGPRs},
      {"NumAGPR", &Resources::AGPRs},
      {"NumSGPR", &Resources::SGPRs},
      {"NumRegisters", &Resources::Registers},
      {"ScratchSize", &Resources::ScratchBytes},
      {"BytesLDS", &Resources::SharedBytes},
      {"VGPRSpill", &Resources::VGPRSpills},
      {"SGPRSpill", &Resources::SGPRSpills},
      {"CalleeSpillStores", &Resources::CalleeSpillStores},
      {"SpillStoreBytes", &Resources::SpillStoreBytes},
      {"SpillLoadBytes", &Resources::SpillLoadBytes},
      {"CalleeSpillStoreBytes", &Resources::CalleeSpillStoreBytes},
      {"CalleeSpillLoadBytes", &Resources::CalleeSpillLoadBytes},
      {"Barriers", &Resources::Barriers},
  };
  Remark << DiagnosticInfoOptimizationBase::setExtraArgs()
         << Argument("Kernel", K.Name) << Argument("Arch", K.Target.Arch)
         << Argument("Basis", key(K.Basis));
  for (const ResourceField &Field : Keys)
    if (Count Value = K.Resources.*Field.Member)
      Remark << Argument(Field.Key, *Value);
  if (K.Resources.DynamicStack)
    Remark << Argument("DynamicStack", int(*K.Resources.DynamicStack));
  Remark << Argument("BlockSize", K.Launch.BlockSize);
  if (!K.Occupancy)
    return;
  const Occupancy &O = *K.Occupancy;
  SmallVector<StringRef> Limiters;
  for (Limiter L : O.Limiters)
    Limiters.push_back(key(L));
  Remark << Argument("Occupancy", divideCeil(O.Waves, unitOf(K.Target)->Simds))
         << Argument("Waves", O.Waves) << Argument("MaxWaves", O.MaxWaves)
         << Argument("Limiters", join(Limiters, ","));
}

static bool hasRemark(const Kernel &K) {
  return K.Basis != Basis::Unknown || K.Resources.SharedBytes;
}

std::string occ::plainRemarks(ArrayRef<Kernel> Kernels, const Settings &S) {
  std::string Lines;
  for (auto [K, Name] : zip_equal(Kernels, namesInRemarks(Kernels, S)))
    if (Name && hasRemark(K))
      Lines += remarkLines(withoutFailure(K), *Name);
  return Lines;
}

/// Finds the function that each kernel's remark is attached to: the kernel
/// itself, or in a host module the kernel's stub.
static StringMap<const Function *> subjectsIn(const Module &M,
                                              ArrayRef<Kernel> Kernels) {
  if (isAmd(M) || isNvidia(M))
    return kernelsBySymbol(M);
  StringMap<const Function *> Stubs, BySymbol;
  for (const Function &F : M)
    if (!F.isDeclaration() && isStub(&F))
      Stubs[launchKey(F.getName())] = &F;
  for (const Kernel &K : Kernels)
    BySymbol[K.Symbol] = Stubs.lookup(launchKey(K.Symbol));
  return BySymbol;
}

void occ::emitRemarks(const Module &M, ArrayRef<Kernel> Kernels,
                      const Settings &S, bool Prints) {
  LLVMContext &Context = M.getContext();
  std::vector<std::optional<std::string>> Names(Kernels.size());
  if (Prints)
    Names = namesInRemarks(Kernels, S);
  bool CompilerCanShow =
      Context.getDiagHandlerPtr()->isAnalysisRemarkEnabled(PassName);
  // A host job records nothing: the device job has its own optimization record.
  LLVMRemarkStreamer *Recorder =
      isAmd(M) || isNvidia(M) ? Context.getLLVMRemarkStreamer() : nullptr;
  StringMap<const Function *> BySymbol;
  std::optional<Locations> Places;
  if (CompilerCanShow || Recorder) {
    Places.emplace();
    BySymbol = subjectsIn(M, Kernels);
  }

  for (auto [Analyzed, Name] : zip_equal(Kernels, Names)) {
    if (!hasRemark(Analyzed))
      continue;
    bool CompilerShows = CompilerCanShow && Name;
    // Leave out the failure, because a separate line has already reported it.
    Kernel K = withoutFailure(Analyzed);
    const Function *F = BySymbol.lookup(K.Symbol);
    // Print directly: with only -fpass-plugin, clang and flang drop remarks.
    if (Name && !(CompilerShows && F))
      writeToStandardError(remarkLines(K, *Name));
    if (!F)
      continue;
    OptimizationRemarkAnalysis Remark(
        PassName, "Occupancy", Places->at(K.Where, K), &F->getEntryBlock());
    Remark << remarkMessage(K, Name.value_or(""));
    addValues(Remark, K);
    if (CompilerShows)
      Context.diagnose(Remark);
    else if (Recorder)
      Recorder->emit(Remark);
    for (const Note &N : CompilerShows ? notesAbout(K) : std::vector<Note>()) {
      OptimizationRemarkAnalysis Explained(
          PassName, "Explain", Places->at(N.Where, K), &F->getEntryBlock());
      Explained << printable(N.Text);
      Context.diagnose(Explained);
    }
  }
}
