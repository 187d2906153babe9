// args: -cl-std=CL1.2 -Wno-unused-value
#define HAS_TYPE(value, type) _Static_assert(__builtin_types_compatible_p(__typeof__(value), type), #value)
void choices(char c, uint u, long l, float f, float4 v, int4 lanes, global const float *in, local int *count) {
    HAS_TYPE(max(c, c), char);
    HAS_TYPE(max(c + c, 1), int);
    HAS_TYPE(abs(lanes), uint4);
    HAS_TYPE(fmax(v, 1), float4);
    HAS_TYPE(pow(v, 2.0f), float4);
    HAS_TYPE(pow(f, 2), float);
    HAS_TYPE(isnan((double2)0), long2);
    HAS_TYPE(upsample(c, (uchar)c), short);
    HAS_TYPE(shuffle(v, (uint2)0), float2);
    HAS_TYPE(convert_uchar4_sat_rte(v), uchar4);
    HAS_TYPE(vload3(0, in), float3);
    HAS_TYPE(atomic_add(count, u), int);
    HAS_TYPE(get_global_id(l), size_t);

    max(u, 1); // expect: error
    sqrt(2); // expect: error
    pow(f, 2.0); // expect: error
    fmax(v, lanes); // expect: error
    convert_float4(f, f); // expect: error
    convert_float2(v); // expect: error
    convert_float4_sat(v); // expect: error
    fract(f, count); // expect: error
    vstore4(v, 0, (constant float *)0 + 1); // expect: error
    atomic_inc(&u); // expect: error
    get_global_id(); // expect: error
}
