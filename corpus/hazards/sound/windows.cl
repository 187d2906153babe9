// args: -cl-std=CL1.2 --local-size=32 --global-size=128
kernel void box_blur(global const float *in, global float *out, int radius, local float *window) {
    int me = get_local_id(0), size = get_local_size(0), first = get_group_id(0) * size;
    window[radius + me] = in[first + me];
    for (int round = 0; round <= radius / size; round++) {
        int reach = round * size + me + 1;
        if (reach > radius) continue;
        window[radius - reach] = in[max(first - reach, 0)];
        window[radius + size - 1 + reach] = in[first + size - 1 + reach];
    }
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    float sum = 0;
    for (int i = -radius; i <= radius; i++) sum += window[radius + me + i];
    out[first + me] = sum;
}

kernel void columns_of_any_pitch(global float *out, int pitch, local float *room) {
    for (int row = 0; row < pitch; row++) room[row * pitch + get_local_id(0)] = get_global_id(0);
    float sum = 0;
    for (int row = 0; row < pitch; row++) sum += room[row * pitch + get_local_id(0)];
    out[get_global_id(0)] = sum;
}

kernel void align(global const int *scores, global int *out, int penalty) {
    local int best[33 * 33]; // exact
    int me = get_local_id(0);
    scores += get_group_id(0) * 33 * 33;
    if (me == 0) best[0] = scores[0];
    best[me + 1] = scores[me + 1];
    best[(me + 1) * 33] = scores[(me + 1) * 33];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int diagonal = 0; diagonal < 63; diagonal++) {
        int row = diagonal - me + 1, at = row * 33 + me + 1;
        if (row >= 1 && row <= 32)
            best[at] = max(best[at - 34] + scores[at], max(best[at - 1], best[at - 33]) - penalty);
        barrier(CLK_LOCAL_MEM_FENCE); // needed
    }
    out[get_global_id(0)] = best[32 * 33 + me + 1];
}

kernel void factor(global float *matrix, int pitch, int corner) {
    local float block[32][32]; // exact
    int me = get_local_id(0);
    matrix += (corner + 32 * get_group_id(0)) * pitch + corner;
    for (int row = 0; row < 32; row++) block[row][me] = matrix[row * pitch + me];
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    for (int i = 0; i < 31; i++) {
        if (me > i) {
            for (int j = 0; j < i; j++) block[me][i] -= block[me][j] * block[j][i];
            block[me][i] /= block[i][i];
        }
        barrier(CLK_LOCAL_MEM_FENCE); // needed
        if (me > i)
            for (int j = 0; j <= i; j++) block[i + 1][me] -= block[i + 1][j] * block[j][me];
        barrier(CLK_LOCAL_MEM_FENCE); // needed
    }
    for (int row = 1; row < 32; row++) matrix[row * pitch + me] = block[row][me];
}

kernel void refill_now_and_then(global const float *angles, global float *out, int count) {
    local float held[32]; // exact
    float sum = 0;
    for (int i = 0; i < count; i++) {
        if (i % 32 == 0) {
            barrier(CLK_LOCAL_MEM_FENCE);
            held[get_local_id(0)] = angles[i + get_local_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE); // needed
        }
        sum += held[i % 32];
    }
    out[get_global_id(0)] = sum;
}

kernel void staged(global const float *in, global float *out) {
    local float held[32]; // exact
    event_t arrival = async_work_group_copy(held, in + 32 * get_group_id(0), 32, 0);
    wait_group_events(1, &arrival); // needed
    out[get_global_id(0)] = held[31 - get_local_id(0)];
}

kernel void butterflies(global float2 *signal, local float *room) {
    float2 own[8]; // exact
    int me = get_local_id(0), high = me >> 3, low = me & 7;
    signal += get_group_id(0) * 256 + me;
    for (int i = 0; i < 8; i++) own[i] = signal[32 * i];
    for (int i = 0; i < 8; i++) room[high * 8 + low + 34 * i] = own[i].x;
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    for (int i = 0; i < 8; i++) own[i].x = room[low * 34 + high + 4 * i];
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    for (int i = 0; i < 8; i++) room[high * 8 + low + 34 * i] = own[i].y;
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    for (int i = 0; i < 8; i++) signal[32 * i] = (float2)(own[i].x, room[low * 34 + high + 4 * i]);
}
