/* The scalar intrinsics of the Arm C Language Extensions. */
#ifndef __ARM_ACLE_H
#define __ARM_ACLE_H
#include <stdint.h>

#ifdef __aarch64__
typedef struct { uint64_t val[8]; } data512_t;
#define _CHKFEAT_GCS 1
#else
typedef int32_t int8x4_t, int16x2_t;
typedef uint32_t uint8x4_t, uint16x2_t;
#endif

#pragma rcfe intrinsics "arm_acle.h"
#endif
