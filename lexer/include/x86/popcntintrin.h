/* Population count. */
#ifndef __POPCNTINTRIN_H
#define __POPCNTINTRIN_H

#pragma rcfe intrinsics "popcntintrin.h"
#endif
