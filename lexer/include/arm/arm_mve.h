/* Arm's M-profile Vector Extension. The vectors are declared when they are first named. */
#ifndef __ARM_MVE_H
#define __ARM_MVE_H
#if !__ARM_FEATURE_MVE
#error "arm_mve.h needs a processor with MVE: pass -mcpu=cortex-m55, or add +mve to -march"
#endif
#include <stdint.h>

typedef uint16_t mve_pred16_t;
typedef __fp16 float16_t;
typedef float float32_t;

#pragma rcfe intrinsics "arm_mve.h"
#endif
