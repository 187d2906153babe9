// args: --target=x86_64-linux-gnu -ffreestanding -mavx512f
#include <immintrin.h>
enum { LAST = 7 };
#define LANE(a, n) ((n) < 8 ? _mm_extract_epi16(a, n) : 0)

int lanes(__m128i a, int n) {
    int sum = _mm_extract_epi16(a, LAST) + LANE(a, 9);
    sum += _mm_extract_epi16(a, LAST + 1); // expect: error
    sum += _mm_extract_epi16(a, n); // expect: error
    if (LAST > 8) sum += _mm_extract_epi16(a, -1);
    return sum;
}
__m512 rounded(__m512 a, const float *p, __m512i index) {
    a = _mm512_add_round_ps(a, a, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
    a = _mm512_add_round_ps(a, a, _MM_FROUND_TO_ZERO); // expect: error
    return _mm512_mask_i32gather_ps(a, 1, index, p, 3); // expect: error
}
