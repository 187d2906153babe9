/* Microsoft's intrinsics. Most need no header once its extensions are on. */
#ifndef __INTRIN_H
#define __INTRIN_H
#if defined __i386__ || defined __x86_64__
#include <x86intrin.h>
#pragma rcfe intrinsics "intrin.h"
#elif defined __aarch64__
#include <arm_acle.h>
typedef enum {
    _ARM64_BARRIER_OSHLD = 1, _ARM64_BARRIER_OSHST, _ARM64_BARRIER_OSH,
    _ARM64_BARRIER_NSHLD = 5, _ARM64_BARRIER_NSHST, _ARM64_BARRIER_NSH,
    _ARM64_BARRIER_ISHLD = 9, _ARM64_BARRIER_ISHST, _ARM64_BARRIER_ISH,
    _ARM64_BARRIER_LD = 13, _ARM64_BARRIER_ST, _ARM64_BARRIER_SY
} _ARM64INTR_BARRIER_TYPE;
#else
typedef enum {
    _ARM_BARRIER_OSHST = 2, _ARM_BARRIER_OSH, _ARM_BARRIER_NSHST = 6, _ARM_BARRIER_NSH,
    _ARM_BARRIER_ISHST = 10, _ARM_BARRIER_ISH, _ARM_BARRIER_ST = 14, _ARM_BARRIER_SY
} _ARMINTR_BARRIER_TYPE;
#endif
#if __STDC_HOSTED__
#include <setjmp.h>
#endif
#endif
