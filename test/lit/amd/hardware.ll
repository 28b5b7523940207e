; Cases where the hardware differs from llc's own figure, through llc's real
; output, with its padding, modes and hidden arguments.

; RUN: split-file %s %t
; DEFINE: %{llc} = llc -load=%plugin -mtriple=amdgcn-amd-amdhsa -filetype=obj -o %t.o
; RUN: %{llc} -mcpu=gfx90a %t/cdna.ll 2>&1 | FileCheck %s --check-prefix=CDNA
; RUN: %{llc} -mcpu=gfx900 %t/padded.ll 2>&1 | FileCheck %s --check-prefix=%if llvm-19 || llvm-20 %{UNPADDED%} %else %{PADDED%}
; RUN: %{llc} -mcpu=gfx1100 %t/rdna.ll 2>&1 | FileCheck %s --check-prefix=WGP
; RUN: %{llc} -mcpu=gfx1100 -mattr=+cumode %t/rdna.ll 2>&1 | FileCheck %s --check-prefix=CU
; RUN: %{llc} -mcpu=gfx1100 -mattr=+wavefrontsize64 %t/rdna.ll 2>&1 | FileCheck %s --check-prefix=WAVE64
; RUN: %{llc} -mcpu=gfx1100 -mattr=+wavefrontsize64 %t/rdna.ll -filetype=null 2>&1 | FileCheck %s --check-prefix=WAVE64
; RUN: %{llc} -mcpu=gfx700 %t/padded.ll 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; CDNA:      a_capped on gfx90a: occupancy 25% (2 of 8 waves/SIMD) at block size 256, limited by the waves-per-EU attribute; {{.*}}no spills{{$}}
; CDNA-NEXT: b_lds on gfx90a: occupancy 25% (2 of 8 waves/SIMD) at block size 256, limited by LDS; {{.*}}; 21504 B LDS would give 37.5%{{$}}
; CDNA-NEXT: c_unbounded on gfx90a: occupancy 25% (2 of 8 waves/SIMD) at block size 256 (assumed), limited by LDS; {{.*}}; best block size 1024 (100%)
; CDNA-NEXT: d_dynamic on gfx90a: occupancy at most 100% {{.*}}; dynamic LDS is not counted
; CDNA-NEXT: e_uneven on gfx90a: occupancy 93.8% (7.5 of 8 waves/SIMD) at block size 320, limited by block size;
; CDNA-NEXT: f_too_large on gfx90a: cannot launch at block size 1024: 256 VGPRs leave no room for one block;

; PADDED:  empty on gfx900: occupancy 60% (6 of 10 waves/SIMD) at block size 768, limited by block size; {{.*}}; lowered by the compiler's padding to {{.*}}72 SGPRs
; UNPADDED: empty on gfx900: occupancy 90% (9 of 10 waves/SIMD) at block size 768, limited by block size;
; WGP:     lds on gfx1100: occupancy 68.8% (11 of 16 waves/SIMD)
; WGP:     registers on gfx1100: occupancy 75% (12 of 16 waves/SIMD)
; CU:      lds on gfx1100: occupancy 62.5% (10 of 16 waves/SIMD)
; WAVE64:  registers on gfx1100: occupancy 37.5% (6 of 16 waves/SIMD)
; UNKNOWN: empty on gfx700: occupancy unknown (no model of this chip); 0 VGPRs, {{[0-9]+}} SGPRs, 0 B LDS

;--- cdna.ll
@tile = internal addrspace(3) global [32768 x i8] poison
@other = internal addrspace(3) global [32768 x i8] poison
@dynamic = external addrspace(3) global [0 x i8]

define amdgpu_kernel void @a_capped() #0 "amdgpu-waves-per-eu"="1,2" {
  ret void
}
define amdgpu_kernel void @b_lds() #0 {
  store volatile i8 0, ptr addrspace(3) @tile
  ret void
}
define amdgpu_kernel void @c_unbounded() {
  store volatile i8 0, ptr addrspace(3) @other
  ret void
}
define amdgpu_kernel void @d_dynamic() #0 {
  store volatile i8 0, ptr addrspace(3) @dynamic
  ret void
}
define amdgpu_kernel void @e_uneven() "amdgpu-flat-work-group-size"="1,320" {
  ret void
}
define amdgpu_kernel void @f_too_large() "amdgpu-flat-work-group-size"="1024,1024" !reqd_work_group_size !0 {
  call void asm sideeffect "", "~{v255}"()
  ret void
}
attributes #0 = { "amdgpu-flat-work-group-size"="1,256" }
!0 = !{i32 32, i32 32, i32 1}

;--- padded.ll
define amdgpu_kernel void @empty() "amdgpu-flat-work-group-size"="768,768" {
  ret void
}

;--- rdna.ll
@tile = internal addrspace(3) global [10752 x i8] poison

define amdgpu_kernel void @lds() "amdgpu-flat-work-group-size"="1,128" {
  store volatile i8 0, ptr addrspace(3) @tile
  ret void
}
define amdgpu_kernel void @registers() "amdgpu-flat-work-group-size"="1,128" {
  call void asm sideeffect "", "~{v119}"()
  ret void
}
