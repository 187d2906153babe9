// args: --target=loongarch64-linux-gnu -ffreestanding
#include <lsxintrin.h>

long widened(const void *p) {
    __m128i halves = __lsx_vsllwil_hu_bu(__lsx_vld(p, 16), 0);
    return __lsx_vpickve2gr_d(halves, 1) + __lsx_vpickve2gr_d(halves, 2); // expect: error
}
