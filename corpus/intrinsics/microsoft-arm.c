// args: --target=aarch64-pc-windows-msvc -ffreestanding
#include <intrin.h>

long released(volatile long *count) {
    __dmb(_ARM64_BARRIER_ISH);
    return _InterlockedDecrement_rel(count) + _CountLeadingZeros64(__umulh(3, 5));
}
