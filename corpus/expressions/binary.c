// args: -std=gnu17 -Wno-unused-value -Wno-unused-comparison
struct pair { int a, b; };
struct opaque;
void nothing(void);
void arithmetic(int n, float f, int *p, const int *q, char *c, void *v, struct opaque *o, struct pair s) {
    n * f, p + n, n + p, p - n, p - q, v + 1, v - v, nothing + 1, p && f, n << 1l;
    p * 2;
    f % 2;
    p + p;
    p + f;
    n - p;
    p - c;
    o + 1;
    o - o;
    f << 1;
    n >> f;
    f & 1;
    p | 1;
    s + s;
    s && 1;
    nothing() + 1;
    n, *o;
}
void comparisons(int n, float f, int *p, const int *q, char *c, void *v, struct pair s, _Complex float z) {
    p == q, p < q, p == v, p == 0, p > 0, 0 != p, z == f, v == nothing, p == (void *)0;
    p == c;
    p < v;
    p == n;
    p < n;
    p == f;
    s == s;
    z < z;
    nothing < nothing;
}
void conditionals(int n, float f, int *p, char *c, void *v, struct pair s) {
    f ? s : s, p ? p : 0, n ? v : p, n ? nothing() : nothing(), n ? 1 : nothing(), p ?: 0;
    s ? 1 : 2;
    n ? s : 1;
    n ? p : f;
    n ? p : c;
    n ? p : n;
    n ? v : nothing;
    (n ? n : n) = 1;
    if (s) {}
    while (nothing()) {}
}
