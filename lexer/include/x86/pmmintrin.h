/* SSE3. */
#ifndef __PMMINTRIN_H
#define __PMMINTRIN_H
#include <emmintrin.h>

/* prototypes */

/* Other names for the same instructions. */
#define _mm_loaddup_pd(address) _mm_load1_pd(address)
#endif
