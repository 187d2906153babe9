// args: -ffreestanding --target=aarch64-linux-gnu
#include <arm_neon.h>

uint32_t sum(const uint8_t *pixels) {
    uint8x8x3_t colour = vld3_u8(pixels);
    uint16x8_t wide = vmlal_u8(vmovl_u8(colour.val[0]), colour.val[1], vdup_n_u8(2));
    vmovl_u8(wide); // expect: error
    return vaddvq_u32(vreinterpretq_u32_f32(vcvtq_f32_u32(vpaddlq_u16(wide))));
}
