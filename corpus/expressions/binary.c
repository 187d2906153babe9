// args: -std=gnu17 -Wno-unused-value -Wno-unused-comparison -Wno-tautological-compare
struct pair { int a, b; };
struct opaque;
void nothing(void);
void arithmetic(int n, float f, int *p, const int *q, char *c, void *v, struct opaque *o, struct pair s) {
    n * f, p + n, n + p, p - n, p - q, v + 1, v - v, nothing + 1, p && f, n << 1l;
    p * 2; // expect: error
    f % 2; // expect: error
    p + p; // expect: error
    p + f; // expect: error
    n - p; // expect: error
    p - c; // expect: error
    o + 1; // expect: error
    o - o; // expect: error
    f << 1; // expect: error
    n >> f; // expect: error
    f & 1; // expect: error
    p | 1; // expect: error
    s + s; // expect: error
    s && 1; // expect: error
    nothing() + 1; // expect: error
    n, *o; // expect: error
}
void comparisons(int n, float f, int *p, const int *q, char *c, void *v, struct pair s, _Complex float z) {
    p == q, p < q, p == v, p == 0, p > 0, 0 != p, z == f, v == nothing, p == (void *)0;
    p == c; // expect: warning compare-distinct-pointer-types
    p < v; // expect: warning compare-distinct-pointer-types
    p == n; // expect: warning pointer-integer-compare
    p < n; // expect: warning pointer-integer-ordered-compare
    p == f; // expect: error
    s == s; // expect: error
    z < z; // expect: error
    nothing < nothing; // expect: warning ordered-compare-function-pointers
}
void conditionals(int n, float f, int *p, char *c, void *v, struct pair s) {
    f ? s : s, p ? p : 0, n ? v : p, n ? nothing() : nothing(), n ? 1 : nothing(), p ?: 0;
    s ? 1 : 2; // expect: error
    n ? s : 1; // expect: error
    n ? p : f; // expect: error
    n ? p : c; // expect: warning pointer-type-mismatch
    n ? p : n; // expect: warning conditional-type-mismatch
    n ? v : nothing; // expect: warning pointer-type-mismatch
    (n ? n : n) = 1; // expect: error
    if (s) {} // expect: error
    while (nothing()) {} // expect: error
}
void incomplete_branches(int n, struct opaque *o) {
    n ? *o : *o; // expect: error
}
