//! Warnings about conversions between numbers, and the comparisons that make them.

rows! {
    "constant-conversion" On "conversion"
        "A constant doesn't fit where it is stored, and changes its value."
        "unsigned char c = 256;";
    "bitfield-constant-conversion" On "constant-conversion"
        "A constant doesn't fit the bit-field that it is stored in."
        "struct { unsigned mode : 2; } flags = { 4 };";
    "single-bit-bitfield-constant-conversion" On "bitfield-constant-conversion"
        "1 is stored in a signed bit-field of one bit, and reads back as -1."
        "struct { int on : 1; } flags = { 1 };";
    "bitfield-enum-conversion" Off "conversion"
        "A bit-field can't hold every constant of the enumeration that is stored in it."
        "enum e { A, B, C }; struct { unsigned m : 1; } s; void f(enum e v) { s.m = v; }";
    "literal-conversion" On "conversion"
        "A floating literal is converted to an integer, and changes its value."
        "int half = 0.5;";
    "integer-overflow" On ""
        "Arithmetic on constants overflows its signed type, which is undefined."
        "long long bytes = 4 * 1024 * 1024 * 1024;";
    "implicit-int-conversion" Off "conversion"
        "An integer is converted to a type that may be too narrow for it."
        "char low(int n) { return n; }";
    "shorten-64-to-32" Off "implicit-int-conversion"
        "A 64-bit integer is converted to 32 bits."
        "int low(long long n) { return n; }";
    "implicit-int-conversion-on-negation" Off "implicit-int-conversion"
        "A negated integer is converted to a type that may be too narrow for it."
        "signed char flip(signed char n) { return -n; }";
    "sign-conversion" Off "conversion"
        "A conversion between a signed and an unsigned integer may change the value."
        "unsigned size(int n) { return n; }";
    "float-conversion" Off "conversion"
        "A floating value is converted to an integer, which drops its fraction."
        "int whole(float x) { return x; }";
    "float-overflow-conversion" Off "float-conversion"
        "A floating constant is at or past the limit of the integer type that it is converted to."
        "int big = 1e10 * 2;";
    "float-zero-conversion" Off "float-conversion"
        "A floating constant that isn't zero becomes zero as an integer."
        "int third = 1.0 / 3;";
    "implicit-float-conversion" Off "conversion"
        "A floating value is converted to a type with fewer digits."
        "float narrow(double x) { return x; }";
    "implicit-int-float-conversion" Off "implicit-float-conversion"
        "An integer is converted to a floating type that has too few digits for it."
        "float real(int n) { return n; }";
    "implicit-const-int-float-conversion" On "implicit-int-float-conversion"
        "An integer constant is rounded by its conversion to a floating type."
        "float greatest = 2147483647;";
    "double-promotion" Off ""
        "A floating value is widened, most often by a constant without `f`. Many devices are far slower with `double`."
        "float half(float x) { return x * 0.5; }";
    "tautological-constant-compare" On "tautological-compare"
        "A truth value is compared with 0 or 1 so that the result is always the same."
        "int f(int a, int b) { return (a < b) <= 1; }";
    "tautological-constant-out-of-range-compare" On "tautological-constant-compare"
        "An operand is compared with a constant that its type can't hold, so the result is always the same."
        "int is_end(unsigned char c) { return c == -1; }";
    "tautological-type-limit-compare" Off "type-limits"
        "An operand is compared with the limit of its type so that the result is always the same."
        "int fits(unsigned char c) { return c <= 255; }";
    "tautological-unsigned-zero-compare" Off "type-limits"
        "An unsigned operand is tested for being below zero, which it never is."
        "int is_negative(unsigned n) { return n < 0; }";
    "tautological-unsigned-char-zero-compare" Off "type-limits"
        "A `char` is tested for being below zero where `char` is unsigned."
        ["-funsigned-char"] "int is_high(char c) { return c < 0; }";
    "tautological-unsigned-enum-zero-compare" Off "type-limits"
        "An enumeration without negative constants is tested for being below zero."
        ["--target=x86_64-linux-gnu"] "enum e { A, B }; int is_bad(enum e v) { return v < 0; }";
    "tautological-value-range-compare" Off "tautological-constant-in-range-compare"
        "An operand's own arithmetic keeps it on one side of the constant that it is compared with."
        "int f(int n) { return (n & 7) > 7; }";
    "sign-compare" Off "extra"
        "An operand that can be negative is compared as unsigned, so -1 counts as the greatest value."
        "int f(int i, unsigned n) { return i < n; }";
    "conversion" Off ""
        "An implicit conversion may change a value, or an address space conversion is needless."
        ["-xcl -cl-std=CL2.0"] "kernel void k(global int *p) { *to_global(p) = 0; }";
    "implicit-conversion-floating-point-to-bool" On ""
        "A floating number is passed as a truth value, and the argument beside it the other way round."
        "void mix(_Bool clamps, float weight);\nvoid f(float weight, _Bool clamps) { mix(weight, clamps); }";
    "null-conversion" On "conversion"
        "`nullptr` is converted to `bool`."
        ["-std=c23"] "void f(void) { bool is_set = nullptr; }";
}
