/* Every x86 intrinsic. */
#ifndef __X86INTRIN_H
#define __X86INTRIN_H
#include <immintrin.h>
#include <ammintrin.h>

#define _rotl(value, count) __rold((value), (count))
#define _rotr(value, count) __rord((value), (count))
#define _rotwl(value, count) __rolw((value), (count))
#define _rotwr(value, count) __rorw((value), (count))
#ifdef __LP64__
#define _lrotl(value, count) __rolq((value), (count))
#define _lrotr(value, count) __rorq((value), (count))
#else
#define _lrotl(value, count) __rold((value), (count))
#define _lrotr(value, count) __rord((value), (count))
#endif
#define _rdtsc() __rdtsc()
#define _bswap(value) __bswapd((value))
#define _bswap64(value) __bswapq((value))
#define _popcnt32(value) __popcntd((value))
#define _popcnt64(value) __popcntq((value))
#define _bit_scan_forward(value) __bsfd((value))
#define _bit_scan_reverse(value) __bsrd((value))

/* prototypes */
#endif
