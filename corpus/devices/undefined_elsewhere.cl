// args: -cl-std=CL1.2
// Only what a kernel reaches, and what nothing else can supply, needs a definition.
extern float linked(float x);
float __vendor_rsqrt(float x);
float later(float x);
float unreached(float x);
float missing(float x);
float library(float x) { return unreached(x); }
float step_twice(float x) {
    return missing(missing(x)); // expect: warning undefined-function
}
kernel void apply(global float *values) {
    values[get_global_id(0)] = linked(1) + __vendor_rsqrt(2) + later(3) + step_twice(4);
}
float later(float x) { return x; }
