// args: -cl-std=CL1.2 -Wno-unused-value
void storage(global half *p, float x) {
    x = vload_half(0, p + 1), vstore_half(x, 0, &p[1]);
    x = *p; // expect: error
    p[0] = x; // expect: error
    p[0] += x; // expect: error
    (half)x; // expect: error
    x = 1.0h; // expect: error
}
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
void arithmetic(global half *p, half4 v, float x) {
    p[0] = p[1] * 2.0h + (half)x, v * p[0], v + 1;
    v * x; // expect: error
}
