; Stands in for the OpenMP device runtime where the toolchain has none. It is
; never run. It only has to keep the same values alive, and call the same
; callbacks from as many places, as a real runtime does after optimization.
; docs/accuracy.md says how close that comes.
;
; $N is expanded to 4, 4u, 8 and 8u, and $T to the matching integer type, in
; each paragraph that has them.

target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.wavefrontsize()
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
declare void @llvm.amdgcn.s.barrier()
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.cttz.i64(i64, i1)
declare i32 @llvm.umin.i32(i32, i32)

@arrived = internal addrspace(1) global i32 0
@is_spmd = internal addrspace(3) global i8 undef
@level = internal addrspace(3) global i32 undef
@waiting = internal addrspace(3) global i32 undef
@served = internal addrspace(1) global i32 0
@round = internal addrspace(3) global i32 undef
@last_arrival = internal addrspace(3) global i32 undef
@launch = internal addrspace(3) global ptr undef
@shared_stack = internal addrspace(3) global [2048 x i8] undef, align 16
@shared_stack_top = internal addrspace(3) global i32 undef

;--- Where a thread is

define hidden i32 @__kmpc_get_hardware_thread_id_in_block() #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  ret i32 %id
}

define hidden i32 @__kmpc_get_hardware_num_threads_in_block() #0 {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %hidden, i64 12
  %size = load i16, ptr addrspace(4) %field, align 4, !invariant.load !0
  %wide = zext i16 %size to i32
  ret i32 %wide
}

define hidden i32 @__kmpc_get_warp_size() #0 {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}

define hidden i32 @__kmpc_global_thread_num(ptr %loc) #0 {
  %id = call i32 @omp_get_thread_num()
  ret i32 %id
}

; This folds to false in a program whose kernels are all SPMD. In any other,
; the runtime's state stays in LDS, and its code in every kernel for a while.
define internal i1 @is_generic() #0 {
  %mode = load i8, ptr addrspace(3) @is_spmd
  %is_generic = icmp eq i8 %mode, 0
  ret i1 %is_generic
}

; A generic kernel runs its serial part on the first lane of its last wave.
define internal i1 @is_main_thread() #0 {
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %size = call i32 @__kmpc_get_hardware_num_threads_in_block()
  %width = call i32 @__kmpc_get_warp_size()
  %last = sub i32 %size, 1
  %in_wave = urem i32 %last, %width
  %main = sub i32 %last, %in_wave
  %is_that = icmp eq i32 %me, %main
  %is_generic = call i1 @is_generic()
  %result = and i1 %is_generic, %is_that
  ret i1 %result
}

define internal i32 @in_team(i32 %value, i32 %outside) #0 {
entry:
  %is_generic = call i1 @is_generic()
  br i1 %is_generic, label %generic, label %spmd
generic:
  %level = load volatile i32, ptr addrspace(3) @level
  %is_active = icmp eq i32 %level, 1
  %result = select i1 %is_active, i32 %value, i32 %outside
  ret i32 %result
spmd:
  ret i32 %value
}

define hidden i32 @omp_get_thread_num() #0 {
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %is_main = call i1 @is_main_thread()
  %id = select i1 %is_main, i32 0, i32 %me
  %result = call i32 @in_team(i32 %id, i32 0)
  ret i32 %result
}

define hidden i32 @omp_get_num_threads() #0 {
  %size = call i32 @__kmpc_get_hardware_num_threads_in_block()
  %result = call i32 @in_team(i32 %size, i32 1)
  ret i32 %result
}

@omp_get_max_threads = hidden alias i32 (), ptr @omp_get_num_threads
@omp_get_thread_limit = hidden alias i32 (), ptr @omp_get_num_threads

define hidden i32 @omp_get_team_num() #0 {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  ret i32 %id
}

define hidden i32 @omp_get_num_teams() #0 {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %teams = load i32, ptr addrspace(4) %hidden, align 4, !invariant.load !0
  ret i32 %teams
}

define hidden i32 @omp_is_initial_device() #0 {
  ret i32 0
}

;--- Kernels and parallel regions

define hidden i32 @__kmpc_target_init(ptr %kernel, ptr %launch) #0 {
  %field = getelementptr i8, ptr %kernel, i64 2
  %mode = load i8, ptr %field
  %bit = and i8 %mode, 2
  store i8 %bit, ptr addrspace(3) @is_spmd
  ret i32 -1
}

define hidden void @__kmpc_target_deinit() #0 {
  ret void
}

define hidden void @__kmpc_push_num_teams(ptr %loc, i32 %id, i32 %teams, i32 %limit) #0 {
  ret void
}

define hidden void @__kmpc_push_num_threads(ptr %loc, i32 %id, i32 %threads) #0 {
  ret void
}

; What the state machine that openmp-opt builds for a generic kernel calls.
define hidden zeroext i1 @__kmpc_kernel_parallel(ptr %work) #0 {
  store ptr null, ptr %work
  ret i1 false
}

define hidden void @__kmpc_kernel_end_parallel() #0 {
  ret void
}

define hidden void @__kmpc_parallel_60(ptr %loc, i32 %id, i32 %if, i32 %threads, i32 %bind, ptr %body, ptr %wrapper, ptr %args, i64 %count, i32 %strict) #0 {
  call void @parallel(ptr %body, ptr %args, i64 %count)
  ret void
}

define hidden void @__kmpc_parallel_51(ptr %loc, i32 %id, i32 %if, i32 %threads, i32 %bind, ptr %body, ptr %wrapper, ptr %args, i64 %count) #0 {
  call void @parallel(ptr %body, ptr %args, i64 %count)
  ret void
}

; Calls the body with its arguments. StandIn.cpp defines it.
declare void @__occ_call_region(ptr, ptr, ptr, ptr, i64)

define internal void @parallel(ptr %body, ptr %args, i64 %count) #0 {
  %thread.slot = alloca i32, addrspace(5)
  %zero.slot = alloca i32, addrspace(5)
  %thread = addrspacecast ptr addrspace(5) %thread.slot to ptr
  %zero = addrspacecast ptr addrspace(5) %zero.slot to ptr
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %me, ptr %thread
  store i32 0, ptr %zero
  %is_generic = call i1 @is_generic()
  br i1 %is_generic, label %generic, label %spmd
generic:
  store volatile i32 1, ptr addrspace(3) @level
  call void @__occ_call_region(ptr %body, ptr %thread, ptr %zero, ptr %args, i64 %count)
  ret void
spmd:
  call void @__occ_call_region(ptr %body, ptr %thread, ptr %zero, ptr %args, i64 %count)
  call void @barrier()
  ret void
}

define hidden ptr @__kmpc_alloc_shared(i64 %bytes) #1 {
  %size = trunc i64 %bytes to i32
  %top = atomicrmw add ptr addrspace(3) @shared_stack_top, i32 %size monotonic
  %place = getelementptr i8, ptr addrspace(3) @shared_stack, i32 %top
  %flat = addrspacecast ptr addrspace(3) %place to ptr
  ret ptr %flat
}

define hidden void @__kmpc_free_shared(ptr %place, i64 %bytes) #1 {
  %size = trunc i64 %bytes to i32
  %top = atomicrmw sub ptr addrspace(3) @shared_stack_top, i32 %size monotonic
  ret void
}

;--- Synchronization

define internal void @barrier() #0 {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}

; In a generic kernel one wave is not among the workers, and they count.
define hidden void @__kmpc_barrier(ptr %loc, i32 %id) #2 {
entry:
  %is_generic = call i1 @is_generic()
  br i1 %is_generic, label %generic, label %spmd
generic:
  fence syncscope("workgroup") release
  %is_main = call i1 @is_main_thread()
  br i1 %is_main, label %leave, label %worker
worker:
  %threads = call i32 @omp_get_num_threads()
  %width = call i32 @__kmpc_get_warp_size()
  %waves = udiv i32 %threads, %width
  %lane = call i32 @lane()
  %counts = icmp eq i32 %lane, 0
  br i1 %counts, label %arrive, label %leave
arrive:
  %before = atomicrmw add ptr addrspace(3) @waiting, i32 1 syncscope("workgroup") monotonic
  %round = udiv i32 %before, %waves
  br label %wait
wait:
  %now = load atomic i32, ptr addrspace(3) @waiting syncscope("workgroup") monotonic, align 4
  %now_round = udiv i32 %now, %waves
  %is_same = icmp eq i32 %now_round, %round
  br i1 %is_same, label %wait, label %leave
leave:
  fence syncscope("workgroup") acquire
  ret void
spmd:
  call void @barrier()
  ret void
}

define hidden void @__kmpc_barrier_simple_spmd(ptr %loc, i32 %id) #0 {
  call void @barrier()
  ret void
}

define hidden void @__kmpc_barrier_simple_generic(ptr %loc, i32 %id) #0 {
  call void @barrier()
  ret void
}

define hidden void @__kmpc_flush(ptr %loc) #0 {
  fence syncscope("agent") seq_cst
  ret void
}

define hidden i32 @__kmpc_single(ptr %loc, i32 %id) #0 {
  %first = icmp eq i32 %id, 0
  %result = zext i1 %first to i32
  ret i32 %result
}

define hidden void @__kmpc_end_single(ptr %loc, i32 %id) #0 {
  ret void
}

@__kmpc_master = hidden alias i32 (ptr, i32), ptr @__kmpc_single
@__kmpc_end_master = hidden alias void (ptr, i32), ptr @__kmpc_end_single

;--- Loops whose body is a callback, as flang emits them

define internal void @strided_$N(ptr %body, ptr %arg, $T %first, $T %step, $T %count) #0 {
entry:
  %any = icmp ult $T %first, %count
  br i1 %any, label %loop, label %done
loop:
  %i = phi $T [ %first, %entry ], [ %next, %loop ]
  call void %body($T %i, ptr %arg)
  %next = add $T %i, %step
  %more = icmp ult $T %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal $T @widen_$N(i32 %value) #0 {
  %long = zext i32 %value to i65
  %result = trunc i65 %long to $T
  ret $T %result
}

define hidden void @__kmpc_distribute_for_static_loop_$N(ptr %loc, ptr %body, ptr %arg, $T %count, $T %threads, $T %team_chunk, $T %thread_chunk, i8 %once) #0 {
  %team32 = call i32 @omp_get_team_num()
  %teams32 = call i32 @omp_get_num_teams()
  %me32 = call i32 @omp_get_thread_num()
  %team = call $T @widen_$N(i32 %team32)
  %teams = call $T @widen_$N(i32 %teams32)
  %me = call $T @widen_$N(i32 %me32)
  %base = mul $T %team, %threads
  %first = add $T %base, %me
  %step = mul $T %teams, %threads
  call void @strided_$N(ptr %body, ptr %arg, $T %first, $T %step, $T %count)
  ret void
}

define hidden void @__kmpc_distribute_static_loop_$N(ptr %loc, ptr %body, ptr %arg, $T %count, $T %chunk, i8 %once) #0 {
  %team32 = call i32 @omp_get_team_num()
  %teams32 = call i32 @omp_get_num_teams()
  %team = call $T @widen_$N(i32 %team32)
  %teams = call $T @widen_$N(i32 %teams32)
  call void @strided_$N(ptr %body, ptr %arg, $T %team, $T %teams, $T %count)
  ret void
}

define hidden void @__kmpc_for_static_loop_$N(ptr %loc, ptr %body, ptr %arg, $T %count, $T %threads, $T %chunk, i8 %once) #0 {
  %me32 = call i32 @omp_get_thread_num()
  %me = call $T @widen_$N(i32 %me32)
  call void @strided_$N(ptr %body, ptr %arg, $T %me, $T %threads, $T %count)
  ret void
}

;--- Loops that ask for their bounds, as clang emits them

; Gives part %index of %parts its first chunk. Schedules 34 and 92 have none,
; and split the range evenly.
define internal void @share_$N(i32 %index32, i32 %parts32, i32 %schedule, ptr %is_last, ptr %lower, ptr %upper, ptr %stride, $T %chunk) #0 {
  %index = call $T @widen_$N(i32 %index32)
  %parts = call $T @widen_$N(i32 %parts32)
  %low = load $T, ptr %lower
  %high = load $T, ptr %upper
  %span = sub $T %high, %low
  %even.less = udiv $T %span, %parts
  %even = add $T %even.less, 1
  %for_threads = icmp eq i32 %schedule, 34
  %for_teams = icmp eq i32 %schedule, 92
  %is_even = or i1 %for_threads, %for_teams
  %size = select i1 %is_even, $T %even, $T %chunk
  %offset = mul $T %index, %size
  %first = add $T %low, %offset
  %end = add $T %first, %size
  %last = sub $T %end, 1
  %step = mul $T %parts, %size
  %left = sub $T %high, %first
  %in_round = urem $T %left, %step
  %has_last = icmp ult $T %in_round, %size
  %flag = zext i1 %has_last to i32
  store i32 %flag, ptr %is_last
  store $T %first, ptr %lower
  store $T %last, ptr %upper
  store $T %step, ptr %stride
  ret void
}

define hidden void @__kmpc_for_static_init_$N(ptr %loc, i32 %id, i32 %schedule, ptr %is_last, ptr %lower, ptr %upper, ptr %stride, $T %step, $T %chunk) #0 {
  %threads = call i32 @omp_get_num_threads()
  call void @share_$N(i32 %id, i32 %threads, i32 %schedule, ptr %is_last, ptr %lower, ptr %upper, ptr %stride, $T %chunk)
  ret void
}

define hidden void @__kmpc_distribute_static_init_$N(ptr %loc, i32 %id, i32 %schedule, ptr %is_last, ptr %lower, ptr %upper, ptr %stride, $T %step, $T %chunk) #0 {
  %team = call i32 @omp_get_team_num()
  %teams = call i32 @omp_get_num_teams()
  call void @share_$N(i32 %team, i32 %teams, i32 %schedule, ptr %is_last, ptr %lower, ptr %upper, ptr %stride, $T %chunk)
  ret void
}

define hidden void @__kmpc_for_static_fini(ptr %loc, i32 %id) #0 {
  ret void
}

define hidden void @__kmpc_distribute_static_fini(ptr %loc, i32 %id) #0 {
  ret void
}

;--- Reductions. Their size matters too: it decides whether a region's body is
; inlined into its kernel.

define internal i32 @lane() #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  ret i32 %lane
}

define hidden i32 @__kmpc_shuffle_int32(i32 %value, i16 signext %delta16, i16 signext %width16) #0 {
  %delta = sext i16 %delta16 to i32
  %width = sext i16 %width16 to i32
  %lane = call i32 @lane()
  %other = add i32 %lane, %delta
  %exists = icmp slt i32 %other, %width
  %from = select i1 %exists, i32 %other, i32 %lane
  %address = shl i32 %from, 2
  %result = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %value)
  ret i32 %result
}

define hidden i64 @__kmpc_shuffle_int64(i64 %value, i16 signext %delta, i16 signext %width) #0 {
  %halves = bitcast i64 %value to <2 x i32>
  %a = extractelement <2 x i32> %halves, i32 0
  %b = extractelement <2 x i32> %halves, i32 1
  %a.moved = call i32 @__kmpc_shuffle_int32(i32 %a, i16 signext %delta, i16 signext %width)
  %b.moved = call i32 @__kmpc_shuffle_int32(i32 %b, i16 signext %delta, i16 signext %width)
  %half = insertelement <2 x i32> poison, i32 %a.moved, i32 0
  %both = insertelement <2 x i32> %half, i32 %b.moved, i32 1
  %result = bitcast <2 x i32> %both to i64
  ret i64 %result
}

; The last argument of %shuffle says whether the lanes are a whole wave (0), a
; run (1) or scattered (2).
define internal void @fold_whole(ptr %data, ptr %shuffle) #0 {
entry:
  %width = call i32 @__kmpc_get_warp_size()
  %is_wide = icmp eq i32 %width, 64
  br i1 %is_wide, label %wide, label %rest
wide:
  call void %shuffle(ptr %data, i16 signext 0, i16 signext 32, i16 signext 0)
  br label %rest
rest:
  call void %shuffle(ptr %data, i16 signext 0, i16 signext 16, i16 signext 0)
  call void %shuffle(ptr %data, i16 signext 0, i16 signext 8, i16 signext 0)
  call void %shuffle(ptr %data, i16 signext 0, i16 signext 4, i16 signext 0)
  call void %shuffle(ptr %data, i16 signext 0, i16 signext 2, i16 signext 0)
  call void %shuffle(ptr %data, i16 signext 0, i16 signext 1, i16 signext 0)
  ret void
}

define internal void @fold_run(ptr %data, ptr %shuffle, i32 %lanes, i16 %lane) #0 {
entry:
  %any = icmp ugt i32 %lanes, 1
  br i1 %any, label %loop, label %done
loop:
  %left = phi i32 [ %lanes, %entry ], [ %kept, %loop ]
  %half = lshr i32 %left, 1
  %offset = trunc i32 %half to i16
  call void %shuffle(ptr %data, i16 signext %lane, i16 signext %offset, i16 signext 1)
  %kept = sub i32 %left, %half
  %more = icmp ugt i32 %kept, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Folds lanes that are not neighbours: each pairs with the next active one.
define internal i1 @fold_scattered(ptr %data, ptr %shuffle) #0 {
entry:
  %lane = call i32 @lane()
  %lane64 = zext i32 %lane to i64
  %from_here = shl i64 -1, %lane64
  %below = xor i64 %from_here, -1
  %above = shl i64 -2, %lane64
  %at_first = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %before = and i64 %at_first, %below
  %rank64 = call i64 @llvm.ctpop.i64(i64 %before)
  %first_rank = trunc i64 %rank64 to i32
  br label %loop
loop:
  %rank = phi i32 [ %first_rank, %entry ], [ %next_rank, %loop ]
  %active = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %later = and i64 %active, %above
  %partner64 = call i64 @llvm.cttz.i64(i64 %later, i1 false)
  %partner = trunc i64 %partner64 to i32
  %distance = sub i32 %partner, %lane
  %offset = trunc i32 %distance to i16
  %rank16 = trunc i32 %rank to i16
  call void %shuffle(ptr %data, i16 signext %rank16, i16 signext %offset, i16 signext 2)
  %next_rank = lshr i32 %rank, 1
  %gave = trunc i32 %rank to i1
  %left = call i64 @llvm.ctpop.i64(i64 %active)
  %alone = icmp ult i64 %left, 2
  %stop = or i1 %gave, %alone
  br i1 %stop, label %done, label %loop
done:
  %has_sum = icmp eq i32 %rank, 0
  ret i1 %has_sum
}

; Folds the first lanes of all waves into thread 0.
define internal void @fold_team(ptr %data, ptr %shuffle, ptr %gather, i32 %threads) #0 {
entry:
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %width = call i32 @__kmpc_get_warp_size()
  %several = icmp ugt i32 %threads, %width
  br i1 %several, label %collect, label %done
collect:
  %less = sub i32 %threads, 1
  %full = udiv i32 %less, %width
  %waves = add i32 %full, 1
  call void %gather(ptr %data, i32 %waves)
  %in_first = icmp ult i32 %me, %width
  br i1 %in_first, label %fold, label %done
fold:
  %lane = trunc i32 %me to i16
  call void @fold_run(ptr %data, ptr %shuffle, i32 %waves, i16 %lane)
  br label %done
done:
  ret void
}

define hidden i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr %loc, i64 %bytes, ptr %data, ptr %shuffle, ptr %gather) #2 {
entry:
  %me = call i32 @omp_get_thread_num()
  %first = icmp eq i32 %me, 0
  %threads = call i32 @omp_get_num_threads()
  %alone = icmp eq i32 %threads, 1
  br i1 %alone, label %done, label %wave
wave:
  %width = call i32 @__kmpc_get_warp_size()
  %active = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %lanes64 = call i64 @llvm.ctpop.i64(i64 %active)
  %lanes = trunc i64 %lanes64 to i32
  %lane32 = urem i32 %me, %width
  %lane = trunc i32 %lane32 to i16
  %is_whole = icmp eq i32 %lanes, %width
  br i1 %is_whole, label %whole, label %part
whole:
  call void @fold_whole(ptr %data, ptr %shuffle)
  br label %team
part:
  %above = add i64 %active, 1
  %gaps = and i64 %active, %above
  %is_run = icmp eq i64 %gaps, 0
  br i1 %is_run, label %run, label %scattered
run:
  call void @fold_run(ptr %data, ptr %shuffle, i32 %lanes, i16 %lane)
  br label %team
scattered:
  %kept = call i1 @fold_scattered(ptr %data, ptr %shuffle)
  br label %done
team:
  call void @fold_team(ptr %data, ptr %shuffle, ptr %gather, i32 %threads)
  br label %done
done:
  %has_sum = phi i1 [ true, %entry ], [ %kept, %scattered ], [ %first, %team ]
  %result = zext i1 %has_sum to i32
  ret i32 %result
}

define hidden ptr @__kmpc_reduction_get_fixed_buffer() #0 {
  %buffer = load volatile ptr, ptr addrspace(3) @launch
  ret ptr %buffer
}

; Each team leaves its value in a slot, and the last to arrive folds them all.
define hidden i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr %loc, ptr %buffer, i32 %slots, i64 %bytes, ptr %data, ptr %shuffle, ptr %gather, ptr %put, ptr %add_to, ptr %get, ptr %add_from) #2 {
entry:
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %team = call i32 @omp_get_team_num()
  %teams = call i32 @omp_get_num_teams()
  %first = icmp eq i32 %me, 0
  br i1 %first, label %queue, label %wait
queue:
  %served = load atomic i32, ptr addrspace(1) @served syncscope("agent") acquire, align 4
  store i32 %served, ptr addrspace(3) @round
  %bound = add i32 %served, %slots
  %has_turn = icmp ult i32 %team, %bound
  br i1 %has_turn, label %leave, label %queue
leave:
  %slot = urem i32 %team, %slots
  %is_fresh = icmp ult i32 %team, %slots
  br i1 %is_fresh, label %fresh, label %used
fresh:
  call void %put(ptr %buffer, i32 %slot, ptr %data)
  br label %arrive
used:
  call void %add_to(ptr %buffer, i32 %slot, ptr %data)
  br label %arrive
arrive:
  %before = atomicrmw add ptr addrspace(1) @arrived, i32 1 syncscope("agent") seq_cst
  store i32 %before, ptr addrspace(3) @last_arrival
  br label %wait
wait:
  call void @barrier()
  %arrival = load i32, ptr addrspace(3) @last_arrival
  %round = load i32, ptr addrspace(3) @round
  %count = add i32 %arrival, 1
  %so_far = add i32 %count, %round
  %is_last = icmp eq i32 %so_far, %teams
  %filled = call i32 @llvm.umin.i32(i32 %teams, i32 %slots)
  %block = call i32 @omp_get_num_threads()
  %threads = call i32 @llvm.umin.i32(i32 %block, i32 %filled)
  %has_slot = icmp ult i32 %me, %threads
  %works = and i1 %is_last, %has_slot
  br i1 %works, label %take, label %idle
idle:
  %is_full = icmp eq i32 %count, %slots
  %opens = and i1 %first, %is_full
  br i1 %opens, label %open, label %done
open:
  %old = atomicrmw add ptr addrspace(1) @served, i32 %slots syncscope("agent") seq_cst
  br label %done
take:
  call void %get(ptr %buffer, i32 %me, ptr %data)
  br label %next
next:
  %previous = phi i32 [ %me, %take ], [ %i, %add ]
  %i = add i32 %previous, %threads
  %more = icmp ult i32 %i, %filled
  br i1 %more, label %add, label %fold
add:
  call void %add_from(ptr %buffer, i32 %i, ptr %data)
  br label %next
fold:
  call void @fold_whole(ptr %data, ptr %shuffle)
  call void @fold_team(ptr %data, ptr %shuffle, ptr %gather, i32 %threads)
  br i1 %first, label %reset, label %done
reset:
  store i32 0, ptr addrspace(1) @arrived
  store i32 0, ptr addrspace(1) @served
  br label %done
done:
  %has_sum = and i1 %first, %is_last
  %result = zext i1 %has_sum to i32
  ret i32 %result
}

attributes #0 = { alwaysinline convergent nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { convergent nounwind }

!0 = !{}
