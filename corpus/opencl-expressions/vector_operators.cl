// args: -cl-std=CL1.2 -Wno-unused-value -Wno-unused-comparison -Wno-tautological-compare
void operators(float4 f, float2 pair, int4 i, uint4 u, char4 c, long4 l, int n, uint m, double d, global int *p) {
    f * 2, n + f, i % n, u + n, c + (char)1, c << n, i >> c, ~i, -f, i++, f += n;
    i = f < f, i = !f, i = f && f, c = c == c, i = u > 0, f = i ? f : 0, f = i ? 1.0f : 2, f = n ? f : 1;
    f + i; // expect: error
    i + u; // expect: error
    f + pair; // expect: error
    f * d; // expect: error
    f * 2.0; // expect: error
    i * 1.0f; // expect: error
    i + m; // expect: error
    c + 1; // expect: error
    i + p; // expect: error
    f % f; // expect: error
    f & f; // expect: error
    ~f; // expect: error
    f++; // expect: error
    f << 1; // expect: error
    n << i; // expect: error
    i << i.xy; // expect: error
    n += i; // expect: error
    u = u == u; // expect: error
    f ? i : i; // expect: error
    l ? f : f; // expect: error
    i ? pair : pair; // expect: error
    c ? 1 : 2; // expect: error
    i ? p : p; // expect: error
    d ? 1 : 2; // expect: error
    if (i) {} // expect: error
    vec_step(f) + vec_step(int) + vec_step(float3);
    vec_step(int[2]); // expect: error
    vec_step(p); // expect: error
    sizeof(void); // expect: error
}
