// args: -cl-std=CL1.2
// An edit is offered only where it keeps the value; the pinned file shows which.
kernel void sums(global float *f, global float4 *v, global int4 *w, global short4 *s, int n, uint u, local float *l) {
    f[0] = abs(f[1]); // expect: error
    v[0] = abs(v[1]); // expect: error
    f[1] = abs_diff(f[2], f[3]); // expect: error
    f[2] = max(f[3], 0); // expect: error
    f[3] = max(f[4], n); // expect: error
    f[4] = max(n, u); // expect: error
    f[5] = max(u, 1); // expect: error
    f[6] = max(u, -1); // expect: error
    f[7] = sqrt(2); // expect: error
    f[8] = sqrt(n); // expect: error
    f[9] = fabs(n); // expect: error
    f[10] = max(f[0], 0.5); // expect: error
    f[11] = max(f[0], 0.1); // expect: error
    f[12] = popcount(f[0]); // expect: error
    f[13] = atomic_max(l, 1.0f); // expect: error
    v[1] = fmax(v[0], s[0]); // expect: error
    v[2] = fmax(v[0], w[0]); // expect: error
    w[1] = mul24(w[0], v[0]); // expect: error
}
kernel void pixels(read_only image2d_t in, write_only image2d_t out, sampler_t how, int x, int y, float u, float t) {
    float4 pixel = read_imagef(in, how, u, t + 0.5f); // expect: error
    write_imagef(out, x, y, pixel); // expect: error
    pixel = read_imagef(out, how, (int2)(x, y)); // expect: error
}
