// args: --target=riscv64-linux-gnu -march=rv64gcv -ffreestanding
#include <riscv_vector.h>

vfloat32m2_t f(vbool16_t live, vfloat32m2_t a, const float *p, vfloat16m1_t half, size_t n) {
    size_t length = __riscv_vsetvl_e32m2(n);
    vfloat32m2x3_t three = __riscv_vlseg3e32_v_f32m2x3_m(live, p, length);
    a = __riscv_vfadd_vf_f32m2_rm_tumu(live, a, a, 1, __RISCV_FRM_RTZ, length);
    a = __riscv_vfmacc_tu(a, 2, __riscv_vget_f32m2(three, 2), length);
    a = __riscv_vget_v_f32m2x3_f32m2(three, 3); // expect: error
    half = __riscv_vfadd(half, half, length); // expect: warning missing-target-feature
    return a + a; // expect: error
}
vfloat32m4x3_t too_many(void); // expect: error
