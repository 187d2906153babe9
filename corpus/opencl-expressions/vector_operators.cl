// args: -cl-std=CL1.2 -Wno-unused-value -Wno-unused-comparison
void operators(float4 f, float2 pair, int4 i, uint4 u, char4 c, long4 l, int n, uint m, double d, global int *p) {
    f * 2, n + f, i % n, u + n, c + (char)1, c << n, i >> c, ~i, -f, i++, f += n;
    i = f < f, i = !f, i = f && f, c = c == c, i = u > 0, f = i ? f : 0, f = i ? 1.0f : 2, f = n ? f : 1;
    f + i;
    i + u;
    f + pair;
    f * d;
    f * 2.0;
    i * 1.0f;
    i + m;
    c + 1;
    i + p;
    f % f;
    f & f;
    ~f;
    f++;
    f << 1;
    n << i;
    i << i.xy;
    n += i;
    u = u == u;
    f ? i : i;
    l ? f : f;
    i ? pair : pair;
    c ? 1 : 2;
    i ? p : p;
    d ? 1 : 2;
    if (i) {}
    vec_step(f) + vec_step(int) + vec_step(float3);
    vec_step(int[2]);
    sizeof(void);
}
