; Spills in a callee are missing from the kernel's metadata. The count is that of
; the stores which llc itself marks as spills.

; RUN: rm -rf %t
; RUN: env OCC_REMARKS_RECORDS=%t llc -load=%plugin -mcpu=gfx906 %s -o %t.s 2> %t.remarks
; RUN: grep -c 'Folded Spill' %t.s | cat - %t.remarks %t/*.json | FileCheck %s

; CHECK:      [[#STORES:]]
; CHECK-NEXT: remark: alone on gfx906: {{.*}}, 0 B scratch, no spills
; CHECK-NEXT: remark: caller on gfx906: {{.*}} B scratch{{.*}}, [[#STORES]] spill stores in callees
; CHECK:      "callee_spill_stores": 0
; CHECK:      "vgpr_spills": 0,
; CHECK:      "callee_spill_stores": [[#STORES]]

target triple = "amdgcn-amd-amdhsa"

define internal void @inner() noinline {
  call void asm sideeffect "", "~{v40},~{v41},~{v42},~{v43},~{v56}"()
  ret void
}

define internal void @outer() noinline {
  call void @inner()
  call void @inner()
  ret void
}

define amdgpu_kernel void @caller() {
  call void @outer()
  ret void
}

define amdgpu_kernel void @alone() {
  ret void
}
