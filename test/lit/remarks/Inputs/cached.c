__attribute__((amdgpu_kernel)) void k(void) {}
