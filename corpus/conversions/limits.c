// args: --target=x86_64-linux-gnu -funsigned-char -Wtautological-constant-in-range-compare
#define LEAST 0
enum e { A, B };
int limits(unsigned u, unsigned char b, char c, enum e v, int i) {
    if (u < 0) return 1; // expect: warning tautological-unsigned-zero-compare
    if (0 <= u) return 2; // expect: warning tautological-unsigned-zero-compare
    if (b > 255) return 3; // expect: warning tautological-type-limit-compare
    if (c < 0) return 4; // expect: warning tautological-unsigned-char-zero-compare
    if (v >= 0) return 5; // expect: warning tautological-unsigned-enum-zero-compare
    if ((i & 7) > 7) return 6; // expect: warning tautological-value-range-compare
    return u <= 0 || u < LEAST || v < A || b >= 255 || (i & 7) + 1 > 7;
}
