// args: -cl-std=CL1.2 --local-size=64 --global-size=512
kernel void whole_groups(global int *out, int width) {
    __builtin_assume(width == 512);
    if (get_global_id(0) >= width || get_global_id(0) >= 128) return;
    if (get_local_id(0) < 64) barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void part_of_a_group(global int *out) {
    if (get_global_id(0) >= 100) return;
    barrier(CLK_LOCAL_MEM_FENCE); // expect: warning divergent-barrier
}
__attribute__((reqd_work_group_size(128, 1, 1)))
kernel void attribute_wins(global int *out) {
    if (get_local_id(0) < 64) barrier(CLK_LOCAL_MEM_FENCE); // expect: warning divergent-barrier
}
