// The last step of the analysis, for kernels that a test puts together itself.

#ifndef OCC_TEST_UNIT_EVALUATE_H
#define OCC_TEST_UNIT_EVALUATE_H

#include "Record/Kernel.h"

inline void evaluate(occ::Kernel &K) {
  occ::chooseBlockSize(K.Launch);
  K.Occupancy = occ::computeOccupancy(K.Target, K.Resources, K.Launch);
}

#endif
