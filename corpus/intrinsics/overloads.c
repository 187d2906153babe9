// args: --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -ffreestanding
#include <arm_mve.h>
#define HAS_TYPE(value, type) _Static_assert(_Generic(value, type: 1, default: 0), "")

void f(int8x16_t bytes, float32x4_t reals, const uint16_t *p, mve_pred16_t live) {
    HAS_TYPE(vaddq(bytes, 1), int8x16_t);
    HAS_TYPE(__arm_vmulq_x(reals, 2.0, live), float32x4_t);
    HAS_TYPE(vld2q(p), uint16x8x2_t);
    HAS_TYPE(vld2q(p).val[1], uint16x8_t);
    vaddq(bytes, reals); // expect: error
    vshrq(bytes, 9); // expect: error
    (void)vaddq; // expect: error
}
