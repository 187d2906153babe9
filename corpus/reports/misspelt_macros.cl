// args:
// says: did you mean `CLK_LOCAL_MEM_FENCE`?
// says: did you mean `TILE_WIDTH`?
// says: did you mean `real_type`?
// says: did you mean `as_float4`?
// says: did you mean `SQUARE`?
// says: did you mean `counts`?
// never: `DEFINED_LATER`
// never: `FORGOTTEN`
#define TILE_WIDTH 16
#define SQUARE(x) ((x) * (x))
#define real_type float
#define counter 1
#define FORGOTTEN 1
#undef FORGOTTEN
kernel void meet(global int *counts, int4 bits) {
    barrier(CLK_LOCAL_MEM_FENC); // expect: error
    counts[0] = TILE_WIDHT; // expect: error
    real_typ x = 1; // expect: error
    counts[1] = as_flaot4(bits).x; // expect: error
    counts[2] = SQAURE(2); // expect: error
    countes[3] = 0; // expect: error
    counts[4] = DEFINED_LATE; // expect: error
    counts[5] = FORGOTEN; // expect: error
}
#define DEFINED_LATER 1
