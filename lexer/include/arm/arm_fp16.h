/* Arm's scalar operations in half precision. */
#ifndef __ARM_FP16_H
#define __ARM_FP16_H
#include <stdint.h>

typedef __fp16 float16_t;

#pragma rcfe intrinsics "arm_fp16.h"
#endif
