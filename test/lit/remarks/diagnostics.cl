// With -Rpass-analysis the remark goes through the compiler, and never twice.

// DEFINE: %{cl} = %opencl -mcpu=gfx90a -O2 -c %s -o %t.o %occ -Werror
// RUN: %{cl} 2>&1 | FileCheck %s --check-prefix=PLAIN --implicit-check-not=remark:
// RUN: %{cl} -Rpass-analysis=other 2>&1 | FileCheck %s --check-prefix=PLAIN --implicit-check-not=remark:
// RUN: %{cl} -Rpass-analysis=occ-remarks -fno-caret-diagnostics 2>&1 | FileCheck %s --check-prefix=HOST --implicit-check-not=remark:
// RUN: env OCC_REMARKS_QUIET=1 %{cl} -Rpass-analysis=occ-remarks 2>&1 | count 0

// Optimization records get it either way, with the numbers under keys.
// RUN: %{cl} -foptimization-record-file=%t.yaml -foptimization-record-passes=occ-remarks 2>&1 | FileCheck %s --check-prefix=PLAIN
// RUN: FileCheck %s --check-prefix=YAML --implicit-check-not=Analysis < %t.yaml
// RUN: %{cl} -foptimization-record-file=%t.yaml -foptimization-record-passes=occ-remarks -Rpass-analysis=occ-remarks
// RUN: FileCheck %s --check-prefix=YAML --implicit-check-not=Analysis < %t.yaml

// RUN: %opencl -mcpu=gfx90a -O2 -c -emit-llvm %s -o %t.bc
// RUN: opt -load-pass-plugin=%plugin -passes=occ-remarks -disable-output %t.bc -pass-remarks-analysis=occ-remarks \
// RUN:   -pass-remarks-output=%t.yaml 2>&1 | FileCheck %s --check-prefix=OPT --implicit-check-not=remark:
// RUN: FileCheck %s --check-prefix=YAML --implicit-check-not=Analysis < %t.yaml

// PLAIN: diagnostics.cl:[[#@LINE+4]]: remark: wide on gfx90a: occupancy 50% (4 of 8 waves/SIMD) at block size 256, limited by VGPRs; 122 VGPRs, {{[0-9]+}} SGPRs, 0 B LDS, 0 B scratch, no spills; 96 VGPRs would give 62.5%{{$}}
// HOST: diagnostics.cl:[[#@LINE+3]]:1: remark: wide on gfx90a: occupancy 50% {{.*}} would give 62.5% [-Rpass-analysis=occ-remarks]
// OPT: remark: {{.*}}diagnostics.cl:[[#@LINE+2]]:0: wide on gfx90a: occupancy 50%
// YAML: --- !Analysis
kernel void wide(void) { __asm volatile("" ::: "v121"); }

// YAML-NEXT: Pass: occ-remarks
// YAML-NEXT: Name: Occupancy
// YAML:      Function: wide
// YAML:      - NumVGPR: '122'
// YAML-NEXT: - NumAGPR: '0'
// YAML-NEXT: - NumSGPR: '{{[0-9]+}}'
// YAML-NEXT: - ScratchSize: '0'
// YAML-NEXT: - BytesLDS: '0'
// YAML-NEXT: - VGPRSpill: '0'
// YAML-NEXT: - SGPRSpill: '0'
// YAML:      - DynamicStack: '0'
// YAML:      - Occupancy: '4'
// YAML:      - Limiters: vgprs
