/* The extensions that work on general registers. */
#ifndef __X86GPRINTRIN_H
#define __X86GPRINTRIN_H
#include <immintrin.h>
#endif
