// args: -std=gnu17 -Wno-unused-value -Wno-unused-comparison
typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef char chars __attribute__((vector_size(8)));
typedef short shorts __attribute__((vector_size(8)));
typedef float float4 __attribute__((ext_vector_type(4)));
typedef int int4 __attribute__((ext_vector_type(4)));
void operators(ints i, floats f, chars c, shorts s, int n, long l, double d, int *p) {
    i + i, i + n, 2 * f, f * 0.5, c + 1, i + f, i < i, ~i, -f, i << n, n << i, i[0] = 1, i = f;
    i + c;
    i + l;
    c + 300;
    f + d;
    f * 0.1;
    f + n;
    i + p;
    f % f;
    ~f;
    !i;
    i && i;
    i++;
    i << s;
    i << c;
    i = n;
    n = i;
    &i[0];
    i ? i : i;
    (floats)i, (long)c, (chars)l;
    (chars)i;
    (int)c;
    (double)c;
    (chars)d;
    __builtin_convertvector(i, floats);
    __builtin_convertvector(c, floats);
    __builtin_convertvector(n, floats);
}
void extended(float4 f, int4 i, floats gnu, double d) {
    f = d, f = gnu, f + d, f.xy = f.zw, i ? f : f, !f, f && f, (int4)f, f.xxxxx;
    i = f;
    i + d;
    f.xx = 1;
    gnu.x;
}
