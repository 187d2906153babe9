//! Warnings about what only some devices and drivers accept.

rows! {
    "device-limit" Error ""
        "A kernel needs more memory, parameters or work-items than the chosen device has."
        ["-xcl --profile=cl12-minimal"] "kernel void k(void) { local float tile[65536]; tile[0] = 1; }";
    "undefined-function" On ""
        "A kernel calls a function that is declared, but neither defined nor `extern`, so the program doesn't link."
        ["-xcl"] "float gain(void); kernel void k(global float *out) { *out = gain(); }";
    "vector-subscript" Off "portability"
        "A vector is indexed with `[]`, which OpenCL C doesn't have."
        ["-xcl"] "float second(float4 box) { return box[1]; }";
    "half-storage" Off "portability"
        "A variable or member stores `half` without `cl_khr_fp16`, which allows only pointers to it."
        ["-xcl"] "struct sample { half gain; };";
    "gnu-extension" Off "portability"
        "A kernel uses a GNU extension, which not every driver has."
        ["-xcl"] "int f(int a) { return a ?: 1; }";
    "nonportable-extension" Off "portability"
        "A kernel uses what clang accepts but OpenCL C doesn't have."
        ["-xcl"] "void f(void) { long long wide; }";
    "kernel-parameter" Off "portability"
        "A kernel's buffer holds a type whose size the host cannot know."
        ["-xcl"] "kernel void k(global size_t *sizes) {}";
    "reserved-name" Off "portability"
        "A declaration takes a name that OpenCL C reserves, or that a later version uses."
        ["-xcl"] "void f(void) { int quad; }";
}
