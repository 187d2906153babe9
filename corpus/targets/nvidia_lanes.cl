// args: --target=nvptx64-nvidia-nvcl -march=sm_70
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void sum_lanes(global float *out) {
    float value = __nvvm_fma_rn_ftz_f(out[__nvvm_read_ptx_sreg_tid_x()], 2, 1);
    value += __nvvm_shfl_sync_bfly_f32(~0u, value, 16, 31);
    __syncthreads();
    __asm__("ex2.approx.f32 %0, %0;" : "+f"(value));
    __asm__("" : "+v"(value)); // expect: error
    out[0] = value;
}
