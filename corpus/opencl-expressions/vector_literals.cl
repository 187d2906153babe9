// args: -cl-std=CL1.2 -Wno-unused-value
typedef struct { int key; } record;
constant float4 splat = (float4)(1.0f);
constant int4 parts = (int4)((int2)(1, 2), 3, 4);
void literals(float2 two, float4 four, int4 whole, int n, record r, global float *p) {
    four = (float4)(two, two) + (float4)(1, two, n) + (float4)(n) + (float4)n + (float4)(four);
    float x = (float4)(two, two).x + (float4)(1.0f).lo.y + (float2)(1, 2)[1] + (float4)(four).w;
    (float4)(1, 2, 3);
    (float4)(1, 2, 3, 4, 5);
    (float4)(two, four);
    (float4)(whole.xy, two);
    (float4)(two);
    (float4)(whole);
    (float4)whole;
    (float4)p;
    (float4)r;
    (float2)(r, 1);
    (float)four;
    whole = four;
    x = four;
    four = n;
    as_int4(four), as_int3(four), as_long(two);
    as_int2(four);
}
