// args: -std=gnu17 -Wno-unused-value
struct point { int x, y; union { int tag; struct { int deep; }; }; int row[2]; };
struct opaque;
struct opaque make_opaque(void);
struct point make(void);
int two(int, int), variadic(int, ...), unprototyped();
void nothing(void), take_opaque(struct opaque);
int old(a, b) int a; float b; { return a; } // expect: warning deprecated-non-prototype
void subscripts(int *p, int n, float f, struct opaque *o, void *v, int (*function)(void)) {
    p[n] + n[p] + make().row[0];
    n[n]; // expect: error
    p[f]; // expect: error
    p[p]; // expect: error
    o[0]; // expect: error
    v[0];
    function[0]; // expect: error
    register int registers[2];
    registers[0]; // expect: error
}
void calls(int n, int (*pointer)(int), struct opaque *o) {
    two(1, 2.0) + (*pointer)(1) + (**two)(1, 2) + variadic(1, "a", 1.0f);
    n(1); // expect: error
    (n + 1)(1); // expect: error
    two(1); // expect: error
    two(1, 2, 3); // expect: error
    two(1,
        2,
        3); // expect: error
    two(1
    ); // expect: error
    variadic(); // expect: error
    variadic(1, nothing()); // expect: error
    variadic(1, *o); // expect: error
    nothing(1); // expect: error
    two(make(), 1); // expect: error
    make_opaque(); // expect: error
    take_opaque(*o); // expect: error
    unprototyped(1); // expect: warning deprecated-non-prototype
}
void members(struct point s, struct point *p, struct opaque *o, int n, _Atomic struct point a) {
    s.x + p->y + s.deep + p->tag;
    s.z; // expect: error
    s->x; // expect: error
    p.x; // expect: error
    o->x; // expect: error
    n.x; // expect: error
    n->x; // expect: error
    (&p)->x; // expect: error
    a.x; // expect: error
    make().x = 1; // expect: error
    &make().x; // expect: error
    make().row[0] = 1;
}
void steps(const int c, int *p, struct opaque *o, struct point s, int a[2], _Bool b) {
    p++, a--, b++;
    c++; // expect: error
    1++; // expect: error
    o++; // expect: error
    s--; // expect: error
    s.row++; // expect: error
    (p + 1)++; // expect: error
    p++++; // expect: error
}
void literals(int n) {
    (int[]){1, 2}[1] + (struct point){.x = n}.x;
    (int){1} = 2;
    (int[n]){1}; // expect: error
    (struct opaque){0}; // expect: error
    (void){0}; // expect: error
    (int(void)){0}; // expect: error
}
int dynamic;
int *file_scope = (int[]){dynamic}; // expect: error
void brackets_on_other_lines(int n) {
    n = n
    (n + 1); // expect: error
    n( // expect: error
        1);
    n
    [0]; // expect: error
}
struct flexible { int length; int data[]; };
void flexible(void) {
    (struct flexible){1};
    (struct flexible){1, {2}}; // expect: error
}
