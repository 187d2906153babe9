// args: -ffreestanding --target=x86_64-linux-gnu -march=x86-64-v4 -mno-avx512cd
#include <cpuid.h>
#include <x86intrin.h>

#if !defined __SSE4_2__ || !defined __AVX512VL__ || defined __AVX512CD__ || defined __AES__
#error features
#endif

int sum(const void *data, __mmask16 mask) {
    __m512i wide = _mm512_maskz_loadu_epi32(mask, data);
    __m256i half = _mm256_shuffle_epi32(_mm512_castsi512_si256(wide), _MM_SHUFFLE(0, 1, 2, 3));
    _mm256_add_epi32(half); // expect: error
    _mm_add_epi32(half, half); // expect: error
    return _mm_cvtsi128_si32(_mm256_castsi256_si128(half)) + _tzcnt_u32(bit_AVX2);
}
