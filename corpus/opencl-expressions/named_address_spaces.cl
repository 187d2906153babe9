// args: -cl-std=CL1.2 -Wno-unused-value -Wno-unused-comparison
void take(const int *pair);
constant int table[2] = {1, 2};
global int *spaces(global int *g, local int *l, constant int *c, int *p, global void *v, global int **gg, local int **ll) {
    g = v, g = 0, g = NULL, c = NULL, g == NULL, (global float *)g, (global int *)(size_t)l, p ? g : NULL;
    take(g); // expect: error
    g = l; // expect: error
    p = g; // expect: error
    v = c; // expect: error
    local int *wrong = g; // expect: error
    char *text = "text"; // expect: error
    (local int *)g; // expect: error
    (int *)c; // expect: error
    (global int *)NULL; // expect: error
    g == l; // expect: error
    g < c; // expect: error
    g - l; // expect: error
    p ? g : l; // expect: error
    gg = ll; // expect: error
    (local int **)gg; // expect: warning incompatible-pointer-types-discards-qualifiers
    *c = 1; // expect: error
    table[0]++; // expect: error
    (global int){1}; // expect: error
    return l; // expect: error
}
