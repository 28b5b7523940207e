#include "../../Inputs/gpu.h"

struct Node {
  __device__ virtual float value(float x) const = 0;
  __device__ virtual int size() const = 0;
};
struct Sum : Node {
  Node *left, *right;
  __device__ float value(float x) const override { return left->value(x) * x + right->value(x); }
  __device__ int size() const override { return 2; }
};
__device__ void *operator new(unsigned long, void *place) { return place; }

// CHECK:     remark: make on sm_80:
// CHECK-NOT: recursion
__global__ void make(void *place) { new (place) Sum; }

// CHECK: remark: size on sm_80:
// CHECK-NOT: recursion
__global__ void size(Node *tree, int *p) { *p = tree->size(); }

// CHECK: remark: walk on sm_80: {{.*}} spill stores in callees{{.*}}recursion can need more stack
__global__ void walk(Node *tree, float *p) { p[LANE] = tree->value(p[LANE]); }

// CHECK: remark: grows on sm_80: {{.*}}dynamic stack
__global__ void grows(float *p, int n) {
  // With the default alignment, LLVM 19 writes PTX that ptxas refuses.
  volatile float *values = (float *)__builtin_alloca_with_align(n, 256);
  values[n / 9] = 1;
  *p = values[3];
}
