// args: -cl-std=CL1.2 -Wuninitialized -Wconditional-uninitialized
// One work-item may set a `local` variable for all, if a barrier follows.
kernel void shared(global int *out) {
    local int first;
    if (get_local_id(0) == 0) first = out[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0) + 1] = first;
}
kernel void lanes(global float4 *out) {
    float4 set, unset;
    set.x = 0;
    out[get_global_id(0)] = set + unset; // expect: warning uninitialized
}
