// args: -std=gnu17 -Wno-unused-value -Wno-unused-comparison -Wno-tautological-compare
typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef char chars __attribute__((vector_size(8)));
typedef short shorts __attribute__((vector_size(8)));
typedef float float4 __attribute__((ext_vector_type(4)));
typedef int int4 __attribute__((ext_vector_type(4)));
void operators(ints i, floats f, chars c, shorts s, int n, long l, double d, int *p) {
    i + i, i + n, 2 * f, f * 0.5, c + 1, i + f, i < i, ~i, -f, i << n, n << i, i[0] = 1, i = f;
    i + c; // expect: error
    i + l; // expect: error
    c + 300; // expect: error
    f + d; // expect: error
    f * 0.1; // expect: error
    f + n; // expect: error
    i + p; // expect: error
    f % f; // expect: error
    ~f; // expect: error
    !i; // expect: error
    i && i; // expect: error
    i++; // expect: error
    i << s; // expect: error
    i << c; // expect: error
    i = n; // expect: error
    n = i; // expect: error
    &i[0]; // expect: error
    i ? i : i; // expect: error
    (floats)i, (long)c, (chars)l;
    (chars)i; // expect: error
    (int)c; // expect: error
    (double)c; // expect: error
    (chars)d; // expect: error
    __builtin_convertvector(i, floats);
    __builtin_convertvector(c, floats); // expect: error
    __builtin_convertvector(n, floats); // expect: error
}
void extended(float4 f, int4 i, floats gnu, double d) {
    f = d, f = gnu, f + d, f.xy = f.zw, i ? f : f, !f, f && f, (int4)f, f.xxxxx;
    i = f; // expect: error
    i + d; // expect: error
    f.xx = 1; // expect: error
    gnu.x; // expect: error
}
typedef _Bool mask __attribute__((ext_vector_type(4)));
void masks(mask m) {
    m & m, ~m, !m, m == m, m[0];
    m + m; // expect: error
    m && m; // expect: error
    m.x; // expect: error
}
