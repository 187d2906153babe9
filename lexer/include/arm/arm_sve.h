/* Arm's Scalable Vector Extension. The vectors are declared when they are first named. */
#ifndef __ARM_SVE_H
#define __ARM_SVE_H
#include <stdbool.h>
#include <arm_bf16.h>
#include <arm_vector_types.h>

enum svpattern {
    SV_POW2, SV_VL1, SV_VL2, SV_VL3, SV_VL4, SV_VL5, SV_VL6, SV_VL7, SV_VL8, SV_VL16, SV_VL32, SV_VL64,
    SV_VL128, SV_VL256, SV_MUL4 = 29, SV_MUL3, SV_ALL
};
enum svprfop {
    SV_PLDL1KEEP, SV_PLDL1STRM, SV_PLDL2KEEP, SV_PLDL2STRM, SV_PLDL3KEEP, SV_PLDL3STRM,
    SV_PSTL1KEEP = 8, SV_PSTL1STRM, SV_PSTL2KEEP, SV_PSTL2STRM, SV_PSTL3KEEP, SV_PSTL3STRM
};

#pragma rcfe intrinsics "arm_sve.h"
#endif
