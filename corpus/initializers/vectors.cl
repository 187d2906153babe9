// args: -cl-std=CL1.2
constant float4 listed = {1, 2, 3, 4};
constant float4 joined = (float4)((float2)(1, 2), 3, 4);
constant float2 table[] = {(float2)(1, 2), {3, 4}, 5.0f};
constant int4 computed = (int4)(1) + (int4)(1, 2, 3, 4) * 2;
kernel void lanes(float2 pair) {
    float4 mixed = {pair, 0, 1};
    float4 few = {0}; // expect: error
    float4 many = {pair, pair, 1}; // expect: error
    float4 other = {(int2)(1), pair}; // expect: error
}
