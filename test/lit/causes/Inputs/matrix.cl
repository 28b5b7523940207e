// The assembly puts the accumulator into AGPRs on every chip.
#define MULTIPLY(p) __asm volatile("v_mfma_f32_4x4x1f32 a[0:3], %0, %0, a[0:3]" : : "v"(*p) : "a0", "a1", "a2", "a3")

kernel void direct(global float *p) { MULTIPLY(p); }

static __attribute__((noinline)) void multiply(global float *p) { MULTIPLY(p); }
kernel void in_callee(global float *p) { multiply(p); }

// This constant has the bits of a matrix instruction.
kernel void lookalike(global uint *p) {
  __asm volatile("v_accvgpr_write_b32 a0, %0" : : "v"(*p ^ 0xd3c20000) : "a0");
}
