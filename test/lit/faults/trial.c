// A trial that goes wrong costs one line, and its kernels are recorded as unknown.

// RUN: rm -rf %t && mkdir -p %t/tmp && cd %t
// DEFINE: %{flags} =
// DEFINE: %{cc} = clang -O2 -Werror -fopenmp --offload-arch=gfx90a -nogpulib -c %s %{flags}
// DEFINE: %{check} = %{cc} -o plain.o && env TMPDIR=%t/tmp OCC_REMARKS_RECORDS=records %{cc} -o with.o %occ 2> said \
// DEFINE:   && cmp plain.o with.o && ls -A tmp | count 0 && count 1 < said \
// DEFINE:   && grep '"basis": "unknown"' records/* && not grep vgprs records/* && FileCheck %s --input-file=said
// CHECK: occ-remarks: {{.*}}trial.c: on gfx90a, [[CAUSE]]

// RUN: export OCC_REMARKS_DEVICE_RUNTIME=runtime
// RUN: %{check} "-DCAUSE=cannot read the device runtime runtime: No such file"
// RUN: echo nonsense > runtime
// RUN: %{check} "-DCAUSE=the device runtime runtime has no bitcode for gfx90a"
// RUN: %tools/device-runtime amd gfx1100 && %tools/device-runtime nvidia sm_80
// RUN: head -c 40000 amd/runtime.o > runtime
// RUN: %{check} "-DCAUSE=the device runtime runtime is damaged"
// RUN: opt -mcpu=gfx1100 amd/runtime.o -o runtime
// RUN: %{check} "-DCAUSE=the device runtime runtime is for gfx1100, not for gfx90a"
// RUN: cp nvidia/runtime.o runtime
// RUN: %{check} "-DCAUSE=the device runtime runtime has no bitcode for gfx90a"

// Reading a pipe that nobody writes never ends.
// RUN: rm runtime && mkfifo runtime && export OCC_REMARKS_TIMEOUT=2
// RUN: %{check} "-DCAUSE=the trial link did not finish within 2 s"
// RUN: unset OCC_REMARKS_TIMEOUT
// RUN: %python %S/Inputs/interrupt.py tmp %{cc} -o with.o %occ

// RUN: unset OCC_REMARKS_DEVICE_RUNTIME && rm -f tmp/trial-*
// REDEFINE: %{flags} = -DCRASH
// RUN: %{check} "-DCAUSE=the trial link crashed: LLVM ERROR: Cannot select"

#if defined(CRASH) && defined(__AMDGCN__)
// Only RDNA has this instruction.
int waveId(void) __asm("llvm.amdgcn.s.get.waveid.in.workgroup");
#else
#define waveId() 0
#endif

void f(int *a) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 99; ++i)
    a[i] = waveId();
}
