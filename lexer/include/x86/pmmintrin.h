/* SSE3. */
#ifndef __PMMINTRIN_H
#define __PMMINTRIN_H
#include <emmintrin.h>

#pragma rcfe intrinsics "pmmintrin.h"
#endif
