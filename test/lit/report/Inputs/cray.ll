; Kernels named as Cray Fortran would name those of acc.f90.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @"flux$euler_$ck_L6_1"(ptr addrspace(1) %a) #0 {
  call void asm sideeffect "", "~{v99}"()
  ret void
}

define amdgpu_kernel void @"flux$euler_$ck_L6_1_cce$noloop$form"(ptr addrspace(1) %a) #0 {
  call void asm sideeffect "", "~{v69}"()
  ret void
}

define amdgpu_kernel void @"solver_$ck_L16_3"(ptr addrspace(1) %a) #0 {
  store double 1.0, ptr addrspace(1) %a
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" "amdgpu-flat-work-group-size"="1,256" }

!llvm.ident = !{!0}
!0 = !{!"Cray clang version 0.0.0.0"}
