// args: -cl-std=CL1.2 --local-size=16,16 --global-size=64,64
kernel void multiply(global const float *a, global const float *b, global float *c, int inner, int width) {
    local float left[16][16]; // exact
    local float right[16][16]; // exact
    int x = get_local_id(0), y = get_local_id(1);
    float sum = 0;
    for (int start = 0; start < inner; start += 16) {
        left[y][x] = a[get_global_id(1) * inner + start + x];
        right[y][x] = b[(start + y) * width + get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE); // needed
        for (int k = 0; k < 16; k++) sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE); // needed
    }
    c[get_global_id(1) * width + get_global_id(0)] = sum;
}

kernel void multiply_any_tile(global const float *a, global float *c, int side, local float *tile) {
    int x = get_local_id(0), y = get_local_id(1);
    size_t at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    tile[y * side + x] = a[at];
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    float sum = 0;
    for (int k = 0; k < side; k++) sum += tile[y * side + k] * tile[k * side + x];
    c[at] = sum;
}

kernel void spread_heat(global const float *in, global float *out, int steps, int columns, int rows, int border) {
    local float now[16][16]; // exact
    local float next[16][16];
    int x = get_local_id(0), y = get_local_id(1), kept = 16 - 2 * steps;
    int column = kept * get_group_id(0) - border + x, row = kept * get_group_id(1) - border + y;
    bool is_inside = column >= 0 && column < columns && row >= 0 && row < rows, is_done = false;
    if (is_inside) now[y][x] = in[row * columns + column];
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    for (int step = 0; step < steps; step++) {
        is_done = is_inside && x > step && x < 15 - step && y > step && y < 15 - step;
        if (is_done) next[y][x] = now[y - 1][x] + now[y + 1][x] + now[y][x - 1] + now[y][x + 1];
        barrier(CLK_LOCAL_MEM_FENCE); // needed
        if (step == steps - 1) break;
        if (is_done) now[y][x] = next[y][x];
        barrier(CLK_LOCAL_MEM_FENCE); // needed
    }
    if (is_done) out[row * columns + column] = next[y][x];
}

kernel void transpose(read_only image2d_t in, write_only image2d_t out) {
    local float4 tile[16 * 17 - 1]; // exact
    int2 own = (int2)(get_local_id(0), get_local_id(1));
    int2 corner = (int2)(get_group_id(0), get_group_id(1)) * 16;
    tile[mad24(own.y, 17, own.x)] = read_imagef(in, corner + own);
    barrier(CLK_LOCAL_MEM_FENCE); // needed
    write_imagef(out, corner.yx + own, tile[mad24(own.x, 17, own.y)]);
}

// The rows of a mosaic take turns, by two bits each of `pattern`.
kernel void fill_mosaic(global float *plane, int width, uint pattern) {
    int row = get_global_id(1) + 1;
    int at = row * width + 2 * get_global_id(0) + (pattern >> 2 * (row % 2) & 1);
    plane[at] = plane[at - width] + plane[at + width];
}
