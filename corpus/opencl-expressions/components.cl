// args: -cl-std=CL1.2 -Wno-unused-value
void components(float2 two, float3 three, float4 four, float16 all, const float4 fixed, global float4 *p) {
    four.wzyx, two.xxyy, three.hi, all.sF, all.S01aB, all.even.odd.lo, p->x, p[0].xy = two;
    four.xy = four.zw, four.s3++, four[1] = 2;
    four.rgba;
    two.z;
    three.w;
    four.s4;
    four.xs0;
    four.xg;
    four.length;
    four.xyzwx;
    four.xx = two;
    four.xy = three;
    fixed.x = 1;
    (four + four).x = 1;
    four.x.x;
    p.x;
    four->x;
    &four.x;
    &four[0];
}
