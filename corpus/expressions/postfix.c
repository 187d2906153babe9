// args: -std=gnu17 -Wno-unused-value
struct point { int x, y; union { int tag; struct { int deep; }; }; int row[2]; };
struct opaque;
struct opaque make_opaque(void);
struct point make(void);
int two(int, int), variadic(int, ...), unprototyped();
void nothing(void), take_opaque(struct opaque);
int old(a, b) int a; float b; { return a; }
void subscripts(int *p, int n, float f, struct opaque *o, void *v, int (*function)(void)) {
    p[n] + n[p] + make().row[0];
    n[n];
    p[f];
    p[p];
    o[0];
    v[0];
    function[0];
    register int registers[2];
    registers[0];
}
void calls(int n, int (*pointer)(int), struct opaque *o) {
    two(1, 2.0) + (*pointer)(1) + (**two)(1, 2) + variadic(1, "a", 1.0f);
    n(1);
    (n + 1)(1);
    two(1);
    two(1, 2, 3);
    two(1,
        2,
        3);
    two(1
    );
    variadic();
    variadic(1, nothing());
    variadic(1, *o);
    nothing(1);
    two(make(), 1);
    make_opaque();
    take_opaque(*o);
    unprototyped(1);
}
void members(struct point s, struct point *p, struct opaque *o, int n, _Atomic struct point a) {
    s.x + p->y + s.deep + p->tag;
    s.z;
    s->x;
    p.x;
    o->x;
    n.x;
    n->x;
    (&p)->x;
    a.x;
    make().x = 1;
    &make().x;
    make().row[0] = 1;
}
void steps(const int c, int *p, struct opaque *o, struct point s, int a[2], _Bool b) {
    p++, a--, b++;
    c++;
    1++;
    o++;
    s--;
    s.row++;
    (p + 1)++;
    p++++;
}
void literals(int n) {
    (int[]){1, 2}[1] + (struct point){.x = n}.x;
    (int){1} = 2;
    (int[n]){1};
    (struct opaque){0};
    (void){0};
    (int(void)){0};
}
int dynamic;
int *file_scope = (int[]){dynamic};
