// args: -cl-std=CL1.2 -Wno-unused-value
typedef struct { int key; } record;
constant float4 splat = (float4)(1.0f);
constant int4 parts = (int4)((int2)(1, 2), 3, 4);
void literals(float2 two, float4 four, int4 whole, int n, record r, global float *p) {
    four = (float4)(two, two) + (float4)(1, two, n) + (float4)(n) + (float4)n + (float4)(four);
    float x = (float4)(two, two).x + (float4)(1.0f).lo.y + (float2)(1, 2)[1] + (float4)(four).w;
    (float4)(1, 2, 3); // expect: error
    (float4)(1, 2, 3, 4, 5); // expect: error
    (float4)(two, four); // expect: error
    (float4)(whole.xy, two); // expect: error
    (float4)(two); // expect: error
    (float4)(whole); // expect: error
    (float4)whole; // expect: error
    (float4)p; // expect: error
    (float4)r; // expect: error
    (float2)(r, 1); // expect: error
    (float)four; // expect: error
    whole = four; // expect: error
    x = four; // expect: error
    four = n;
    as_int4(four), as_int3(four), as_long(two);
    as_int2(four); // expect: error
}
