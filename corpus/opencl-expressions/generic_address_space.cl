// args: -cl-std=CL2.0 -Wno-unused-value -Wno-unused-comparison
void take(const int *any);
void spaces(global int *g, local int *l, constant int *c, int *any, int n) {
    any = g, any = &n, take(l), (global int *)any, any == g, any - l, n ? any : g, c = NULL;
    g = any;
    any = c;
    take(c);
    (constant int *)any;
    (int *)c;
    any == c;
    n ? any : c;
    n ? g : l;
}
