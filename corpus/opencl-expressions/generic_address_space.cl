// args: -cl-std=CL2.0 -Wno-unused-value -Wno-unused-comparison
void take(const int *any);
void spaces(global int *g, local int *l, constant int *c, int *any, int n) {
    any = g, any = &n, take(l), (global int *)any, any == g, any - l, n ? any : g, c = NULL;
    g = any; // expect: error
    any = c; // expect: error
    take(c); // expect: error
    (constant int *)any; // expect: error
    (int *)c; // expect: error
    any == c; // expect: error
    n ? any : c; // expect: error
    n ? g : l; // expect: error
}
