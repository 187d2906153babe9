/* PowerPC's AltiVec and VSX. `vector`, `bool` and `pixel` are the parser's. */
#ifndef __ALTIVEC_H
#define __ALTIVEC_H
#ifndef __ALTIVEC__
#error "altivec.h needs a processor with AltiVec: pass -maltivec"
#endif
#include <stddef.h>

#pragma rcfe intrinsics "altivec.h"
#endif
