// args: -std=c11 -ffreestanding --target=thumbv7m-none-eabi
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdnoreturn.h>

_Static_assert(CHAR_MIN == 0 and LONG_MAX == INT32_MAX and SIZE_MAX == UINT_MAX, "");
_Static_assert(sizeof(UINT64_C(1)) == 8 and INT_LEAST8_MIN == -128 and LDBL_MANT_DIG == 53, "");
_Static_assert(alignof(max_align_t) == 8 and offsetof(struct { char c; intmax_t i; }, i) == 8, "");

noreturn void stop(void);
bool add(atomic_int *counter, ...) {
    va_list list;
    va_start(list, counter);
    int old = atomic_fetch_add_explicit(counter, va_arg(list, int), memory_order_relaxed);
    va_end(list);
    return atomic_compare_exchange_strong(counter, &old, 0);
}
