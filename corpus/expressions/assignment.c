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
    c = 1;
    *p = 1;
    p[1] += 1;
    f.a = 1;
    f = f;
    o = o;
    s->a = 1;
    array = array;
    *x = *x;
    1 = c;
    CONSTANT = 1;
    function = 0;
    "text"[0] = 'n';
}
void values(int n, _Bool b, float f, int *p, const int *q, unsigned *u, char *c, void *v, int **pp, const int **qq) {
    struct pair s;
    struct other t;
    void (*callback)(void) = function;
    int (*wrong)(int);
    n = f, b = p, q = p, v = p, p = v, p = 0, p = (void *)0, p = 1 - 1, v = callback;
    p = q;
    v = q;
    p = u;
    p = c;
    qq = pp;
    p = n;
    n = p;
    f = p;
    p = f;
    s = t;
    s = 0;
    n = function();
    wrong = callback;
    p += n, n *= f, b += p;
    n += p;
    p -= p;
    p *= 2;
    f %= 2;
    s += s;
}
typedef union { int *number; char *text; } either __attribute__((transparent_union));
void take(either);
void transparent(int *p, char *c, void *v, float *f) {
    take(p), take(c), take(v), take(0);
    take(f);
}
char *result(const char *text, int n) {
    if (n) return n;
    return text;
}
