#include "Experiments/Experiment.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

ArrayRef<Experiment> Experiment::all() {
  static constexpr Experiment Table[] = {
      {"inline", "-inline-threshold=", Risk::None, CauseKind::NotInlined},
      {"no-lds-promotion", "-disable-promote-alloca-to-lds", Risk::None,
       CauseKind::PromotedToLDS},
      {"no-strength-reduction", "-disable-lsr", Risk::Speed},
      {"no-hoisting", "-disable-machine-licm", Risk::Speed},
      {"fewest-registers", "-amdgpu-sched-strategy=iterative-minreg",
       Risk::Speed},
      {"oversubscription", "", Risk::Results},
  };
  return Table;
}

bool Experiment::appliesTo(const Kernel &K) const {
  if (!K.Levers || !K.Occupancy)
    return false;
  if (this == &inlining() && !K.Levers->InlineThreshold)
    return false;
  if (Answers)
    return K.hasCause(*Answers);
  if (!K.isLimitedByRegisters() || K.hasCause(CauseKind::Runtime))
    return false;
  // These gain little beside a body that is still a call.
  return Option.empty() ? K.Levers->CanOversubscribe : !inlining().appliesTo(K);
}

void Experiment::addTo(Variation &C, ArrayRef<const Kernel *> Kernels) const {
  if (Option.empty()) {
    for (const Kernel *K : Kernels)
      if (!is_contained(C.Oversubscribed, K->Input))
        C.Oversubscribed.push_back(K->Input);
    return;
  }
  erase_if(C.LLVMOptions,
           [&](StringRef Given) { return Given.starts_with(Option); });
  C.LLVMOptions.push_back(Option.str());
  if (this != &inlining())
    return;
  uint64_t Threshold = 0;
  for (const Kernel *K : Kernels)
    Threshold = std::max(Threshold, *K->Levers->InlineThreshold);
  C.LLVMOptions.back() += utostr(Threshold);
  // With LLVM 23, a call for nested regions often stays in a kernel. It is
  // rarely made, so it has a threshold of its own.
  if (Kernels.empty() || Kernels.front()->Levers->LLVM < 23)
    return;
  constexpr StringLiteral ForRareCalls = "-inline-cold-callsite-threshold=";
  erase_if(C.LLVMOptions,
           [&](StringRef Given) { return Given.starts_with(ForRareCalls); });
  C.LLVMOptions.push_back(ForRareCalls.str() + utostr(Threshold));
}

Flags occ::flagsFor(const Variation &C, const Kernel &K) {
  using Words = ArrayRef<std::string>;
  Flags Asked;
  for (const std::string &Option : C.LLVMOptions) {
    // Up to LLVM 19, the linker's wrapper generates OpenMP's code itself.
    if (K.Levers->AtLink && K.Levers->LLVM <= 19 &&
        K.Origin.Model == Model::OpenMP)
      Asked.Link.push_back("-Wl,--offload-opt=" + Option);
    else if (K.Levers->AtLink)
      append_range(Asked.Link, Words{"-Xoffload-linker", "-mllvm=" + Option});
    // The host's code must not get it.
    else if (K.Origin.Model == Model::HIP)
      append_range(Asked.Compile, Words{"-Xarch_device", "-mllvm=" + Option});
    else
      append_range(Asked.Compile, Words{"-mllvm", Option});
  }
  if (is_contained(C.Oversubscribed, K.Input))
    append_range(Asked.Compile,
                 Words{"-fopenmp-assume-teams-oversubscription",
                       "-fopenmp-assume-threads-oversubscription"});
  return Asked;
}

static unsigned wavesIn(StringRef Program, const Kernel &K) {
  if (!K.Levers || K.Levers->Programs.empty())
    return K.Occupancy->Waves;
  const std::vector<ProgramOutcome> &All = K.Levers->Programs;
  auto Found = find_if(
      All, [&](const ProgramOutcome &One) { return One.Program == Program; });
  return residentWaves(K.Target,
                       (Found == All.end() ? All.front() : *Found).Resources,
                       K.Launch);
}

bool occ::losesWaves(const Kernel &Before, const Kernel &After) {
  if (!Before.Occupancy || !After.Occupancy)
    return Before.Occupancy.has_value();
  // A range can stay the same while its two ends change places.
  for (const Kernel *Side : {&Before, &After})
    if (Side->Levers)
      for (const ProgramOutcome &One : Side->Levers->Programs)
        if (wavesIn(One.Program, After) < wavesIn(One.Program, Before))
          return true;
  return After.Occupancy->least() < Before.Occupancy->least() ||
         After.Occupancy->most() < Before.Occupancy->most();
}

bool occ::spillsMore(const Kernel &Before, const Kernel &After) {
  auto Spills = [](const Kernel &K) {
    Resources Worst = K.withWorstSpills();
    return Worst.VGPRSpills.value_or(0) + Worst.CalleeSpillStores.value_or(0);
  };
  return Spills(After) > Spills(Before);
}

bool occ::gains(const Kernel &Before, const Kernel &After) {
  return Before.Occupancy && !losesWaves(Before, After) &&
         std::make_pair(After.Occupancy->Waves, Before.Resources.ScratchBytes) >
             std::make_pair(Before.Occupancy->Waves,
                            After.Resources.ScratchBytes);
}
