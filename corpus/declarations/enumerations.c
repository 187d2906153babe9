// args: -std=gnu17 --target=x86_64-linux-gnu
#define HAS_TYPE(value, type) _Static_assert(_Generic(value, type: 1, default: 0), "")
enum counting { ZERO, ONE, FIVE = 5, SIX, BACK = ONE };
_Static_assert(SIX == 6 && BACK == 1, "");
HAS_TYPE(SIX, int);
HAS_TYPE((enum counting)0, unsigned);
enum negative { MINUS = -1 };
HAS_TYPE((enum negative)0, int);
enum high { LOW, HIGH = 0x80000000 };
HAS_TYPE(LOW, unsigned);
enum wide { WIDE = 1L << 40 };
HAS_TYPE(WIDE, unsigned long);
enum mixed { BELOW = -1, ABOVE = 0x80000000 };
HAS_TYPE(ABOVE, long);
enum grows { LAST_INT = 0x7fffffff, BEYOND };
_Static_assert(BEYOND == 0x80000000, "");
enum overflows { LAST = 0xffffffffffffffff, WRAPS }; // expect: warning enum-too-large
enum no_type { NEGATIVE = -1, ENORMOUS = 0xffffffffffffffff }; // expect: warning enum-too-large
enum __attribute__((packed)) small { SMALL = 255 };
enum medium { MEDIUM = -129 } __attribute__((packed));
_Static_assert(sizeof(enum small) == 1 && sizeof(enum medium) == 2, "");
enum fixed : unsigned char { FIXED = 255 };
_Static_assert(sizeof(enum fixed) == 1 && sizeof FIXED == 1, "");
enum fixed_too_large : unsigned char { TOO_LARGE = 256 }; // expect: error
enum fixed_negative : unsigned { BELOW_ZERO = -1 };
enum fixed_overflows : signed char { EDGE = 127, OVER }; // expect: error
enum fixed_float : float { FLOATING }; // expect: error
enum declared : short;
enum declared complete_already;
enum declared : long { DIFFERS }; // expect: error
enum plain { PLAIN }; enum plain : int; // expect: error
enum counting { AGAIN }; // expect: error
enum empty {}; // expect: error
int variable;
enum not_constant { VARIABLE = variable }; // expect: error
enum not_integer { FRACTION = 1.5 }; // expect: error
enum inside { SIZE = sizeof(enum inside) }; // expect: error
enum forward *pointer;
enum forward object; // expect: error
