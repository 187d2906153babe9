// args: --target=loongarch64-linux-gnu -ffreestanding
#include <larchintrin.h>

unsigned long state(void) {
    __dbar(0);
    unsigned long known = __rdtime_d().dvalue + __iocsrrd_w(8) + __builtin_loongarch_cpucfg(1);
    return known + __csrrd_d(16384); // expect: error
}
