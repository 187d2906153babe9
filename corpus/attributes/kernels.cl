// args: -cl-std=CL1.2
// The attributes of kernels and of their loops.
#define TILE 8
__attribute__((reqd_work_group_size(TILE, TILE * 2, 1), vec_type_hint(float4))) kernel void fine(void) {}
kernel __attribute__((work_group_size_hint(1, 1, 1), vec_type_hint(uint))) void hinted(void) {}
__attribute__((reqd_work_group_size(8, 8))) kernel void two(void) {} // expect: error
__attribute__((reqd_work_group_size(8, 0, 1))) kernel void zero(void) {} // expect: error
__attribute__((reqd_work_group_size(8, -1, 1))) kernel void negative(void) {} // expect: error
__attribute__((reqd_work_group_size(8.0f, 1, 1))) kernel void floating(void) {} // expect: error
__attribute__((reqd_work_group_size(1, 1, 1))) void helper(void) {} // expect: error
__attribute__((reqd_work_group_size(1, 1, 1), reqd_work_group_size(2, 1, 1))) kernel void twice(void) {} // expect: warning ignored-attributes
__attribute__((vec_type_hint(void))) kernel void nothing(void) {} // expect: error
__attribute__((vec_type_hint(bool))) kernel void truth(void) {} // expect: error
__attribute__((intel_reqd_sub_group_size(-1))) kernel void wrapped(void) {} // expect: warning invalid-sub-group-size
__attribute__((intel_reqd_sub_group_size(0))) kernel void none(void) {} // expect: error
__attribute__((amdgpu_flat_work_group_size(64, 32))) kernel void inverted(void) {} // expect: error
__attribute__((max_global_work_dim(0))) kernel void vendor(void) {} // expect: warning unknown-attributes
constant int table __attribute__((endian(host))) = 1; // expect: warning unknown-attributes

kernel void loops(__attribute__((opencl_global)) int *out, int n) {
  global int *same = out;
  local int *other = out; // expect: error
  __attribute__((opencl_unroll_hint)) for (int i = 0; i < n; i++) {}
  __attribute__((opencl_unroll_hint(TILE))) while (n--) {}
  __attribute__((opencl_unroll_hint(0))) while (n--) {} // expect: error
  __attribute__((opencl_unroll_hint(n))) while (n--) {} // expect: error
  __attribute__((opencl_unroll_hint(2))) n++; // expect: error
}
