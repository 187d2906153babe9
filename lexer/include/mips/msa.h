/* The MIPS SIMD Architecture. */
#if !defined _MSA_H && defined __mips_msa
#define _MSA_H 1
#include <__vectors_128.h>

#pragma rcfe intrinsics "msa.h"
#endif
