// nvcc puts a hash of the file's path into the name of a static function's lambda.
//
// RUN: %fresh && mkdir here there && cp %s here && cp %s there
// RUN: build() { (cd $1 && nvcc -arch=sm_80 --extended-lambda -cubin -DWIDTH=$2 static.cu && occ-remarks report --format=baseline static.cubin -o $2.json); }
// RUN: build here 2 && build there 2
// RUN: not cmp <(llvm-nm here/static.cubin) <(llvm-nm there/static.cubin)
// RUN: cmp here/2.json there/2.json
// RUN: build there 150
// RUN: %tools/exits 1 occ-remarks diff --names=short here/2.json there/static.cubin | FileCheck %s
// CHECK: regressed step::lambda#1 (each) sm_80

template <class F> __global__ void each(F f) { f(threadIdx.x); }

static void step(double *a, int n) {
  each<<<1, 256>>>([=] __device__(int i) {
    double v[WIDTH], s = 0;
    _Pragma("unroll") for (int k = 0; k < WIDTH; k++) s += v[k] = a[i + k * n];
    _Pragma("unroll") for (int k = 0; k < WIDTH; k++) a[i + k * n] = v[k] / s;
  });
}

void run(double *a, int n) { step(a, n); }
