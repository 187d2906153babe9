// args: -std=c23 -ffast-math --target=x86_64-linux-gnu
typedef int loose __attribute__((aligned(1)));
void take(int *), take_loose(loose *), outside(void), *reserve(int) __attribute__((alloc_align(1)));
__attribute__((enforce_tcb_leaf("core"))) void leaf(void);
__attribute__((enforce_tcb("core"))) void trusted(void) {
    outside(); // expect: warning tcb-enforcement
    leaf();
}
int f(loose *p, int *q, double x) {
    take(p); // expect: warning align-mismatch
    take(q);
    take_loose(p);
    take(reserve(24)); // expect: warning non-power-of-two-alignment
    take(reserve(32));
    take(__builtin_assume_aligned(q, 1ull << 40)); // expect: warning builtin-assume-aligned-alignment
    take(__builtin_assume_aligned(q, 64));
    take(false); // expect: warning bool-conversion
    take(nullptr);
    if (__builtin_isnan(x)) return 1; // expect: warning nan-infinity-disabled
    if (__builtin_isinf(x)) return 2; // expect: warning nan-infinity-disabled
    return __builtin_signbit(x);
}
enum plain : int { A };
enum fixed : const int { B }; // expect: warning underlying-cv-qualifier-ignored
enum shared : _Atomic int { C }; // expect: error
_ExtInt(7) old; // expect: warning deprecated-type
_BitInt(7) new;
struct bytes { char low : 4; char high : 8 __attribute__((packed)); }; // expect: warning attribute-packed-for-bitfield
struct words { int low : 4; int high : 8 __attribute__((packed)); };
