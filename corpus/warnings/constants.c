// args: --target=x86_64-linux-gnu
#define ZERO 0
unsigned char wrapped = 256; // expect: warning constant-conversion
unsigned char all_ones = -1;
signed char flipped = 200; // expect: warning constant-conversion
signed char pattern = 0xff;
char listed[] = {200};
short narrow = 1 << 20; // expect: warning constant-conversion
int compute(int n, long wide, char c, double d) {
    n = n / 0; // expect: warning division-by-zero
    n %= ZERO; // expect: warning division-by-zero
    d = d / 0;
    n = ZERO ? n / ZERO : 0;
    n = ZERO && n / ZERO;
    n = sizeof(n / 0);
    n = n << 32; // expect: warning shift-count-overflow
    n = n >> -1; // expect: warning shift-count-negative
    wide = wide << 32;
    n = c << 8;
    c <<= 8; // expect: warning shift-count-overflow
    n = 1 << 31;
    n = 4 << 30; // expect: warning shift-overflow
    n = -1 << 2; // expect: warning shift-negative-value
    if (sizeof n > 4)
        n = n >> 32;
    c = 1000; // expect: warning constant-conversion
    c = (char)1000;
    return n;
    n = n / 0;
}
