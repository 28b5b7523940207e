#include "Analysis/Evaluate.h"

using namespace occ;

void occ::evaluate(Kernel &K) {
  Launch &How = K.Launch;
  if (How.From != BlockSizeFrom::User) {
    Count Declared =
        How.RequiredBlockSize ? How.RequiredBlockSize : How.MaxBlockSize;
    if (Declared > LargestBlock && !How.RequiredBlockSize)
      Declared = LargestBlock;
    How.BlockSize = Declared.value_or(AssumedBlock);
    How.From = Declared ? BlockSizeFrom::Kernel : BlockSizeFrom::Assumed;
  }
  K.Occupancy = computeOccupancy(K.Target, K.Resources, How);
}
