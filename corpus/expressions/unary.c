// args: -std=gnu17 -Wno-unused-value
struct flags { int bit : 1; int whole; };
struct opaque;
extern int unsized[];
void function(void);
void addresses(struct flags s, register int r, register struct flags rs, void *v, int *p) {
    &s.whole, &*v, &p[1], &function, &"text", &(int){1}, &v[0];
    &s.bit;
    &r;
    &rs.whole;
    &1;
    &(p + 1);
    &function();
    &(int)r;
    &p++;
}
void operators(struct flags s, int n, float f, int *p, void *v, struct opaque *o, _Complex float z) {
    -f, +n, ~n, !p, !f, ~z, !z, *p, **function, !function;
    *n;
    *v;
    *o;
    -p;
    +s;
    ~f;
    !s;
    __real__ z = __imag__ z + __real__ n + __imag__ f;
    __real__ s;
    __imag__ f = 1;
}
void sizes(struct flags s, struct opaque *o, void *v, int n) {
    sizeof(void) + sizeof function + sizeof *v + sizeof(int[n]) + sizeof(s.bit + 0);
    sizeof s.bit;
    sizeof *o;
    sizeof(struct opaque);
    sizeof unsized;
    _Alignof(int[]) + __alignof__(s.whole);
    _Alignof(struct opaque);
    _Alignof(n);
    __alignof__(s.bit);
}
