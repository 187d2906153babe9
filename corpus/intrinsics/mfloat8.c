// args: --target=aarch64-linux-gnu -march=armv9.5-a+fp8 -ffreestanding
// An 8-bit floating value is only storage, and chooses its own overloads.
#include <arm_neon.h>
#include <arm_sve.h>

_Static_assert(sizeof(mfloat8_t) == 1 && sizeof(mfloat8x16_t) == 16, "");
svmfloat8_t load(const mfloat8_t *p) { return svld1(svptrue_b8(), p); }
mfloat8_t first(const mfloat8_t *p) { return vgetq_lane_mf8(vld1q_mf8(p), 0); }
int number(mfloat8_t value) { return value; } // expect: error
