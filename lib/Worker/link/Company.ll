; Kernels that stand for the rest of a program in a trial link. They are never
; run. They only have to use the OpenMP runtime as the regions of a real program
; do, because that decides what the link inlines and what it can leave out.
;
; A kernel is made of this first section and one of the others. Company.cpp
; fills in the words that start with a dollar sign. $OLD starts the lines for
; runtimes before LLVM 23, and $NEW the lines for LLVM 23 and later.

%Settings = type { i8, i8, i8, i32, i32, i32, i32, i32$LAST_TYPE }
%Environment = type { %Settings, ptr, ptr }
%Place = type { i32, i32, i32, i32, ptr }

@text = private unnamed_addr addrspace(1) constant [23 x i8] c";unknown;unknown;0;0;;\00"
@place = private unnamed_addr addrspace(1) constant %Place { i32 0, i32 2, i32 0, i32 22, ptr addrspacecast (ptr addrspace(1) @text to ptr) }
@$NAME_dynamic_environment = weak_odr protected addrspace(1) global { i16 } zeroinitializer
@$NAME_kernel_environment = weak_odr protected addrspace(1) constant %Environment { %Settings { i8 $HAS_WORKERS, i8 0, i8 $MODE, i32 1, i32 256, i32 0, i32 0, i32 0$LAST_VALUE }, ptr $PLACE, ptr addrspacecast (ptr addrspace(1) @$NAME_dynamic_environment to ptr) }

declare i32 @__kmpc_target_init(ptr, ptr)
declare void @__kmpc_target_deinit()
declare i32 @__kmpc_global_thread_num(ptr)
declare i32 @omp_get_num_threads()
declare void @__kmpc_parallel_60(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64, i32)

define weak_odr protected $KERNEL void @$NAME(ptr %launch, ptr %data) #0 {
entry:
  %role = call i32 @__kmpc_target_init(ptr addrspacecast (ptr addrspace(1) @$NAME_kernel_environment to ptr), ptr %launch)
  %works = icmp eq i32 %role, -1
  br i1 %works, label %work, label %done
work:
  call void @region(ptr %data)
  call void @__kmpc_target_deinit()
  br label %done
done:
  ret void
}

define internal void @fork(ptr %data) #1 {
  %id = call i32 @__kmpc_global_thread_num(ptr $PLACE)
  call void @__kmpc_parallel_60(ptr $PLACE, i32 %id, i32 1, i32 -1, i32 -1, ptr @parallel, ptr $WRAPPER, ptr %data, i64 1, i32 0)
  ret void
}

define internal void @body(i32 %index, ptr %data) #2 {
  %element = getelementptr i32, ptr %data, i32 %index
  store i32 0, ptr %element
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,256" "kernel" }
attributes #1 = { alwaysinline nounwind }
attributes #2 = { nounwind }

;--- combined: target teams distribute parallel do

declare void @__kmpc_distribute_for_static_loop_4u(ptr, ptr, ptr, i32, i32, i32, i32, i8)

define internal void @region(ptr %data) #1 {
  call void @fork(ptr %data)
  ret void
}

define internal void @parallel(ptr noalias %id, ptr noalias %zero, ptr %data) #2 {
  %count = load i32, ptr %data
  %threads = call i32 @omp_get_num_threads()
  call void @__kmpc_distribute_for_static_loop_4u(ptr $PLACE, ptr @body, ptr %data, i32 %count, i32 %threads, i32 0, i32 0, i8 0)
  ret void
}

;--- split: target teams distribute, with a parallel do inside

declare void @__kmpc_distribute_static_loop_4u(ptr, ptr, ptr, i32, i32, i8)
declare void @__kmpc_for_static_loop_4u(ptr, ptr, ptr, i32, i32, i32, i8)

define internal void @region(ptr %data) #1 {
  %count = load i32, ptr %data
  call void @__kmpc_distribute_static_loop_4u(ptr $PLACE, ptr @team, ptr %data, i32 %count, i32 0, i8 0)
  ret void
}

define internal void @team(i32 %index, ptr %data) #2 {
  store i32 %index, ptr %data
  call void @fork(ptr %data)
  ret void
}

define internal void @parallel(ptr noalias %id, ptr noalias %zero, ptr %data) #2 {
  %count = load i32, ptr %data
  %threads = call i32 @omp_get_num_threads()
  call void @__kmpc_for_static_loop_4u(ptr $PLACE, ptr @body, ptr %data, i32 %count, i32 %threads, i32 0, i8 0)
  ret void
}

$GENERIC @__occ_may_nest = hidden addrspace(1) global i32 0

; In generic mode, the waiting threads call @wrapper to run the parallel region.
$GENERIC declare void @__kmpc_get_shared_variables(ptr)
$GENERIC define internal void @wrapper(i16 zeroext %level, i32 %thread) #2 {
$GENERIC   %slot = alloca ptr, addrspace(5)
$GENERIC   %flat = addrspacecast ptr addrspace(5) %slot to ptr
$GENERIC   call void @__kmpc_get_shared_variables(ptr %flat)
$GENERIC   %data = load ptr, ptr %flat
$GENERIC   call void @parallel(ptr null, ptr null, ptr %data)
$GENERIC   store i32 %thread, ptr addrspace(1) @__occ_may_nest
$GENERIC   ret void
$GENERIC }

;--- reduction: the combined construct with a reduction clause

declare void @__kmpc_distribute_for_static_loop_4u(ptr, ptr, ptr, i32, i32, i32, i32, i8)
declare i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr, i64, ptr, ptr, ptr)
$OLD declare i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr, ptr, i32, i64, ptr, ptr, ptr, ptr, ptr, ptr, ptr)
$OLD declare ptr @__kmpc_reduction_get_fixed_buffer()
$NEW declare i32 @__kmpc_gpu_xteam_reduce_nowait(ptr, ptr, ptr, ptr, ptr, ptr, ptr)
declare i64 @__kmpc_shuffle_int64(i64, i16, i16)
declare void @__kmpc_barrier(ptr, i32)

define internal void @region(ptr %data) #1 {
  call void @fork(ptr %data)
  $OLD %buffer = call ptr @__kmpc_reduction_get_fixed_buffer()
  $OLD %last = call i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr $PLACE, ptr %buffer, i32 1024, i64 8, ptr %data, ptr @shuffle, ptr @gather, ptr @copy, ptr @copy, ptr @copy, ptr @copy)
  $NEW %last = call i32 @__kmpc_gpu_xteam_reduce_nowait(ptr $PLACE, ptr %data, ptr @shuffle, ptr @gather, ptr @copy, ptr @copy, ptr @copy)
  store i32 %last, ptr %data
  ret void
}

define internal void @parallel(ptr noalias %id, ptr noalias %zero, ptr %data) #2 {
  %count = load i32, ptr %data
  %threads = call i32 @omp_get_num_threads()
  call void @__kmpc_distribute_for_static_loop_4u(ptr $PLACE, ptr @body, ptr %data, i32 %count, i32 %threads, i32 0, i32 0, i8 0)
  %first = call i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr $PLACE, i64 8, ptr %data, ptr @shuffle, ptr @gather)
  store i32 %first, ptr %data
  ret void
}

define internal void @shuffle(ptr %data, i16 signext %lane, i16 signext %offset, i16 signext %kind) #2 {
  %own = load i64, ptr %data
  %other = call i64 @__kmpc_shuffle_int64(i64 %own, i16 %offset, i16 64)
  store i64 %other, ptr %data
  ret void
}

define internal void @gather(ptr %data, i32 %waves) #2 {
  %id = call i32 @__kmpc_global_thread_num(ptr $PLACE)
  call void @__kmpc_barrier(ptr $PLACE, i32 %id)
  store i32 %waves, ptr %data
  call void @__kmpc_barrier(ptr $PLACE, i32 %id)
  ret void
}

define internal void @copy(ptr %buffer, i32 %slot, ptr %data) #2 {
  %place = getelementptr i64, ptr %buffer, i32 %slot
  %value = load i64, ptr %place
  store i64 %value, ptr %data
  ret void
}
