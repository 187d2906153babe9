// args: -std=gnu17
struct fixed { const int a; };
struct outer { struct fixed inner[2]; };
struct pair { int a, b; };
struct other { int a, b; };
struct opaque;
enum { CONSTANT };
void function(void);
void targets(const int c, const int *p, struct fixed f, struct outer o, const struct pair *s, struct opaque *x) {
    int array[2];
    c = 1; // expect: error
    *p = 1; // expect: error
    p[1] += 1; // expect: error
    f.a = 1; // expect: error
    f = f; // expect: error
    o = o;
    s->a = 1; // expect: error
    array = array; // expect: error
    *x = *x; // expect: error
    1 = c; // expect: error
    CONSTANT = 1; // expect: error
    function = 0; // expect: error
    "text"[0] = 'n';
}
void values(int n, _Bool b, float f, int *p, const int *q, unsigned *u, char *c, void *v, int **pp, const int **qq) {
    struct pair s;
    struct other t;
    void (*callback)(void) = function;
    int (*wrong)(int);
    n = f, b = p, q = p, v = p, p = v, p = 0, p = (void *)0, p = 1 - 1, v = callback; // expect: warning non-literal-null-conversion
    p = q; // expect: warning incompatible-pointer-types-discards-qualifiers
    v = q; // expect: warning incompatible-pointer-types-discards-qualifiers
    p = u; // expect: warning pointer-sign
    p = c; // expect: error
    qq = pp; // expect: warning incompatible-pointer-types-discards-qualifiers
    p = n; // expect: error
    n = p; // expect: error
    f = p; // expect: error
    p = f; // expect: error
    s = t; // expect: error
    s = 0; // expect: error
    n = function(); // expect: error
    wrong = callback; // expect: error
    p += n, n *= f, b += p;
    n += p; // expect: error
    p -= p; // expect: error
    p *= 2; // expect: error
    f %= 2; // expect: error
    s += s; // expect: error
}
typedef union { int *number; char *text; } either __attribute__((transparent_union));
void take(either);
void transparent(int *p, char *c, void *v, float *f) {
    take(p), take(c), take(v), take(0);
    take(f); // expect: error
}
char *result(const char *text, int n) {
    if (n) return n; // expect: error
    return text; // expect: warning incompatible-pointer-types-discards-qualifiers
}
