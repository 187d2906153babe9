// args: --target=x86_64-linux-gnu
#include <stdbool.h>
struct flags { unsigned mode : 2; int on : 1; };
void constants(struct flags *f, int c) {
    int i = 1.5; // expect: warning literal-conversion
    i = -1e20; // expect: warning literal-conversion
    i = 2.0;
    i = (int)1.5;
    float x = 16777217; // expect: warning implicit-const-int-float-conversion
    x = 16777216;
    char low = c ? 1 : 300; // expect: warning constant-conversion
    low = 0xff;
    f->mode = 4; // expect: warning bitfield-constant-conversion
    f->mode = 3;
    f->mode = ~0;
    f->on = 1; // expect: warning single-bit-bitfield-constant-conversion
    f->on = true;
    struct flags listed = { 5, -1 }; // expect: warning bitfield-constant-conversion
}
long overflows(int n) {
    n += 2147483647 + 1; // expect: warning integer-overflow
    n += 2147483646 + 1;
    n += -(-2147483647 - 1); // expect: warning integer-overflow
    n += 2147483647u + 1;
    n += sizeof(65536 * 65536);
    return n + 65536 * 65536; // expect: warning integer-overflow
}
int ranges(unsigned char c, short s, int i) {
    if (c == -1) return 1; // expect: warning tautological-constant-out-of-range-compare
    if (256 > c) return 2; // expect: warning tautological-constant-out-of-range-compare
    if (i < 5000000000) return 3; // expect: warning tautological-constant-out-of-range-compare
    if ((i < s) == 2) return 4; // expect: warning tautological-constant-out-of-range-compare
    if ((i < s) > 1) return 5; // expect: warning tautological-constant-compare
    return c == 255 || s == -32768 || c <= 255 || s < 70000u;
}
