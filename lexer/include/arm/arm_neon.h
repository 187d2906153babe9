/* Arm's Advanced SIMD. */
#ifndef __ARM_NEON_H
#define __ARM_NEON_H
#if !defined __aarch64__ && !defined __ARM_FP && !defined __ARM_NEON
#error "arm_neon.h needs a processor with NEON: pass -mfpu=neon, and -mfloat-abi=hard or softfp"
#endif
#include <arm_bf16.h>
#include <arm_vector_types.h>

#ifdef __aarch64__
typedef uint8_t poly8_t;
typedef uint16_t poly16_t;
typedef uint64_t poly64_t;
typedef __uint128_t poly128_t;
#else
typedef int8_t poly8_t;
typedef int16_t poly16_t;
typedef int64_t poly64_t;
#endif

#pragma rcfe intrinsics "arm_neon.h"
#endif
