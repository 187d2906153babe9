// args: -cl-std=CL2.0
kernel void rows_in_bytes(global uchar *out, int step, int offset, int rows, int columns) {
    int x = get_global_id(0), first = get_global_id(1) * 4;
    if (x >= columns) return;
    int at = mad24(first, step, mad24(x, 16, offset));
    for (int y = first; y < min(rows, first + 4); y++, at += step) *(global float4 *)(out + at) *= 2;
}

kernel void sum_by_sub_groups(global float *values, global float *sums, local float *parts) {
    float sum = sub_group_reduce_add(values[get_global_id(0)]);
    if (get_sub_group_local_id() == 0) parts[get_sub_group_id()] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) != 0) return;
    for (uint i = 1; i < get_num_sub_groups(); i++) sum += parts[i];
    sums[get_group_id(0)] = sum;
}

kernel void single_task(global int *values, int count) {
    for (int i = 1; i < count; i++) values[i] += values[i - 1];
}

kernel void raise_a_flag(global char *is_due, global char *is_any_due) {
    if (is_due[get_global_id(0)]) *is_any_due = 1;
}

kernel void exchange_with_partner(global uint *keys, uint gap, uint run) {
    uint me = get_global_id(0), partner = me ^ gap;
    if (partner <= me) return;
    uint low = keys[me], high = keys[partner];
    if ((low > high) == !(me & run)) {
        keys[me] = high;
        keys[partner] = low;
    }
}

kernel void red_and_black(global float *grid, int width, int colour) {
    int x = get_global_id(0) + 1, y = get_global_id(1) + 1, at = y * width + x;
    if (((x + y) & 1) == colour) grid[at] = grid[at - 1] + grid[at + 1] + grid[at - width];
}

kernel void transpose_in_place(global float *matrix, int side) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= y) return;
    float held = matrix[y * side + x];
    matrix[y * side + x] = matrix[x * side + y];
    matrix[x * side + y] = held;
}

kernel void under_a_lock(volatile global int *lock, global int *total) {
    for (bool is_done = false; !is_done;) {
        if (atomic_cmpxchg(lock, 0, 1) == 0) {
            *total += 1;
            atomic_xchg(lock, 0);
            is_done = true;
        }
    }
}

kernel void walk_a_tree(global const int *children, global int *sizes) {
    int stack[32], depth = 0, size = 0;
    for (stack[depth++] = 0; depth > 0; size++) {
        int node = stack[--depth];
        if (children[2 * node] == 0) continue;
        stack[depth++] = children[2 * node];
        stack[depth++] = children[2 * node + 1];
    }
    sizes[get_global_id(0)] = size;
}

kernel void take_jobs(global int *next, global float *values, int count) {
    local int job;
    for (;;) {
        if (get_local_id(0) == 0) job = atomic_inc(next);
        barrier(CLK_LOCAL_MEM_FENCE); // needed
        int own = job;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (own >= count) break;
        values[own * get_local_size(0) + get_local_id(0)] *= 2;
    }
}

kernel void chosen_by_the_host(global const int *chosen, global float *total) {
    if (*chosen == get_global_id(0)) *total += 1;
}
