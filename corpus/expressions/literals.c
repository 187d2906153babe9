// args: -std=gnu23
#define HAS_TYPE(value, type) static_assert(_Generic(value, type: 1, default: 0))
HAS_TYPE(2147483647, int);
HAS_TYPE(2147483648, long);
HAS_TYPE(0x80000000, unsigned);
HAS_TYPE(0x8000000000000000, unsigned long);
HAS_TYPE(1ul, unsigned long);
HAS_TYPE(1ll, long long);
HAS_TYPE(9223372036854775808, unsigned long long); // expect: warning implicitly-unsigned-literal
HAS_TYPE(0wb, _BitInt(2));
HAS_TYPE(255uwb, unsigned _BitInt(8));
HAS_TYPE(255wb, _BitInt(9));
HAS_TYPE('a', int);
HAS_TYPE(u8'a', unsigned char);
HAS_TYPE(u'a', unsigned short);
HAS_TYPE(U"a", unsigned *);
HAS_TYPE(u8"a", unsigned char *);
HAS_TYPE(1.0L, long double);
HAS_TYPE(1.0f16, _Float16);
HAS_TYPE(1.0q, __float128);
HAS_TYPE(2.0fi, _Complex float);
HAS_TYPE(true, bool);
float huge = 1e39f; // expect: warning literal-range
float tiny = 1e-60f; // expect: warning literal-range
float zero = 0e-60f;
double half = 1.0h; // expect: error
