// args: --target=x86_64-linux-gnu -ffreestanding
#include <immintrin.h>

void plain(__m256i *p) {
    *p = _mm256_add_epi32(*p, *p); // expect: warning missing-target-feature
    *p = _mm256_sub_epi32(*p, *p);
    *p = _mm256_maskz_add_epi8(1, *p, *p); // expect: warning missing-target-feature
}
__attribute__((target("avx512f"))) void implied(__m256i *p) { *p = _mm256_add_epi32(*p, *p); }

__attribute__((target("sse4.1"))) void declared(__m128 *p);
void declared(__m128 *p) { *p = _mm_floor_ps(*p); }

#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
void by_clang(__m256i *p) { *p = _mm256_add_epi32(*p, *p); }
#pragma clang attribute pop

#pragma GCC push_options
#pragma GCC target("bmi2", "popcnt")
unsigned by_gcc(unsigned a) { return _pext_u32(a, _mm_popcnt_u32(a)); }
#pragma GCC pop_options
unsigned after(unsigned a) { return _pext_u32(a, a); } // expect: warning missing-target-feature

// No code is made for these two, nor for the branch.
static inline unsigned inner(unsigned a) { return _pdep_u32(a, a); }
static inline unsigned outer(unsigned a) { return inner(a); }
unsigned dead(unsigned a) { return sizeof a > 4 ? outer(a) : 0; }

static inline unsigned listed(unsigned a) { return _blsr_u32(a); } // expect: warning missing-target-feature
unsigned (*const table[])(unsigned) = { listed };
