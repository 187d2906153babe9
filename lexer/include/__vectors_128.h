/* The vector types that MIPS and LoongArch share. */

/* Each has a twin that needs only the alignment of its lanes. */
#define __LANES(lane, name, twin) \
    typedef lane name __attribute__((__vector_size__(16), __aligned__(16))); \
    typedef lane twin __attribute__((__vector_size__(16), __aligned__(sizeof(lane))));
__LANES(signed char, v16i8, v16i8_b)
__LANES(unsigned char, v16u8, v16u8_b)
__LANES(short, v8i16, v8i16_h)
__LANES(unsigned short, v8u16, v8u16_h)
__LANES(int, v4i32, v4i32_w)
__LANES(unsigned, v4u32, v4u32_w)
__LANES(long long, v2i64, v2i64_d)
__LANES(unsigned long long, v2u64, v2u64_d)
__LANES(float, v4f32, v4f32_w)
__LANES(double, v2f64, v2f64_d)
#undef __LANES
