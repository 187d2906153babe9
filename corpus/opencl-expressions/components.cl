// args: -cl-std=CL1.2 -Wno-unused-value
void components(float2 two, float3 three, float4 four, float16 all, const float4 fixed, global float4 *p) {
    four.wzyx, two.xxyy, three.hi, all.sF, all.S01aB, all.even.odd.lo, p->x, p[0].xy = two;
    four.xy = four.zw, four.s3++, four[1] = 2;
    four.rgba; // expect: warning opencl-unsupported-rgba
    two.z; // expect: error
    three.w; // expect: error
    four.s4; // expect: error
    four.xs0; // expect: error
    four.x0; // expect: error
    four.length; // expect: error
    four.xyzwx; // expect: error
    four.xx = two; // expect: error
    four.xy = three; // expect: error
    fixed.x = 1; // expect: error
    (four + four).x = 1; // expect: error
    four.x.x; // expect: error
    p.x; // expect: error
    four->x; // expect: error
    &four.x; // expect: error
    &four[0]; // expect: error
}
