/* What Arm's vector extensions share. The vectors are declared when they are first named. */
#ifndef __ARM_NEON_TYPES_H
#define __ARM_NEON_TYPES_H
#include <stdint.h>

typedef __fp16 float16_t;
typedef float float32_t;
#ifdef __aarch64__
typedef double float64_t;
typedef __mfp8 mfloat8_t;
#endif
typedef uint64_t fpm_t;
enum __ARM_FPM_FORMAT { __ARM_FPM_E5M2, __ARM_FPM_E4M3 };
enum __ARM_FPM_OVERFLOW { __ARM_FPM_INFNAN, __ARM_FPM_SATURATE };

#pragma rcfe intrinsics "arm_vector_types.h"
#endif
