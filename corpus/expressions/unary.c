// args: -std=gnu17 -Wno-unused-value
struct flags { int bit : 1; int whole; };
struct opaque;
extern int unsized[];
void function(void);
void addresses(struct flags s, register int r, register struct flags rs, void *v, int *p) {
    &s.whole, &*v, &p[1], &function, &"text", &(int){1}, &v[0];
    &s.bit; // expect: error
    &r; // expect: error
    &rs.whole; // expect: error
    &1; // expect: error
    &(p + 1); // expect: error
    &function(); // expect: error
    &(int)r; // expect: error
    &p++; // expect: error
}
void operators(struct flags s, int n, float f, int *p, void *v, struct opaque *o, _Complex float z) {
    -f, +n, ~n, !p, !f, ~z, !z, *p, **function;
    *n; // expect: error
    *v; // expect: warning void-ptr-dereference
    *o; // expect: error
    -p; // expect: error
    +s; // expect: error
    ~f; // expect: error
    !s; // expect: error
    __real__ z = __imag__ z + __real__ n + __imag__ f;
    __real__ s; // expect: error
    __imag__ f = 1; // expect: error
}
void sizes(struct flags s, struct opaque *o, void *v, int n) {
    sizeof(void) + sizeof function + sizeof *v + sizeof(int[n]) + sizeof(s.bit + 0);
    sizeof s.bit; // expect: error
    sizeof *o; // expect: error
    sizeof(struct opaque); // expect: error
    sizeof unsized; // expect: error
    _Alignof(int[]) + __alignof__(s.whole);
    _Alignof(struct opaque); // expect: error
    _Alignof(n); // expect: warning gnu-alignof-expression
    __alignof__(s.bit); // expect: error
}
