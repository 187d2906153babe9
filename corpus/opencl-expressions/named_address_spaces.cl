// args: -cl-std=CL1.2 -Wno-unused-value -Wno-unused-comparison
void take(const int *pair);
constant int table[2] = {1, 2};
global int *spaces(global int *g, local int *l, constant int *c, int *p, global void *v, global int **gg, local int **ll) {
    g = v, g = 0, g = NULL, c = NULL, g == NULL, (global float *)g, (global int *)(size_t)l, p ? g : NULL;
    take(g);
    g = l;
    p = g;
    v = c;
    local int *wrong = g;
    char *text = "text";
    (local int *)g;
    (int *)c;
    (global int *)NULL;
    g == l;
    g < c;
    g - l;
    p ? g : l;
    gg = ll;
    (local int **)gg;
    *c = 1;
    table[0]++;
    (global int){1};
    return l;
}
