// args: --target=thumbv8m.main-none-eabi -mcmse -ffreestanding
#include <arm_cmse.h>
typedef void __attribute__((cmse_nonsecure_call)) callback(void);
_Static_assert(sizeof(cmse_address_info_t) == 4, "");

int __attribute__((cmse_nonsecure_entry)) enter(int *p, callback *done) {
    if (!cmse_nonsecure_caller() || !cmse_TTA(p).flags.nonsecure_read_ok) return 0;
    cmse_nsfptr_create(done)();
    return *cmse_check_pointed_object(p, CMSE_NONSECURE | CMSE_MPU_READ);
}
