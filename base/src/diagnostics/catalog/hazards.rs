//! Warnings about faults that show when a work-group runs.

rows! {
    "data-race" On ""
        "Two work-items use one address in `local` or `global` memory, one of them stores, and nothing orders them."
        ["-xcl"] "kernel void k(global float *p) {\n    local float tile[64];\n    size_t me = get_local_id(0);\n    tile[me] = p[get_global_id(0)];\n    p[get_global_id(0)] = tile[63 - me];\n}";
    "barrier-fence" On ""
        "A barrier stands between a store and another work-item's use of it, but its flags leave out that memory."
        ["-xcl"] "kernel void k(global float *p) {\n    local float tile[64];\n    size_t me = get_local_id(0);\n    tile[me] = p[get_global_id(0)];\n    barrier(CLK_GLOBAL_MEM_FENCE);\n    p[get_global_id(0)] = tile[63 - me];\n}";
    "out-of-bounds" On ""
        "A work-item's access lies outside a `private`, `local` or `constant` array, or before the start of a buffer."
        ["-xcl"] "kernel void k(global const int *in, global int *out) {\n    int id = get_global_id(0);\n    out[id] = in[id] - in[id - 1];\n}";
    "uninitialized-local" On ""
        "A work-item reads `local` memory that no store can have reached."
        ["-xcl"] "kernel void k(global const int *in) {\n    local int sums[64];\n    sums[get_local_id(0)] += in[get_global_id(0)];\n}";
    "uninitialized-element" On ""
        "A work-item reads an element of a private array that no store can have reached."
        ["-xcl"] "kernel void k(global int *out) {\n    int parts[4];\n    for (int i = 0; i < 3; i++) parts[i] = i;\n    out[get_global_id(0)] = parts[3];\n}";
    "unwaited-copy" On ""
        "The memory of an asynchronous copy is used before `wait_group_events`, or nothing waits for the copy."
        ["-xcl"] "kernel void k(global const float *in, global float *out) {\n    local float tile[64];\n    async_work_group_copy(tile, in, 64, 0);\n    out[get_global_id(0)] = tile[get_local_id(0)];\n}";
    "misaligned-cast" On ""
        "A pointer to a vector is used at an address that isn't aligned for it, or in an object that is aligned only for a scalar."
        ["-xcl"] "kernel void k(global float4 *out) {\n    float parts[4] = {1, 2, 3, 4};\n    out[get_global_id(0)] = *(float4 *)parts;\n}";
    "builtin-argument" On ""
        "A constant argument of a builtin can't be meant, or makes its result undefined."
        ["-xcl"] "kernel void k(global int *out) { out[get_global_id(0)] = get_global_id(3); }";
    "analysis-limit" Off ""
        "A kernel is checked for races and overruns only in part."
        ["-xcl"] "void elsewhere(global int *p);\nkernel void k(global int *p) { elsewhere(p); }";
}
