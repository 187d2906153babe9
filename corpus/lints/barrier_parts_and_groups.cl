// args: -cl-std=CL2.0 --target=spir64
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define MEET sub_group_barrier(CLK_LOCAL_MEM_FENCE)

kernel void lanes(int n) {
    int2 place = (int2)(get_local_id(0), get_group_id(0));
    if (place.y) SYNC;
    if (convert_float2(place * 2).y > n) SYNC;
    if (place.x) SYNC; // expect: warning divergent-barrier
    int4 wide = (int4)(place.yx, 0, n);
    if (wide.x + wide.hi.y) SYNC;
    if (wide.lo.y) SYNC; // expect: warning divergent-barrier
    if (any(wide)) SYNC; // expect: warning divergent-barrier
    wide.y = n;
    if (any(wide)) SYNC;
}
kernel void members(int n) {
    struct { int mine, ours; } pair = { get_local_id(0), n };
    if (pair.ours) SYNC;
    if (pair.mine) SYNC; // expect: warning divergent-barrier
    union { int whole; float real; } both;
    both.whole = get_local_id(0);
    if (both.real > 0) SYNC; // expect: warning divergent-barrier
}
kernel void sub_groups(int n) {
    int mine = get_local_id(0);
    if (get_sub_group_id() == 0) MEET;
    if (get_sub_group_id() == 0) SYNC; // expect: warning divergent-barrier
    if (sub_group_any(mine)) MEET;
    if (sub_group_any(mine)) SYNC; // expect: warning divergent-barrier
    if (mine / 32 == 1 || mine / get_sub_group_size() < n) MEET;
    if (get_sub_group_local_id() == 0) MEET; // expect: warning divergent-barrier
    if (mine < n) n = sub_group_reduce_add(n); // expect: warning divergent-barrier
}
kernel void arguments(global int *in, local int *tile) {
    event_t copy = async_work_group_copy(tile, in + get_group_id(0), 1, 0);
    wait_group_events(1, &copy);
    copy = async_work_group_copy(tile, in + get_global_id(0), 1, 0); // expect: warning divergent-barrier
    wait_group_events(1, &copy);
    int mine = work_group_broadcast((int)get_local_id(0), 0);
    mine = work_group_broadcast(mine, get_local_id(0)); // expect: warning divergent-barrier
}
kernel void endless(global int *flags) {
    for (;;) {
        SYNC;
        if (get_local_id(0)) continue;
        if (flags[0]) SYNC; // expect: warning divergent-barrier
    }
}
kernel void impossible(void) {
    if (get_local_id(0) > 63) __builtin_unreachable();
    SYNC;
}
