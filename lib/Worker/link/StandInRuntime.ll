; Stands in for the OpenMP device runtime where the toolchain has none. It is
; never run. It only has to keep the same values alive, and call the same
; callbacks from as many places, as a real runtime does after optimization.
; docs/accuracy.md says how close that comes.
;
; $N is expanded to 4, 4u, 8 and 8u, and $T to the matching integer type, in
; each paragraph that has them. $RARELY and $MOSTLY say how often a branch goes
; to its first label. They count only for code from LLVM 23 on, as do the lines
; that start with $SINCE_23. Those with $BEFORE_23 are for the code before it.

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
declare void @llvm.assume(i1)
declare void @llvm.trap()
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

@arrived = internal addrspace(1) global i32 0
; If a program has a generic kernel from flang 23, a real runtime keeps the code
; for nested regions in every kernel. Company.ll sets this flag to imitate that.
$SINCE_23 @__occ_may_nest = weak hidden addrspace(1) global i32 0
@is_spmd = internal addrspace(3) global i32 undef
@level = internal addrspace(3) global i32 undef
@active_level = internal addrspace(3) global i32 undef
@team_size = internal addrspace(3) global i32 undef
@kernel = internal addrspace(3) global ptr undef
; Once a thread has run a region alone, each thread can have its own level.
@has_own_levels = internal addrspace(3) global i32 undef
@own_levels = internal addrspace(3) global ptr undef
@work = internal addrspace(3) global ptr undef
@shared_arguments = internal addrspace(3) global ptr undef
@argument_space = internal addrspace(3) global [64 x ptr] undef
@heap = internal addrspace(1) global [1048576 x i8] zeroinitializer
@heap_top = internal addrspace(1) global i64 0
@waiting = internal addrspace(3) global i32 undef
@served = internal addrspace(1) global i32 0
@round = internal addrspace(3) global i32 undef
@last_arrival = internal addrspace(3) global i32 undef
@launch = internal addrspace(3) global ptr undef
@shared_stack = internal addrspace(3) global [1536 x i8] undef, align 16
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

define hidden i32 @__kmpc_global_thread_num(ptr %loc) #2 {
  %id = call i32 @omp_get_thread_num()
  ret i32 %id
}

; This test folds to false if all of a program's kernels are SPMD. Otherwise the
; runtime's state stays in LDS, and its code stays in every kernel for a while.
define internal i1 @is_generic() #0 {
  %mode = load i32, ptr addrspace(3) @is_spmd
  %is_generic = icmp eq i32 %mode, 0
  ret i1 %is_generic
}

; A generic kernel runs its serial part on the first lane of its last wave.
define internal i1 @is_last_wave_leader() #0 {
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %size = call i32 @__kmpc_get_hardware_num_threads_in_block()
  %width = call i32 @__kmpc_get_warp_size()
  %last = sub i32 %size, 1
  %in_wave = urem i32 %last, %width
  %main = sub i32 %last, %in_wave
  %is_that = icmp eq i32 %me, %main
  ret i1 %is_that
}

; Returns the thread's own value of a setting if it has one, or else the team's.
define internal i32 @setting(ptr addrspace(3) %shared, i32 %field) #0 {
entry:
  %flat = addrspacecast ptr addrspace(3) %shared to ptr
  %has_own = load i32, ptr addrspace(3) @has_own_levels
  %is_shared = icmp eq i32 %has_own, 0
  br i1 %is_shared, label %read, label %own
own:
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %all = load ptr, ptr addrspace(3) @own_levels
  %slot = getelementptr ptr, ptr %all, i32 %me
  %mine = load ptr, ptr %slot
  %has_none = icmp eq ptr %mine, null
  br i1 %has_none, label %read, label %found
found:
  %place = getelementptr i32, ptr %mine, i32 %field
  br label %read
read:
  %from = phi ptr [ %flat, %entry ], [ %flat, %own ], [ %place, %found ]
  %value = load i32, ptr %from
  ret i32 %value
}

define internal i32 @most_threads() #0 {
  %size = call i32 @__kmpc_get_hardware_num_threads_in_block()
  %width = call i32 @__kmpc_get_warp_size()
  %is_generic = call i1 @is_generic()
  %spare = select i1 %is_generic, i32 %width, i32 0
  %most = sub i32 %size, %spare
  ret i32 %most
}

define hidden i32 @omp_get_thread_num() #2 {
entry:
  %level = call i32 @setting(ptr addrspace(3) @level, i32 0)
  %is_outside = icmp eq i32 %level, 0
  br i1 %is_outside, label %done, label %inside
inside:
  %again = call i32 @setting(ptr addrspace(3) @level, i32 0)
  %is_beyond = icmp ugt i32 %level, %again
  br i1 %is_beyond, label %done, label %known
known:
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %active = call i32 @setting(ptr addrspace(3) @active_level, i32 1)
  %is_active = icmp eq i32 %level, %active
  %id = select i1 %is_active, i32 %me, i32 0
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ -1, %inside ], [ %id, %known ]
  ret i32 %result
}

define hidden i32 @omp_get_num_threads() #2 {
entry:
  %level = call i32 @setting(ptr addrspace(3) @level, i32 0)
  %is_active = icmp eq i32 %level, 1
  br i1 %is_active, label %team, label %done
team:
  %size = load i32, ptr addrspace(3) @team_size
  %is_all = icmp eq i32 %size, 0
  br i1 %is_all, label %all, label %done
all:
  %most = call i32 @most_threads()
  br label %done
done:
  %result = phi i32 [ 1, %entry ], [ %size, %team ], [ %most, %all ]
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

define internal void @reset(i32 %is_spmd, ptr %kernel, ptr %launch) #0 {
  store i32 %is_spmd, ptr addrspace(3) @is_spmd
  store i32 0, ptr addrspace(3) @level
  store i32 0, ptr addrspace(3) @active_level
  store i32 1, ptr addrspace(3) @team_size
  store i32 0, ptr addrspace(3) @has_own_levels
  store ptr null, ptr addrspace(3) @own_levels
  store ptr %kernel, ptr addrspace(3) @kernel
  store ptr %launch, ptr addrspace(3) @launch
  ret void
}

define internal void @expect(ptr addrspace(3) %setting, i32 %value) #0 {
  %now = load i32, ptr addrspace(3) %setting
  %holds = icmp eq i32 %now, %value
  call void @llvm.assume(i1 %holds)
  ret void
}

; Returns -1 to the threads that run the kernel's own code.
define hidden i32 @__kmpc_target_init(ptr %kernel, ptr %launch) #2 {
entry:
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %field = getelementptr i8, ptr %kernel, i64 2
  %mode = load i8, ptr %field
  %bit = and i8 %mode, 2
  %is_generic = icmp eq i8 %bit, 0
  br i1 %is_generic, label %generic, label %spmd
spmd:
  %first = icmp eq i32 %me, 0
  br i1 %first, label %start, label %wait
start:
  call void @reset(i32 1, ptr %kernel, ptr %launch)
  br label %wait
wait:
  call void @__kmpc_aligned_barrier(i1 false)
  call void @expect(ptr addrspace(3) @level, i32 0)
  call void @expect(ptr addrspace(3) @active_level, i32 0)
  call void @expect(ptr addrspace(3) @team_size, i32 1)
  call void @expect(ptr addrspace(3) @has_own_levels, i32 0)
  call void @expect(ptr addrspace(3) @is_spmd, i32 1)
  call void @__kmpc_aligned_barrier(i1 false)
  ret i32 -1
generic:
  %is_main = call i1 @is_last_wave_leader()
  br i1 %is_main, label %main, label %worker
main:
  call void @reset(i32 0, ptr %kernel, ptr %launch)
  ret i32 -1
worker:
  %has_machine = load i8, ptr %kernel
  %serves = trunc i8 %has_machine to i1
  br i1 %serves, label %serve, label %done
serve:
  call void @barrier()
  ; Load @work as an integer, to keep the call indirect as in the real runtime.
  %address = load i64, ptr addrspace(3) @work
  %work = inttoptr i64 %address to ptr
  %is_over = icmp eq ptr %work, null
  br i1 %is_over, label %done, label %choose
choose:
  %size = load i32, ptr addrspace(3) @team_size
  %most = call i32 @most_threads()
  %is_all = icmp eq i32 %size, 0
  %threads = select i1 %is_all, i32 %most, i32 %size
  %takes_part = icmp ult i32 %me, %threads
  br i1 %takes_part, label %run, label %join
run:
  call void %work(i32 0, i32 %me)
  %has_own = load i32, ptr addrspace(3) @has_own_levels
  %is_shared = icmp eq i32 %has_own, 0
  br i1 %is_shared, label %join, label %forget
forget:
  %all = load ptr, ptr addrspace(3) @own_levels
  %index = zext i32 %me to i64
  %slot = getelementptr ptr, ptr %all, i64 %index
  store ptr null, ptr %slot
  br label %join
join:
  call void @barrier()
  br label %serve
done:
  ret i32 %me
}

define hidden void @__kmpc_target_deinit() #2 {
entry:
  %is_generic = call i1 @is_generic()
  br i1 %is_generic, label %release, label %done
release:
  store ptr null, ptr addrspace(3) @work
  br label %done
done:
  ret void
}

define hidden void @__kmpc_push_num_teams(ptr %loc, i32 %id, i32 %teams, i32 %limit) #0 {
  ret void
}

define hidden void @__kmpc_push_num_threads(ptr %loc, i32 %id, i32 %threads) #0 {
  ret void
}

; openmp-opt's state machine for generic kernels calls the next three functions.
define hidden zeroext i1 @__kmpc_kernel_parallel(ptr %work) #0 {
  %address = load i64, ptr addrspace(3) @work
  %wanted = inttoptr i64 %address to ptr
  store ptr %wanted, ptr %work
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %size = load i32, ptr addrspace(3) @team_size
  %takes_part = icmp ult i32 %me, %size
  ret i1 %takes_part
}

define hidden void @__kmpc_get_shared_variables(ptr %to) #0 {
  %arguments = load ptr, ptr addrspace(3) @shared_arguments
  store ptr %arguments, ptr %to
  ret void
}

define hidden void @__kmpc_kernel_end_parallel() #0 {
  ret void
}

define hidden void @__kmpc_parallel_60(ptr %loc, i32 %id, i32 %if, i32 %threads, i32 %bind, ptr %body, ptr %wrapper, ptr %args, i64 %count, i32 %strict) #0 {
  call void @parallel(i32 %if, i32 %threads, ptr %body, ptr %wrapper, ptr %args, i64 %count)
  ret void
}

define hidden void @__kmpc_parallel_51(ptr %loc, i32 %id, i32 %if, i32 %threads, i32 %bind, ptr %body, ptr %wrapper, ptr %args, i64 %count) #0 {
  call void @parallel(i32 %if, i32 %threads, ptr %body, ptr %wrapper, ptr %args, i64 %count)
  ret void
}

; Calls the body with its arguments. StandIn.cpp defines it.
declare void @__occ_call_region(ptr, ptr, ptr, ptr, i64)

define internal void @call_body(i32 %me, ptr %body, ptr %args, i64 %count) #0 {
  %thread.slot = alloca i32, addrspace(5)
  %zero.slot = alloca i32, addrspace(5)
  %thread = addrspacecast ptr addrspace(5) %thread.slot to ptr
  %zero = addrspacecast ptr addrspace(5) %zero.slot to ptr
  store i32 %me, ptr %thread
  store i32 0, ptr %zero
  call void @__occ_call_region(ptr %body, ptr %thread, ptr %zero, ptr %args, i64 %count)
  ret void
}

define internal void @set_team(i1 %writes, i32 %size, i32 %level) #0 {
entry:
  br i1 %writes, label %write, label %done
write:
  store i32 %size, ptr addrspace(3) @team_size
  store i32 %level, ptr addrspace(3) @active_level
  store i32 %level, ptr addrspace(3) @level
  br label %done
done:
  ret void
}

define internal void @settle(i32 %size, i32 %level) #0 {
  call void @__kmpc_aligned_barrier(i1 true)
  call void @expect(ptr addrspace(3) @team_size, i32 %size)
  call void @expect(ptr addrspace(3) @active_level, i32 %level)
  call void @expect(ptr addrspace(3) @level, i32 %level)
  call void @__kmpc_aligned_barrier(i1 false)
  ret void
}

; The body is called from three places: for a nested region, in SPMD mode, and
; for a team of one in generic mode.
define internal void @parallel(i32 %if, i32 %wanted, ptr %body, ptr %wrapper, ptr %args, i64 %count) #0 {
entry:
  %me = call i32 @llvm.amdgcn.workitem.id.x()
$SINCE_23  %forced = load i32, ptr addrspace(1) @__occ_may_nest
$SINCE_23  %is_off = icmp eq i32 %if, %forced
$BEFORE_23  %is_off = icmp eq i32 %if, 0
  br i1 %is_off, label %nested, label %on$RARELY
on:
  %has_own = load i32, ptr addrspace(3) @has_own_levels
  %is_plain = icmp eq i32 %has_own, 0
  br i1 %is_plain, label %plain, label %nested$MOSTLY
plain:
  %kernel = load ptr, ptr addrspace(3) @kernel
  %field = getelementptr i8, ptr %kernel, i64 1
  %may_nest = load i8, ptr %field
  %is_flat = icmp eq i8 %may_nest, 0
  br i1 %is_flat, label %outermost, label %check
check:
  %level = call i32 @setting(ptr addrspace(3) @level, i32 0)
  %is_outermost = icmp eq i32 %level, 0
  br i1 %is_outermost, label %outermost, label %nested$MOSTLY
nested:
  %mine = call ptr @malloc(i64 32)
  %levels = call ptr @malloc(i64 8192)
  store ptr %levels, ptr addrspace(3) @own_levels
  %slot = getelementptr ptr, ptr %levels, i32 %me
  %before = load ptr, ptr %slot
  store ptr %mine, ptr %slot
  store i32 1, ptr addrspace(3) @has_own_levels
  store i32 2, ptr %mine
  call void @call_body(i32 %me, ptr %body, ptr %args, i64 %count)
  store ptr %before, ptr %slot
  ret void
outermost:
  %most = call i32 @most_threads()
  %threads = call i32 @llvm.umin.i32(i32 %wanted, i32 %most)
  %is_all = icmp eq i32 %wanted, -1
  %size = select i1 %is_all, i32 0, i32 %threads
  %is_generic = call i1 @is_generic()
  br i1 %is_generic, label %generic, label %spmd
spmd:
  %first = icmp eq i32 %me, 0
  call void @__kmpc_aligned_barrier(i1 true)
  call void @set_team(i1 %first, i32 %size, i32 1)
  call void @settle(i32 %size, i32 1)
  %last = sub i32 %size, 1
  %takes_part = icmp ule i32 %me, %last
  br i1 %takes_part, label %run, label %join
run:
  call void @call_body(i32 %me, ptr %body, ptr %args, i64 %count)
  br label %join
join:
  call void @__kmpc_aligned_barrier(i1 true)
  call void @set_team(i1 %first, i32 1, i32 0)
  call void @settle(i32 1, i32 0)
  ret void
generic:
  %is_alone = icmp ult i32 %threads, 2
  br i1 %is_alone, label %alone, label %workers
alone:
  store i32 1, ptr addrspace(3) @level
  call void @call_body(i32 %me, ptr %body, ptr %args, i64 %count)
  store i32 0, ptr addrspace(3) @level
  ret void
workers:
  %space = addrspacecast ptr addrspace(3) @argument_space to ptr
  store ptr %space, ptr addrspace(3) @shared_arguments
  %bytes = shl i64 %count, 3
  call void @llvm.memcpy.p0.p0.i64(ptr %space, ptr %args, i64 %bytes, i1 false)
  store ptr %wrapper, ptr addrspace(3) @work
  call void @set_team(i1 true, i32 %size, i32 1)
  call void @barrier()
  call void @barrier()
  call void @set_team(i1 true, i32 1, i32 0)
  store ptr null, ptr addrspace(3) @work
  ret void
}

; flang takes an array's temporary from the heap.
define weak hidden ptr @malloc(i64 %bytes) nounwind allocsize(0) {
entry:
  %more = add i64 %bytes, 15
  %whole = and i64 %more, -16
  %start = atomicrmw add ptr addrspace(1) @heap_top, i64 %whole syncscope("agent") seq_cst
  %end = add i64 %start, %whole
  %is_full = icmp ugt i64 %end, 1048575
  br i1 %is_full, label %full, label %done
full:
  call void @llvm.trap()
  unreachable
done:
  %place = getelementptr i8, ptr addrspace(1) @heap, i64 %start
  %flat = addrspacecast ptr addrspace(1) %place to ptr
  ret ptr %flat
}

define weak hidden void @free(ptr %place) nounwind {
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

; A barrier that all threads reach together, as "llvm.assume" says. The
; optimizer drops noinline here, because the name starts with __kmpc.
define hidden void @__kmpc_aligned_barrier(i1 %fences) noinline convergent nounwind "llvm.assume"="ompx_aligned_barrier" {
entry:
  br i1 %fences, label %fenced, label %bare
fenced:
  fence syncscope("workgroup") seq_cst
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") seq_cst
  ret void
bare:
  call void @llvm.amdgcn.s.barrier()
  ret void
}

; One wave of a generic kernel is no worker, so the workers wait on a counter.
define hidden void @__kmpc_barrier(ptr %loc, i32 %id) #2 {
entry:
  %is_generic = call i1 @is_generic()
  br i1 %is_generic, label %generic, label %spmd
generic:
  fence syncscope("workgroup") release
  %is_main = call i1 @is_last_wave_leader()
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
  call void @__kmpc_barrier_simple_spmd(ptr %loc, i32 %id)
  ret void
}

define hidden void @__kmpc_barrier_simple_spmd(ptr %loc, i32 %id) convergent nounwind "llvm.assume"="ompx_aligned_barrier" {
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

define internal void @strided_$N(ptr %body, ptr %arg, $T %first, $T %step, $T %count, i8 %once) #0 {
entry:
  %any = icmp ult $T %first, %count
  br i1 %any, label %loop, label %done
loop:
  %i = phi $T [ %first, %entry ], [ %next, %loop ]
  call void %body($T %i, ptr %arg)
  %next = add $T %i, %step
  %is_left = icmp ult $T %next, %count
  %may_loop = icmp eq i8 %once, 0
  %more = and i1 %is_left, %may_loop
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal $T @widen_$N(i32 %value) #0 {
  %long = zext i32 %value to i65
  %result = trunc i65 %long to $T
  ret $T %result
}

; A loop with chunks calls the body from a second place.
define hidden void @__kmpc_distribute_for_static_loop_$N(ptr %loc, ptr %body, ptr %arg, $T %count, $T %threads, $T %team_chunk, $T %thread_chunk, i8 %once) #0 {
entry:
  %team32 = call i32 @omp_get_team_num()
  %teams32 = call i32 @omp_get_num_teams()
  %me32 = call i32 @llvm.amdgcn.workitem.id.x()
  %team = call $T @widen_$N(i32 %team32)
  %teams = call $T @widen_$N(i32 %teams32)
  %me = call $T @widen_$N(i32 %me32)
  %chunks = or $T %team_chunk, %thread_chunk
  %is_even = icmp eq $T %chunks, 0
  br i1 %is_even, label %even, label %chunked
even:
  %base = mul $T %team, %threads
  %first = add $T %base, %me
  %step = mul $T %teams, %threads
  call void @strided_$N(ptr %body, ptr %arg, $T %first, $T %step, $T %count, i8 %once)
  ret void
chunked:
  %chunk_base = mul $T %team, %team_chunk
  %chunk_first = add $T %chunk_base, %me
  %chunk_step = mul $T %teams, %team_chunk
  call void @strided_$N(ptr %body, ptr %arg, $T %chunk_first, $T %chunk_step, $T %count, i8 %once)
  ret void
}

define hidden void @__kmpc_distribute_static_loop_$N(ptr %loc, ptr %body, ptr %arg, $T %count, $T %chunk, i8 %once) #0 {
  %team32 = call i32 @omp_get_team_num()
  %teams32 = call i32 @omp_get_num_teams()
  %team = call $T @widen_$N(i32 %team32)
  %teams = call $T @widen_$N(i32 %teams32)
  call void @strided_$N(ptr %body, ptr %arg, $T %team, $T %teams, $T %count, i8 %once)
  ret void
}

define hidden void @__kmpc_for_static_loop_$N(ptr %loc, ptr %body, ptr %arg, $T %count, $T %threads, $T %chunk, i8 %once) #0 {
  %me32 = call i32 @omp_get_thread_num()
  %me = call $T @widen_$N(i32 %me32)
  call void @strided_$N(ptr %body, ptr %arg, $T %me, $T %threads, $T %count, i8 %once)
  ret void
}

;--- Loops that ask for their bounds, as clang emits them

; Gives part %index of %parts its first chunk. Schedules 34 and 92 have no chunk
; size, and split the range evenly.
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
  %launch = load ptr, ptr addrspace(3) @launch
  %field = getelementptr i8, ptr %launch, i64 8
  %buffer = load ptr, ptr %field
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

; LLVM 23's reduction across teams. The real function does less, so this one
; errs towards more registers.
define hidden i32 @__kmpc_gpu_xteam_reduce_nowait(ptr %loc, ptr %data, ptr %shuffle, ptr %gather, ptr %put, ptr %get, ptr %add_from) #0 {
  %buffer = call ptr @__kmpc_reduction_get_fixed_buffer()
  %result = call i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr %loc, ptr %buffer, i32 1024, i64 8, ptr %data, ptr %shuffle, ptr %gather, ptr %put, ptr %put, ptr %get, ptr %add_from)
  ret i32 %result
}

attributes #0 = { alwaysinline convergent nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { convergent nounwind }

!0 = !{}
!1 = !{!"branch_weights", i32 1, i32 2000}
!2 = !{!"branch_weights", i32 2000, i32 1}
