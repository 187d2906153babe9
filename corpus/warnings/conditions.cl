// args: -cl-std=CL1.2 -Wall -Wextra -Wfloat-equal -Wbad-function-cast -Wmissing-prototypes -Wmissing-variable-declarations -Wshadow -Wcast-align -Wno-data-race -Wno-uninitialized-local
constant int limit = 4; // expect: warning missing-variable-declarations
int helper(int n) { return n; } // expect: warning missing-prototypes
kernel void tests(global int *out, global char *bytes, float4 v, float4 w, int4 lanes, char c, int n) {
    int own[2] = { 0, 1 };
    local char tile[64];
    if (own) out[0] = 1; // expect: warning pointer-bool-conversion
    if (n << 1) out[0] = 1; // expect: warning int-in-bool-context
    if (!own) out[0] = 1; // expect: warning pointer-bool-conversion
    if (own == 0) out[0] = 1; // expect: warning tautological-pointer-compare
    lanes = v == w; // expect: warning float-equal
    lanes = lanes == lanes; // expect: warning tautological-compare
    out[1] = v.x == v.x; // expect: warning float-equal
    out[1] = lanes.x == lanes.x;
    out[1] = v.x == floor(v.x); // expect: warning float-equal
    out[1] = v.x == 0.0f;
    out[1] = n && 4; // expect: warning constant-logical-operand
    lanes = lanes && 4;
    out[c] = (int)floor(v.x); // expect: warning bad-function-cast // expect: warning char-subscripts
    out[2] = (int)get_global_id(0);
    v = (float4)helper(n);
    out[3] = *(global int *)bytes; // expect: warning cast-align
    out[3] = *(local int *)tile; // expect: warning cast-align
    out[4] = ~(n < 1); // expect: warning bool-operation
    { int limit = n; out[5] = limit; } // expect: warning shadow
    { int min = n, M = min; out[5] = M; }
    out[6] = *(global int *)0; // expect: warning null-dereference
    float4 all[2] = { 1, 2 };
    v = all[0];
}
