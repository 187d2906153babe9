/* WebAssembly's SIMD. */
#ifndef __WASM_SIMD128_H
#define __WASM_SIMD128_H
#include <stdbool.h>
#include <stdint.h>

typedef int32_t v128_t __attribute__((__vector_size__(16), __aligned__(16)));
typedef int32_t __v128_u __attribute__((__vector_size__(16), __aligned__(1)));
typedef signed char __i8x16 __attribute__((__vector_size__(16)));
typedef unsigned char __u8x16 __attribute__((__vector_size__(16)));
typedef short __i16x8 __attribute__((__vector_size__(16)));
typedef unsigned short __u16x8 __attribute__((__vector_size__(16)));
typedef int __i32x4 __attribute__((__vector_size__(16)));
typedef unsigned __u32x4 __attribute__((__vector_size__(16)));
typedef long long __i64x2 __attribute__((__vector_size__(16)));
typedef unsigned long long __u64x2 __attribute__((__vector_size__(16)));
typedef __fp16 __f16x8 __attribute__((__vector_size__(16)));
typedef float __f32x4 __attribute__((__vector_size__(16)));
typedef double __f64x2 __attribute__((__vector_size__(16)));
typedef signed char __i8x8 __attribute__((__vector_size__(8)));
typedef unsigned char __u8x8 __attribute__((__vector_size__(8)));
typedef short __i16x4 __attribute__((__vector_size__(8)));
typedef unsigned short __u16x4 __attribute__((__vector_size__(8)));
typedef int __i32x2 __attribute__((__vector_size__(8)));
typedef unsigned __u32x2 __attribute__((__vector_size__(8)));
typedef float __f32x2 __attribute__((__vector_size__(8)));

#pragma rcfe intrinsics "wasm_simd128.h"
#endif
