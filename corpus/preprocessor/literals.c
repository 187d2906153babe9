// args: -std=gnu23 --target=x86_64-linux-gnu
static_assert(0b1010 == 10 && 0'17 == 15 && 1'000 == 0x3e8 && 0x1p4 == 16 && 09.5 > 9);
static_assert('\377' == -1 && u8'\377' == 255 && '\e' == 27 && L'é' == 0xe9 && U'\U0001F600' == 0x1f600);
static_assert(sizeof "é" == 3 && sizeof u"😀" == 6 && sizeof("a" L"b") == 12 && sizeof("\x1" "2") == 3);
int größe, *same = &gr\u00f6\u00dfe, $dollar;

int several = 'ab'; // expect: warning multichar
char unknown[] = "\q"; // expect: warning unknown-escape-sequence
int octal = 08; // expect: error
int binary = 0b12; // expect: error
int suffix = 1uu; // expect: error
float whole = 1f; // expect: error
double exponent = 1e+; // expect: error
double hexadecimal = 0x1.8; // expect: error
int joined = 0xe+1; // expect: error
long large = 18446744073709551616; // expect: error
int empty = ''; // expect: error
int narrow = 'é'; // expect: error
int wide = L'ab'; // expect: error
char range[] = "\x100"; // expect: error
char digits[] = "\u12"; // expect: error
char surrogate[] = "\ud800"; // expect: error
void *mixed = u"a" U"b"; // expect: error
