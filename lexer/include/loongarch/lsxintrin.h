/* LoongArch's vectors of 128 bits. */
#if !defined _LOONGSON_SXINTRIN_H && defined __loongarch_sx
#define _LOONGSON_SXINTRIN_H 1

typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));

#include <__vectors_128.h>

#pragma rcfe intrinsics "lsxintrin.h"
#endif
