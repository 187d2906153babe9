/* SSE4a. */
#ifndef __AMMINTRIN_H
#define __AMMINTRIN_H
#include <pmmintrin.h>

#pragma rcfe intrinsics "ammintrin.h"
#endif
