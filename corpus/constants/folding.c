// args: -std=gnu17 --target=x86_64-linux-gnu
#define HOLDS(condition) _Static_assert(condition, #condition)
struct Pair { char tag; long value[4]; };
const int limit = 4;
const struct Pair pair = {'p', {[2] = 7}};

HOLDS(-7 / 2 == -3 && -7 % 2 == -1 && -1 >> 1 == -1);
HOLDS(-1 > 0u && (unsigned char)300 == 44 && (_Bool)0.5);
HOLDS((unsigned __int128)-1 / 2 > 0xffffffffffffffff);
HOLDS((int)(0.1f + 0.2f == 0.3f) && !(0.1 + 0.2 == 0.3) && (int)-2.9 == -2);
HOLDS(1 || 1 / 0);
HOLDS(limit * 2 == 8 && pair.value[2] == 7 && pair.value[3] == 0 && "abc"[1] == 'b');
HOLDS((unsigned long)&((struct Pair *)0)->value[2] == 24);
HOLDS(__builtin_offsetof(struct Pair, value[1]) == 16 && &pair.value[3] - pair.value == 3);
HOLDS(__real__((1 + 2i) * (3 + 4i)) == -5);
HOLDS(__builtin_popcount(0xf0) == 4 && __builtin_clzll(1) == 63 && __builtin_bswap16(0x1234) == 0x3412);
HOLDS(__builtin_strlen("four") == 4 && __builtin_strcmp("a", "b") < 0);
HOLDS(__builtin_isinf(__builtin_huge_val()) && __builtin_isnan(__builtin_nanf("")));
HOLDS(__builtin_constant_p(limit) && __builtin_bit_cast(unsigned, 1.0f) == 0x3f800000);
HOLDS(__builtin_issubnormal(1e-40f) && __builtin_isnormal(1e-40) && __builtin_isfpclass(-0.0, 0x20));
HOLDS(__builtin_fpclassify(0, 1, 2, 3, 4, 1e-320) == 3 && *__builtin_strchr("abc", 'c') == 'c');
HOLDS(limit == 5); // expect: error
const struct { int : 2, low : 3, : 0, high : 3, last; } padded = {1, .high = -2, 5};
HOLDS(padded.low == 1 && padded.high == -2 && padded.last == 5);
