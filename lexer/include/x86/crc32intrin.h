/* The checksum instructions, which came with SSE4.2. */
#include <smmintrin.h>
