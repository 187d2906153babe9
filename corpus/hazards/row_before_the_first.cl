// args: -cl-std=CL1.2
kernel void unguarded(global const float *in, global float *out, int width) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * width + x] = in[(y - 1) * width + x]; // expect: warning out-of-bounds
}
kernel void guarded_at_the_far_edge(global const float *in, write_only image2d_t out, int width) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width) write_imagef(out, (int2)(x, y), in[(y - 1) * width + x]); // expect: warning out-of-bounds
}
kernel void guarded(global const float *in, global float *out, int width) {
    int x = get_global_id(0), y = get_global_id(1);
    if (y > 0) out[y * width + x] = in[(y - 1) * width + x];
}
// The host passes 0, or launches from `first` on.
kernel void from_an_offset(global const float *in, global float *out, int first) {
    out[get_global_id(0)] = in[get_global_id(0) - first];
}
