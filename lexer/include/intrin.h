/* Microsoft's intrinsics. */
#ifndef __INTRIN_H
#define __INTRIN_H
#if defined __i386__ || defined __x86_64__
#include <x86intrin.h>
#pragma rcfe intrinsics "intrin.h"
#endif
#if __STDC_HOSTED__
#include <setjmp.h>
#endif
#endif
