// args: -cl-std=CL1.1 -Wno-unused-value
void logic(float x, float4 f, int n, int4 i) {
    !n, n && n, !i, i || i;
    !x; // expect: error
    x && n; // expect: error
    !f; // expect: error
    f || f; // expect: error
}
