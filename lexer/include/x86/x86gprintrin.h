/* The scalar extensions. */
#include <immintrin.h>
