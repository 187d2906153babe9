// args: --target=mips64el-linux-gnuabi64 -mmsa -ffreestanding
#include <msa.h>

int sum(const void *p) {
    v16u8 bytes = (v16u8)__msa_ld_b(p, 16);
    v8u16 pairs = __builtin_msa_hadd_u_h(bytes, bytes);
    return __msa_copy_s_h((v8i16)pairs, 7) + __msa_copy_s_h((v8i16)pairs, 8); // expect: error
}
