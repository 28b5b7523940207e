#include "Causes/Bounds.h"

using namespace llvm;
using namespace occ;

bool occ::fitsLargestBlock(const Kernel &K, Resources Used) {
  Launch Largest = K.Launch;
  Largest.BlockSize = std::min<uint64_t>(
      K.Launch.MaxBlockSize.value_or(LargestBlock), LargestBlock);
  Largest.DynamicSharedBytes = 0;
  Used.SharedBytes = 0;
  return residentWaves(K.Target, Used, Largest) != 0;
}

bool occ::hasScratchAtTheCap(const Kernel &K) {
  if (!K.Resources.VGPRs || K.Launch.MaxBlockSize ||
      K.Launch.RequiredBlockSize || K.largestBlock() >= LargestBlock ||
      K.Resources.ScratchBytes == 0U)
    return false;
  Resources OneMore;
  OneMore.VGPRs = *K.Resources.VGPRs + VGPRGranule;
  return !fitsLargestBlock(K, OneMore);
}

bool occ::spillsAtTheCap(const Kernel &K) {
  const Resources &R = K.Resources;
  return hasScratchAtTheCap(K) &&
         R.VGPRSpills.value_or(0) + R.CalleeSpillStores.value_or(0);
}

std::string occ::boundKeyword(const Origin &From) {
  if (From.Model == Model::OpenACC)
    return "vector_length";
  if (From.Model == Model::OpenCL)
    return "reqd_work_group_size";
  return From.Model == Model::OpenMP || From.Language == Language::Fortran
             ? "thread_limit"
             : "__launch_bounds__";
}
