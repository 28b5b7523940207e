#include "Worker/experiments/Advice.h"
#include "Analysis/Analyze.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

static void sendExplanation(JobContext &P, const Kernel &K, Explanation Part) {
  KernelFacts Facts{Evidence::Advice, K.Symbol};
  Facts.Explain = std::move(Part);
  P.add({Facts});
}

void occ::forEachSubject(JobContext &P,
                         function_ref<void(const Kernel &)> Try) {
  for (const Kernel &K : P.kernels()) {
    if (!K.Occupancy)
      continue;
    // An empty explanation says that advice was looked for.
    if (!K.Explain)
      sendExplanation(P, K, {});
    Try(K);
  }
}

bool occ::isHeldByRegisters(const Kernel &K) {
  const std::optional<NextLevel> &Next = K.Occupancy->Next;
  return Next && !K.hasCause(CauseKind::Runtime) &&
         Next->Needs.vectorRegisters() && !Next->Needs.SharedBytes &&
         !Next->NeedsDynamicSharedBytes && !Next->Needs.Barriers;
}

void occ::sendAdvice(JobContext &P, const Kernel &K, TriedAdvice Advice,
                     Expected<FactList> Outcome, unsigned BlockSize) {
  Explanation Part;
  if (!Outcome) {
    Part.Hints.push_back("the trial under a limit of " + utostr(Advice.Limit) +
                         " failed: " + toString(Outcome.takeError()));
    return sendExplanation(P, K, std::move(Part));
  }
  erase_if(*Outcome,
           [&](const KernelFacts &F) { return F.Symbol != K.Symbol; });
  Settings AsLaunched;
  AsLaunched.BlockSize.Default = BlockSize;
  AsLaunched.DynamicShared.Default = K.Launch.DynamicSharedBytes.value_or(0);
  for (const Kernel &Tried : analyzeOne({std::move(*Outcome)}, AsLaunched))
    if (Tried.Occupancy) {
      Advice.Waves = Tried.Occupancy->Waves;
      Advice.Resources = Tried.Resources;
      // A bound need not change the launch: see CauseKind::UnusedLimit.
      Launch Unchanged = Tried.Launch;
      Unchanged.BlockSize = K.Launch.BlockSize;
      Advice.Waves = std::min(
          Advice.Waves, residentWaves(K.Target, Tried.Resources, Unchanged));
      Advice.ForBlockSize = K.Launch.BlockSize;
      Advice.ForDynamicSharedBytes = *AsLaunched.DynamicShared.Default;
      Part.Tried.push_back(Advice);
    }
  sendExplanation(P, K, std::move(Part));
}

static bool isFortran(const Origin &From) {
  return From.Language == Language::Fortran || From.Producer == Producer::Flang;
}

std::string occ::askForBound(const Origin &From, unsigned Threads) {
  std::string Argument = "(" + utostr(Threads) + ")";
  if (From.Model == Model::OpenMP)
    return "thread_limit" + Argument;
  if (From.Model == Model::OpenACC)
    return "vector_length" + Argument;
  if (isFortran(From))
    return "thread_limit" + Argument + ", or in OpenACC vector_length" +
           Argument;
  return "__launch_bounds__" + Argument;
}

std::string occ::askForWaves(const Origin &From, unsigned PerSimd) {
  // Cray's compiler for C and C++ is a clang.
  if (isFortran(From) ||
      (From.Producer != Producer::Clang && From.Producer != Producer::Cray))
    return "";
  std::string Attribute =
      "__attribute__((amdgpu_waves_per_eu(" + utostr(PerSimd) + ")))";
  return From.Model == Model::OpenMP ? "ompx_attribute(" + Attribute + ")"
                                     : Attribute;
}

std::string occ::askForBlocks(const Origin &From, unsigned Threads,
                              unsigned Blocks) {
  if (isFortran(From) || From.Model == Model::OpenCL)
    return "";
  return "__launch_bounds__(" + utostr(Threads) + ", " + utostr(Blocks) + ")";
}

std::string occ::askPtxas(const Origin &From, StringRef Option) {
  // flang passes no options to ptxas, and other Fortran compilers have their
  // own ways.
  if (isFortran(From))
    return "";
  return "-Xcuda-ptxas " + Option.str() +
         " (nvcc: -Xptxas), for the whole file";
}
