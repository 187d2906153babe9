/* Arm's Advanced SIMD. */
#ifndef __ARM_NEON_H
#define __ARM_NEON_H
#ifndef __ARM_NEON
#error "arm_neon.h needs a processor with NEON: pass -mfpu=neon"
#endif
#include <stdint.h>

typedef __fp16 float16_t;
typedef float float32_t;
typedef double float64_t;
typedef uint8_t poly8_t;
typedef uint16_t poly16_t;
typedef uint64_t poly64_t;

#define __NEON_VECTOR(kind, element, name, lanes) \
    typedef __attribute__((kind(lanes))) element name##_t; \
    typedef struct name##x2_t { name##_t val[2]; } name##x2_t; \
    typedef struct name##x3_t { name##_t val[3]; } name##x3_t; \
    typedef struct name##x4_t { name##_t val[4]; } name##x4_t;
#define __NEON(kind, name, narrow, wide) \
    __NEON_VECTOR(kind, name##_t, name##x##narrow, narrow) \
    __NEON_VECTOR(kind, name##_t, name##x##wide, wide)
__NEON(__neon_vector_type__, int8, 8, 16)
__NEON(__neon_vector_type__, int16, 4, 8)
__NEON(__neon_vector_type__, int32, 2, 4)
__NEON(__neon_vector_type__, int64, 1, 2)
__NEON(__neon_vector_type__, uint8, 8, 16)
__NEON(__neon_vector_type__, uint16, 4, 8)
__NEON(__neon_vector_type__, uint32, 2, 4)
__NEON(__neon_vector_type__, uint64, 1, 2)
__NEON(__neon_polyvector_type__, poly8, 8, 16)
__NEON(__neon_polyvector_type__, poly16, 4, 8)
__NEON(__neon_polyvector_type__, poly64, 1, 2)
__NEON(__neon_vector_type__, float16, 4, 8)
__NEON(__neon_vector_type__, float32, 2, 4)
#ifdef __aarch64__
__NEON(__neon_vector_type__, float64, 1, 2)
typedef __uint128_t poly128_t;
#endif
#undef __NEON
#undef __NEON_VECTOR

/* prototypes */
#endif
