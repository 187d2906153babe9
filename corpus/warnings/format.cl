// args: -cl-std=CL1.2
kernel void print(float4 f, int2 i, uchar4 bytes, long2 l, float x, int n) {
    printf("%v4hlf %v2hld %#v4hhx %v2ld %f %s\n", f, i, bytes, l, x, "text");
    printf("%v2hlf", f); // expect: warning format
    printf("%v4hld", f); // expect: warning format
    printf("%v4f", f); // expect: warning format
    printf("%f", f); // expect: warning format
    printf("%v4hlf", x); // expect: warning format
    printf("%d", get_global_id(0)); // expect: warning format
    printf("%v2hlx", i); // expect: warning format
    printf("%lf", x); // expect: warning format
    n <<= 40;
}
