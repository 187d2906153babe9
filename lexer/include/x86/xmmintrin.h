/* SSE. */
#ifndef __XMMINTRIN_H
#define __XMMINTRIN_H
#include <mmintrin.h>

#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

#define _MM_SHUFFLE(d, c, b, a) (((d) << 6) | ((c) << 4) | ((b) << 2) | (a))
#define _MM_ALIGN16 __attribute__((aligned(16)))
#define _MM_HINT_NTA 0
#define _MM_HINT_T2 1
#define _MM_HINT_T1 2
#define _MM_HINT_T0 3
#define _MM_HINT_ET1 6
#define _MM_HINT_ET0 7
#define _MM_EXCEPT_INVALID (0x0001U)
#define _MM_EXCEPT_DENORM (0x0002U)
#define _MM_EXCEPT_DIV_ZERO (0x0004U)
#define _MM_EXCEPT_OVERFLOW (0x0008U)
#define _MM_EXCEPT_UNDERFLOW (0x0010U)
#define _MM_EXCEPT_INEXACT (0x0020U)
#define _MM_EXCEPT_MASK (0x003fU)
#define _MM_MASK_INVALID (0x0080U)
#define _MM_MASK_DENORM (0x0100U)
#define _MM_MASK_DIV_ZERO (0x0200U)
#define _MM_MASK_OVERFLOW (0x0400U)
#define _MM_MASK_UNDERFLOW (0x0800U)
#define _MM_MASK_INEXACT (0x1000U)
#define _MM_MASK_MASK (0x1f80U)
#define _MM_ROUND_NEAREST (0x0000U)
#define _MM_ROUND_DOWN (0x2000U)
#define _MM_ROUND_UP (0x4000U)
#define _MM_ROUND_TOWARD_ZERO (0x6000U)
#define _MM_ROUND_MASK (0x6000U)
#define _MM_FLUSH_ZERO_OFF (0x0000U)
#define _MM_FLUSH_ZERO_ON (0x8000U)
#define _MM_FLUSH_ZERO_MASK (0x8000U)
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) (_mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits)))
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) (_mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits)))
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) (_mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits)))
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) (_mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits)))
#define _MM_TRANSPOSE4_PS(a, b, c, d) do { \
    __m128 __low_ab, __low_cd, __high_ab, __high_cd; \
    __low_ab = _mm_unpacklo_ps((a), (b)); __low_cd = _mm_unpacklo_ps((c), (d)); \
    __high_ab = _mm_unpackhi_ps((a), (b)); __high_cd = _mm_unpackhi_ps((c), (d)); \
    (a) = _mm_movelh_ps(__low_ab, __low_cd); (b) = _mm_movehl_ps(__low_cd, __low_ab); \
    (c) = _mm_movelh_ps(__high_ab, __high_cd); (d) = _mm_movehl_ps(__high_cd, __high_ab); \
} while (0)

#pragma rcfe intrinsics "xmmintrin.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif
#endif
