//! Warnings about OpenCL C.

rows! {
    "divergent-barrier" On ""
        "Only some work-items of a work-group reach a barrier or a work-group function, so the kernel may hang."
        ["-xcl"] "kernel void k(int count) {\n    if (get_global_id(0) >= count) return;\n    barrier(CLK_LOCAL_MEM_FENCE);\n}";
    "recursion" On ""
        "A function calls itself, directly or through others, and OpenCL C has no recursion."
        ["-xcl"] "int depth(int n) { return n ? 1 + depth(n / 2) : 0; }";
    "plain-inline" On ""
        "An `inline` function has no external definition, so the program links only if every call is inlined."
        ["-xcl"] "inline int one(void) { return 1; }\nkernel void k(global int *p) { *p = one(); }";
    "builtin-name" On ""
        "A function is defined under a builtin's name, which drivers that declare builtins in a header reject."
        ["-xcl"] "kernel void rotate(global float2 *points) {}";
    "double-constant" On ""
        "A `double` constant is read as `float`, since the device has no `double`."
        ["-xcl -cl-ext=-cl_khr_fp64"] "constant float scale = 0.1;";
    "opencl-unsupported-rgba" On ""
        "The component names `rgba` need OpenCL C 3.0."
        ["-xcl -cl-std=CL1.2"] "float red(float4 color) { return color.r; }";
    "spir-compat" Off "spirv-compat"
        "A sampler's bits name no valid filter or addressing mode."
        ["-xcl"] "constant sampler_t sampler = 0;";
    "invalid-sub-group-size" On ""
        "A kernel requires a sub-group size that no device has."
        ["-xcl"] "__attribute__((intel_reqd_sub_group_size(-1))) kernel void k(void) {}";
}
