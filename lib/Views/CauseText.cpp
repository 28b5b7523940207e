#include "Views/CauseText.h"
#include "Hardware/Chips.h"
#include "Support/Text.h"
#include "Views/Phrases.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

static std::string runtimeText(const Kernel &K) {
  const Resources &R = K.Resources;
  StringRef Register = K.Target.terms().Register;
  return "the compiler's runtime takes these " +
         counted(*R.vectorRegisters(), Register) + ", and " +
         (R.OwnRegisters
              ? "the region's own code only " + utostr(*R.OwnRegisters)
              : "not the region's own code") +
         (K.Target.isNvidia()
              ? "; a change to the loop will not lower them"
              : "; OCC_REMARKS_EXPLAIN=1 shows the lines that call it");
}

std::string occ::causeText(CauseKind Kind, const Kernel &K) {
  std::string Parallel =
      K.Origin.Language == Language::Fortran ? "parallel do" : "parallel for";
  std::string Bound = K.Origin.Model == Model::OpenMP    ? "thread_limit"
                      : K.Origin.Model == Model::OpenACC ? "vector_length"
                      : K.Origin.Model == Model::OpenCL ? "reqd_work_group_size"
                      : K.Origin.Language == Language::Fortran
                          ? "thread_limit"
                          : "__launch_bounds__";
  switch (Kind) {
  case CauseKind::Serial:
    return "one thread runs this whole region, and the rest of the GPU is "
           "idle; share out its loop with 'teams distribute " +
           Parallel + "'";
  case CauseKind::OneTeam:
    return "one team runs this whole region, and the rest of the GPU is idle; "
           "share out its loop with 'teams distribute " +
           Parallel + "', and no num_teams(1)";
  case CauseKind::OneThreadPerTeam:
    return "only one thread of each team works; share out its loop with 'teams "
           "distribute " +
           Parallel + "'";
  case CauseKind::GenericMode:
    return "outside parallel regions only one thread of each team works, and "
           "the others wait in the runtime; 'teams distribute " +
           Parallel + "' as one directive avoids that";
  case CauseKind::NotInlined:
    return std::string("the region's body was not inlined, which can cost "
                       "registers and scratch; ") +
           (K.Structure.IsUnoptimized ? "compile with -O2"
                                      : "'occ-remarks tune' on the objects "
                                        "looks for a flag that inlines it");
  case CauseKind::PromotedToLDS:
    return "the compiler has moved " + utostr(*K.Resources.PromotedBytes) +
           " B of private data into LDS; OCC_REMARKS_EXPLAIN=1 tries the flag "
           "that stops it";
  case CauseKind::Runtime:
    return runtimeText(K);
  case CauseKind::RegisterCap:
    return "it spills because its registers are capped for blocks of 1024 "
           "threads; if yours are smaller, say so with " +
           Bound;
  case CauseKind::BoundTooLarge:
    return "it allows blocks of " +
           utostr(K.Launch.MaxBlockSize.value_or(LargestBlock)) +
           " threads, but only " +
           utostr(largestBlockThatFits(K.Target, K.Resources, K.Launch)) +
           " fit; launch no more, and say so with " + Bound;
  case CauseKind::UnusedLimit:
    return "thread_limit(" + utostr(K.Launch.MaxBlockSize.value_or(0)) +
           ") does not reach the launch, which has " +
           utostr(K.Launch.BlockSize) +
           " threads; for more, use num_threads, or put 'teams' in a directive "
           "of its own after 'target'";
  case CauseKind::SmallGrid:
  case CauseKind::SpillsToAGPRs:
  case CauseKind::Other:
    break;
  }
  llvm_unreachable("the analysis finds only the kinds that it knows");
}

std::string occ::smallGridText(const Kernel &K, StringRef Product,
                               unsigned Units) {
  uint64_t Grid = *K.Launch.GridBlocks;
  std::string Of =
      counted(Units, unitOf(K.Target)->Name) + " of " + Product.str();
  return "the grid has " + counted(Grid, "block") + ", " +
         (Grid < Units ? "which leaves " + utostr(Units - Grid) + " of the " +
                             Of + " idle"
                       : "too few to reach this occupancy on all " + Of) +
         "; " + utostr(uint64_t(Units) * K.Occupancy->Blocks) +
         " blocks fill them";
}

std::string occ::agprSpillsText(const Kernel &K, unsigned WavesWithout) {
  const Occupancy &O = *K.Occupancy;
  return counted(*K.Resources.AGPRSpills, "VGPR") +
         (K.Resources.AGPRSpills == 1U ? " is" : " are") +
         " spilled to AGPRs, which lowers the occupancy from " +
         percentText(O, WavesWithout) + " to " + percentText(O, O.Waves) +
         "; OCC_REMARKS_EXPLAIN=1 shows the lines that keep most values live";
}

std::string occ::staleAdviceText(const Kernel &K) {
  uint64_t Dynamic = K.Launch.DynamicSharedBytes.value_or(0);
  return "advice that was tried for another launch is left out; to try it for "
         "this one, give the objects with --block-size=" +
         utostr(K.Launch.BlockSize) +
         (Dynamic ? " --dynamic-shared=" + utostr(Dynamic) : "");
}
