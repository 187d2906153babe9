/* MMX. */
#ifndef __MMINTRIN_H
#define __MMINTRIN_H

#pragma rcfe intrinsics "mmintrin.h"
#endif
