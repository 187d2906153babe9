/* Aligned allocation for vectors. */
#ifndef __MM_MALLOC_H
#define __MM_MALLOC_H
#include <stdlib.h>

#ifndef _WIN32
int posix_memalign(void **, size_t, size_t);
#endif
#ifndef _mm_malloc
void *_mm_malloc(size_t __size, size_t __alignment);
void _mm_free(void *__memory);
#endif
#endif
