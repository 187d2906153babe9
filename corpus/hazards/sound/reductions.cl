// args: -cl-std=CL1.2 --local-size=64 --global-size=256
kernel void tree_sum(global const float *in, global float *out, uint count) {
    local float part[64]; // exact
    uint me = get_local_id(0);
    float sum = 0;
    for (uint i = get_global_id(0); i < count; i += get_global_size(0)) sum += in[i];
    part[me] = sum;
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    for (uint step = 32; step > 0; step /= 2) {
        if (me < step) part[me] += part[me + step];
        barrier(CLK_LOCAL_MEM_FENCE); // needed
    }
    if (me == 0) out[get_group_id(0)] = part[0];
}

static uint scan_group(uint value, local uint *room) {
    uint at = get_local_id(0), size = get_local_size(0);
    room[at] = 0;
    at += size;
    room[at] = value;
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    for (uint reach = 1; reach < size; reach *= 2) {
        uint left = room[at - reach];
        barrier(CLK_LOCAL_MEM_FENCE); // needed
        room[at] += left;
        barrier(CLK_LOCAL_MEM_FENCE); // needed
    }
    return room[at - 1];
}

kernel void scan_blocks(global const uint4 *in, global uint4 *out, int blocks, local uint *room) {
    local uint carried;
    if (get_local_id(0) == 0) carried = 0;
    for (int block = 0; block < blocks; block++) {
        size_t at = (get_group_id(0) * blocks + block) * get_local_size(0) + get_local_id(0);
        uint4 four = in[at];
        uint total = four.x + four.y + four.z + four.w;
        uint before = scan_group(total, room) + carried;
        out[at] = four + before;
        barrier(CLK_LOCAL_MEM_FENCE); // needed
        if (get_local_id(0) == get_local_size(0) - 1) carried = before + total;
    }
}

kernel void sparse_rows(global const int *starts, global const float *values, global float *out) {
    local float part[64]; // exact
    int me = get_local_id(0), row = get_group_id(0);
    int start = starts[row], end = starts[row + 1];
    if (end - start < 2) {
        if (me == 0) out[row] = values[start];
        return;
    }
    part[me] = 0;
    for (int at = start + me; at < end; at += 64) part[me] += values[at];
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    if (me == 0) {
        float sum = 0;
        for (int i = 0; i < 64; i++) sum += part[i];
        out[row] = sum;
    }
}

kernel void last_group_adds(global const float *in, volatile global float *parts, global int *done) {
    local int is_last;
    if (get_local_id(0) == 0) {
        parts[get_group_id(0) + 1] = in[get_global_id(0)];
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        is_last = atomic_inc(done) == (int)in[0];
    }
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    if (is_last && get_local_id(0) == 0)
        for (uint i = 1; i <= get_num_groups(0); i++) parts[0] += parts[i];
}

kernel void sort_pairs(global uint *keys) {
    local uint held[128]; // exact
    uint me = get_local_id(0);
    keys += get_group_id(0) * 128;
    held[me] = keys[me];
    held[me + 64] = keys[me + 64];
    for (uint size = 2; size <= 128; size *= 2) {
        for (uint gap = size / 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE); // needed
            uint at = 2 * me - (me & (gap - 1));
            uint low = held[at], high = held[at + gap];
            if ((low > high) == ((me & size / 2) == 0)) {
                held[at] = high;
                held[at + gap] = low;
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    keys[me] = held[me];
    keys[me + 64] = held[me + 64];
}
