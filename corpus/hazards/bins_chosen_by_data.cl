// args: -cl-std=CL1.2
kernel void never_cleared(global const uchar *pixels, global uint *totals) {
    local uint bins[256];
    atomic_inc(&bins[pixels[get_global_id(0)]]); // expect: warning uninitialized-local
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&totals[get_local_id(0)], bins[get_local_id(0)]);
}
kernel void cleared_too_late(global const uchar *pixels, global uint *totals) {
    local uint bins[256];
    bins[get_local_id(0)] = 0;
    atomic_inc(&bins[pixels[get_global_id(0)]]); // expect: warning data-race
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&totals[get_local_id(0)], bins[get_local_id(0)]);
}
kernel void counted_plainly(global const uchar *pixels, global uint *totals) {
    local uint bins[256];
    bins[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    bins[pixels[get_global_id(0)]]++; // expect: warning data-race
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&totals[get_local_id(0)], bins[get_local_id(0)]);
}
