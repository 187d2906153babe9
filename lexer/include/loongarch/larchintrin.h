/* LoongArch's scalar instructions that C has no operator for. */
#ifndef _LOONGARCH_BASE_INTRIN_H
#define _LOONGARCH_BASE_INTRIN_H

typedef struct rdtime { unsigned int value, timeid; } __rdtime_t;
typedef struct drdtime { unsigned long dvalue, dtimeid; } __drdtime_t;

#pragma rcfe intrinsics "larchintrin.h"
__drdtime_t __rdtime_d(void);
__rdtime_t __rdtimeh_w(void), __rdtimel_w(void);
#endif
