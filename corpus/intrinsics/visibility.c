// args: --target=x86_64-linux-gnu -ffreestanding
int early(void) { return _mm_getcsr(); } // expect: error
#include <emmintrin.h>

// The names of a header that isn't included are the program's own.
typedef struct { __m128i halves[2]; } __m256i;
static __m256i _mm256_add_epi32(__m256i a, __m256i b) { return a; }
__m256i own(__m256i a) { return _mm256_add_epi32(a, a); }
int later(__m128i a) { return _mm_extract_epi8(a, 0); } // expect: error

// A local name hides no type from a signature.
float hidden(const float *p) {
    int __m128 = 0;
    return _mm_cvtss_f32(_mm_loadu_ps(p + __m128));
}
__m128 (*const pointer)(__m128, __m128) = _mm_add_ps;
_Static_assert(_Alignof(__m128i) == 16 && _Alignof(__m128i_u) == 1, "");
_Static_assert(__has_builtin(__builtin_ia32_pause) && !__has_builtin(__builtin_arm_wfi), "");

#include <smmintrin.h>
__v4sf lanes;
