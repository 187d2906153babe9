// args: --target=amdgcn-amd-amdhsa -mcpu=gfx906 -cl-std=CL2.0
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void mix_lanes(global float *out, global half2 *pairs, local uint *count, int pattern) {
    uint lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
    out[lane] = __builtin_amdgcn_fdot2(pairs[0], pairs[1], __builtin_amdgcn_rcpf(out[0]), false);
    __builtin_amdgcn_atomic_inc32(count, amd_bitalign(lane, 1u, 2u), __ATOMIC_RELAXED, "workgroup");
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __asm__("v_add_u32 %0, %1, %0" : "+v"(lane) : "{s4}"(pattern) : "vcc");
    constant void *packet = __builtin_amdgcn_dispatch_ptr();
    out[1] = __builtin_amdgcn_ds_swizzle(lane, pattern); // expect: error
}
