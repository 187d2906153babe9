// args: -std=gnu17 -ffixed-point -Wno-unused-value
#define HAS_TYPE(value, type) _Static_assert(_Generic(value, type: 1, default: 0), "")
_Accum a; unsigned _Fract f; _Sat short _Accum s;
HAS_TYPE(1.5hk, short _Accum);
HAS_TYPE(0.5ulr, unsigned long _Fract);
HAS_TYPE(a + f, _Accum);
HAS_TYPE(a + s, _Sat _Accum);
HAS_TYPE(f * 2, unsigned _Fract);
HAS_TYPE(a + 1.0f, float);
void operators(void) {
    a << 1, a++, -a, !a, 1.0r;
    a % a; // expect: error
    ~a; // expect: error
    1 << a; // expect: error
    1.5r; // expect: error
    256.0hk; // expect: error
}
