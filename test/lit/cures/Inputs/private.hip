#include "../../Inputs/gpu.h"

// The table cannot live in registers, so the compiler moves it into LDS.
__global__ void lookup(float *p, int *key) {
  __shared__ volatile float tile[256];
  struct { short tag; float value; } table[2];
  tile[LANE] = *p;
  table[key[0]].value = p[1];
  table[key[1]].tag = key[2];
  p[LANE] = table[key[3]].value + table[key[4]].tag;
}
