/* LoongArch's vectors of 256 bits. */
#if !defined _LOONGSON_ASXINTRIN_H && defined __loongarch_asx
#define _LOONGSON_ASXINTRIN_H 1
#include <lsxintrin.h>

typedef long long __m256i __attribute__((__vector_size__(32), __may_alias__));
typedef float __m256 __attribute__((__vector_size__(32), __may_alias__));
typedef double __m256d __attribute__((__vector_size__(32), __may_alias__));

/* Each has a twin that needs only the alignment of its lanes. */
#define __LANES(lane, name, twin) \
    typedef lane name __attribute__((__vector_size__(32), __aligned__(32))); \
    typedef lane twin __attribute__((__vector_size__(32), __aligned__(sizeof(lane))));
__LANES(signed char, v32i8, v32i8_b)
__LANES(unsigned char, v32u8, v32u8_b)
__LANES(short, v16i16, v16i16_h)
__LANES(unsigned short, v16u16, v16u16_h)
__LANES(int, v8i32, v8i32_w)
__LANES(unsigned, v8u32, v8u32_w)
__LANES(long long, v4i64, v4i64_d)
__LANES(unsigned long long, v4u64, v4u64_d)
__LANES(float, v8f32, v8f32_w)
__LANES(double, v4f64, v4f64_d)
#undef __LANES

#pragma rcfe intrinsics "lasxintrin.h"
#endif
