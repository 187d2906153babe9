/* PowerPC's AltiVec and VSX. `vector`, `bool` and `pixel` are the parser's. */
#ifndef __ALTIVEC_H
#define __ALTIVEC_H
#ifndef __ALTIVEC__
#error "altivec.h needs a processor with AltiVec: pass -maltivec"
#endif
#include <stddef.h>

/* The tests of a predicate. */
#define __CR6_EQ 0
#define __CR6_EQ_REV 1
#define __CR6_LT 2
#define __CR6_LT_REV 3
#define __CR6_GT 4
#define __CR6_GT_REV 5
#define __CR6_SO 6
#define __CR6_SO_REV 7

/* The classes for vec_test_data_class. */
#define __VEC_CLASS_FP_SUBNORMAL_N 0x01
#define __VEC_CLASS_FP_SUBNORMAL_P 0x02
#define __VEC_CLASS_FP_SUBNORMAL 0x03
#define __VEC_CLASS_FP_ZERO_N 0x04
#define __VEC_CLASS_FP_ZERO_P 0x08
#define __VEC_CLASS_FP_ZERO 0x0c
#define __VEC_CLASS_FP_INFINITY_N 0x10
#define __VEC_CLASS_FP_INFINITY_P 0x20
#define __VEC_CLASS_FP_INFINITY 0x30
#define __VEC_CLASS_FP_NAN 0x40
#define __VEC_CLASS_FP_NOT_NORMAL 0x7f

#pragma rcfe intrinsics "altivec.h"
#endif
