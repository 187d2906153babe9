// args: -cl-std=CL1.2 -cl-ext=-cl_khr_fp64,-cl_khr_int64_base_atomics -Wno-unused-value
#if defined(cl_khr_fp64) || defined(as_double) || defined(CLK_IMAGE_MEM_FENCE) || __OPENCL_C_VERSION__ != CL_VERSION_1_2
#error "a macro of what the device lacks"
#endif
void lacking(global long *wide, global int *narrow) {
    atom_inc(narrow);
    convert_double(1); // expect: error
    ctz(1); // expect: error
    work_group_barrier(CLK_LOCAL_MEM_FENCE); // expect: error
    to_global(narrow); // expect: error
    memory_order_relaxed; // expect: error
}
typedef int atomic_int, ndrange_t;
