// args: -cl-std=CL1.2 --local-size=64 --global-size=256
kernel void histogram(global const uchar *pixels, global uint *totals, int count) {
    local uint bins[256]; // exact
    for (int bin = get_local_id(0); bin < 256; bin += get_local_size(0)) bins[bin] = 0; // needed
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    for (int i = get_global_id(0); i < count; i += get_global_size(0)) atomic_inc(&bins[pixels[i]]);
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    for (int bin = get_local_id(0); bin < 256; bin += get_local_size(0))
        atomic_add(&totals[bin], bins[bin]);
}

kernel void look_up(global const float *curve, global float *image, float gain) {
    local float table[64]; // exact
    table[get_local_id(0)] = curve[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    image[get_global_id(0)] = table[clamp((int)(image[get_global_id(0)] * gain), 0, 63)];
}

// Each work-item counts in its own row, and data chooses only in the second half of `both`.
kernel void kept_apart(global const uchar *pixels, global uint *out) {
    local uint rows[64 * 4], both[128];
    uint me = get_local_id(0), pixel = pixels[get_global_id(0)];
    for (int i = 0; i < 4; i++) rows[4 * me + i] = 0;
    rows[4 * me + pixel % 4]++;
    both[64 + me] = rows[4 * me];
    barrier(CLK_LOCAL_MEM_FENCE);
    both[me] = pixel;
    out[get_global_id(0)] = both[64 + pixel % 64];
}

kernel void permute(global const uint *places, global float *values) {
    local float moved[64];
    moved[places[get_global_id(0)]] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    values[get_global_id(0)] = moved[get_local_id(0)];
}

kernel void keep_bright(global const float *in, global int *kept, global int *total, float scale) {
    local int count, start;
    int me = get_local_id(0), slot = -1;
    if (me == 0) count = 0; // needed
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    if (in[get_global_id(0)] > scale * me) slot = atomic_inc(&count);
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    if (me == 0) start = atomic_add(total, count);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (slot >= 0) kept[start + slot] = get_global_id(0);
}

typedef struct { int first, count, neighbours; } Box;

kernel void attract(global const Box *boxes, global const float4 *bodies, global float4 *forces) {
    local float4 near[64];
    int me = get_local_id(0), own = get_group_id(0);
    float4 force = 0;
    for (int round = 0; round < boxes[own].neighbours; round++) {
        Box box = boxes[own + round];
        if (me < box.count) near[me] = bodies[box.first + me];
        barrier(CLK_LOCAL_MEM_FENCE); // needed
        for (int other = 0; other < box.count; other++) force += near[other];
        barrier(CLK_LOCAL_MEM_FENCE); // needed
    }
    forces[get_global_id(0)] = force;
}

kernel void smooth_runs(global const int *lengths, global float *values) {
    int me = get_local_id(0);
    for (int round = 0; round < lengths[get_group_id(0)]; round++) {
        float weights[4]; // exact
        for (int i = 0; i < 4; i++) weights[i] = values[get_global_id(0)] * i;
        values[get_global_id(0)] = weights[me % 4];
    }
}

// The data ends these loops before the arrays do.
kernel void short_lists(global const int *items, global int *out) {
    int held[4], sum = 0;
    for (int i = 0; i < 100; i++) {
        if (items[i] == 0) break;
        held[i] = items[i];
        sum += held[i];
    }
    for (int i = 0; i < 100; i++)
        if (i < items[get_group_id(0)]) held[i] = 0;
    out[get_global_id(0)] = sum;
}
