kernel void reverse(global float *samples) {
    local float tile[64];
    size_t me = get_local_id(0);
    tile[me] = samples[get_global_id(0)];
    samples[get_global_id(0)] = tile[63 - me];
}
