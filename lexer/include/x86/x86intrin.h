/* Every x86 intrinsic. */
#ifndef __X86INTRIN_H
#define __X86INTRIN_H
#include <immintrin.h>
#include <ammintrin.h>

#ifdef __LP64__
#define _lrotl(value, count) __rolq((value), (count))
#define _lrotr(value, count) __rorq((value), (count))
#elif !defined _MSC_VER
#define _lrotl(value, count) __rold((value), (count))
#define _lrotr(value, count) __rord((value), (count))
#endif
#define __RDPRU_MPERF 0
#define __RDPRU_APERF 1
#define _MM_PCOMCTRL_LT 0
#define _MM_PCOMCTRL_LE 1
#define _MM_PCOMCTRL_GT 2
#define _MM_PCOMCTRL_GE 3
#define _MM_PCOMCTRL_EQ 4
#define _MM_PCOMCTRL_NEQ 5
#define _MM_PCOMCTRL_FALSE 6
#define _MM_PCOMCTRL_TRUE 7

#pragma rcfe intrinsics "x86intrin.h"
#endif
