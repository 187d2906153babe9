/* AVX, AVX2, FMA, AVX-512, and the scalar extensions. */
#ifndef __IMMINTRIN_H
#define __IMMINTRIN_H
#include <smmintrin.h>
#include <wmmintrin.h>

typedef float __m256 __attribute__((__vector_size__(32), __aligned__(32)));
typedef float __m256_u __attribute__((__vector_size__(32), __aligned__(1)));
typedef float __v8sf __attribute__((__vector_size__(32)));
typedef double __m256d __attribute__((__vector_size__(32), __aligned__(32)));
typedef double __m256d_u __attribute__((__vector_size__(32), __aligned__(1)));
typedef double __v4df __attribute__((__vector_size__(32)));
typedef long long __m256i __attribute__((__vector_size__(32), __aligned__(32)));
typedef long long __m256i_u __attribute__((__vector_size__(32), __aligned__(1)));
typedef long long __v4di __attribute__((__vector_size__(32)));
typedef int __v8si __attribute__((__vector_size__(32)));
typedef short __v16hi __attribute__((__vector_size__(32)));
typedef char __v32qi __attribute__((__vector_size__(32)));
typedef unsigned long long __v4du __attribute__((__vector_size__(32)));
typedef unsigned __v8su __attribute__((__vector_size__(32)));
typedef unsigned short __v16hu __attribute__((__vector_size__(32)));
typedef unsigned char __v32qu __attribute__((__vector_size__(32)));
typedef float __m512 __attribute__((__vector_size__(64), __aligned__(64)));
typedef float __m512_u __attribute__((__vector_size__(64), __aligned__(1)));
typedef float __v16sf __attribute__((__vector_size__(64)));
typedef double __m512d __attribute__((__vector_size__(64), __aligned__(64)));
typedef double __m512d_u __attribute__((__vector_size__(64), __aligned__(1)));
typedef double __v8df __attribute__((__vector_size__(64)));
typedef long long __m512i __attribute__((__vector_size__(64), __aligned__(64)));
typedef long long __m512i_u __attribute__((__vector_size__(64), __aligned__(1)));
typedef long long __v8di __attribute__((__vector_size__(64)));
typedef int __v16si __attribute__((__vector_size__(64)));
typedef short __v32hi __attribute__((__vector_size__(64)));
typedef char __v64qi __attribute__((__vector_size__(64)));
typedef unsigned long long __v8du __attribute__((__vector_size__(64)));
typedef unsigned __v16su __attribute__((__vector_size__(64)));
typedef unsigned short __v32hu __attribute__((__vector_size__(64)));
typedef unsigned char __v64qu __attribute__((__vector_size__(64)));
#if defined __FLT16_MAX__ && defined __SSE2__
typedef _Float16 __m256h __attribute__((__vector_size__(32), __aligned__(32)));
typedef _Float16 __m512h __attribute__((__vector_size__(64), __aligned__(64)));
typedef __bf16 __m256bh __attribute__((__vector_size__(32), __aligned__(32)));
typedef __bf16 __m512bh __attribute__((__vector_size__(64), __aligned__(64)));
typedef __bf16 __bfloat16 __attribute__((__deprecated__("write `__bf16`")));
#endif
#ifdef __x86_64__
typedef int _tile1024i __attribute__((__vector_size__(1024), __aligned__(64)));
typedef struct __tile1024i_str { const unsigned short row, col; _tile1024i tile; } __tile1024i;
typedef enum {
    _CMPCCX_O, _CMPCCX_NO, _CMPCCX_B, _CMPCCX_NB, _CMPCCX_Z, _CMPCCX_NZ, _CMPCCX_BE, _CMPCCX_NBE,
    _CMPCCX_S, _CMPCCX_NS, _CMPCCX_P, _CMPCCX_NP, _CMPCCX_L, _CMPCCX_NL, _CMPCCX_LE, _CMPCCX_NLE
} _CMPCCX_ENUM;
struct __uintr_frame { unsigned long long rip, rflags, rsp; };
#endif
typedef unsigned char __mmask8;
typedef unsigned short __mmask16;
typedef unsigned int __mmask32;
typedef unsigned long long __mmask64;

#define _CMP_EQ_UQ 0x08
#define _CMP_NGE_US 0x09
#define _CMP_NGT_US 0x0a
#define _CMP_FALSE_OQ 0x0b
#define _CMP_NEQ_OQ 0x0c
#define _CMP_GE_OS 0x0d
#define _CMP_GT_OS 0x0e
#define _CMP_TRUE_UQ 0x0f
#define _CMP_EQ_OS 0x10
#define _CMP_LT_OQ 0x11
#define _CMP_LE_OQ 0x12
#define _CMP_UNORD_S 0x13
#define _CMP_NEQ_US 0x14
#define _CMP_NLT_UQ 0x15
#define _CMP_NLE_UQ 0x16
#define _CMP_ORD_S 0x17
#define _CMP_EQ_US 0x18
#define _CMP_NGE_UQ 0x19
#define _CMP_NGT_UQ 0x1a
#define _CMP_FALSE_OS 0x1b
#define _CMP_NEQ_OS 0x1c
#define _CMP_GE_OQ 0x1d
#define _CMP_GT_OQ 0x1e
#define _CMP_TRUE_US 0x1f
#define _XCR_XFEATURE_ENABLED_MASK 0
#define _XBEGIN_STARTED (~0u)
#define _XABORT_EXPLICIT (1 << 0)
#define _XABORT_RETRY (1 << 1)
#define _XABORT_CONFLICT (1 << 2)
#define _XABORT_CAPACITY (1 << 3)
#define _XABORT_DEBUG (1 << 4)
#define _XABORT_NESTED (1 << 5)
#define _XABORT_CODE(status) (((status) >> 24) & 0xFF)

typedef enum {
    _MM_CMPINT_EQ, _MM_CMPINT_LT, _MM_CMPINT_LE, _MM_CMPINT_UNUSED, _MM_CMPINT_NE, _MM_CMPINT_NLT, _MM_CMPINT_NLE
} _MM_CMPINT_ENUM;
typedef enum { _MM_TERNLOG_A = 0xf0, _MM_TERNLOG_B = 0xcc, _MM_TERNLOG_C = 0xaa } _MM_TERNLOG_ENUM;
#define _MM_CMPINT_GE _MM_CMPINT_NLT
#define _MM_CMPINT_GT _MM_CMPINT_NLE
typedef enum {
    _MM_MANT_NORM_1_2, _MM_MANT_NORM_p5_2, _MM_MANT_NORM_p5_1, _MM_MANT_NORM_p75_1p5
} _MM_MANTISSA_NORM_ENUM;
typedef enum { _MM_MANT_SIGN_src, _MM_MANT_SIGN_zero, _MM_MANT_SIGN_nan } _MM_MANTISSA_SIGN_ENUM;

/* _MM_PERM_AAAA to _MM_PERM_DDDD count in base 4. */
#define __PERM1(name) name##A, name##B, name##C, name##D
#define __PERM2(name) __PERM1(name##A), __PERM1(name##B), __PERM1(name##C), __PERM1(name##D)
#define __PERM3(name) __PERM2(name##A), __PERM2(name##B), __PERM2(name##C), __PERM2(name##D)
typedef enum { __PERM3(_MM_PERM_A), __PERM3(_MM_PERM_B), __PERM3(_MM_PERM_C), __PERM3(_MM_PERM_D) } _MM_PERM_ENUM;
#undef __PERM1
#undef __PERM2
#undef __PERM3

#pragma rcfe intrinsics "immintrin.h"
#pragma rcfe intrinsics "x86gprintrin.h"
#endif
