/* What is left of 3DNow!: MMX and the prefetches. */
#include <x86intrin.h>
