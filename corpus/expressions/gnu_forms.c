// args: -std=gnu17 -Wno-unused-value
struct record { int a; struct { int b[4]; } inner; int bit : 1; union { int c; }; };
struct opaque;
void offsets(int n) {
    _Static_assert(__builtin_offsetof(struct record, inner.b[2]) == 12, "");
    _Static_assert(__builtin_offsetof(struct record, c) == 24, "");
    __builtin_offsetof(struct record, inner.b[n]);
    __builtin_offsetof(struct record, missing); // expect: error
    __builtin_offsetof(struct record, bit); // expect: error
    __builtin_offsetof(struct record, a[0]); // expect: error
    __builtin_offsetof(struct record, a.b); // expect: error
    __builtin_offsetof(struct record, inner.b[1.0]); // expect: error
    __builtin_offsetof(struct opaque, a); // expect: error
    __builtin_offsetof(int, a); // expect: error
}
void choices(int n) {
    _Static_assert(__builtin_types_compatible_p(const int[], int[2]), "");
    _Static_assert(!__builtin_types_compatible_p(char, signed char), "");
    __builtin_choose_expr(1, n, 1.0) = 2;
    __builtin_choose_expr(n, 1, 2); // expect: error
    __builtin_bit_cast(float, n);
    __builtin_bit_cast(double, n); // expect: error
}
void arguments(__builtin_va_list list, int n) {
    __builtin_va_arg(list, int);
    __builtin_va_arg(n, int); // expect: error
    __builtin_va_arg(list, struct opaque); // expect: error
    __builtin_va_arg(list, float); // expect: warning varargs
    __builtin_va_arg(list, char); // expect: warning varargs
}
