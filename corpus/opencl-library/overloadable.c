// args: -std=gnu17 -Wno-unused-value
#define OVERLOAD __attribute__((overloadable))
#define PICKS(call, size) _Static_assert(sizeof(call) == size, #call)
typedef struct { char bytes[1]; } One;
typedef struct { char bytes[2]; } Two;
typedef struct { char bytes[3]; } Three;
enum Tone { LOW };
struct Bits { unsigned narrow : 3; };

OVERLOAD One number(int);
OVERLOAD Two number(unsigned);
OVERLOAD Three number(double);
OVERLOAD One width(int);
OVERLOAD Two width(long);
OVERLOAD One pointer(int *);
OVERLOAD Two pointer(const int *);
OVERLOAD Three pointer(void *);
OVERLOAD One truth(_Bool);
OVERLOAD Two truth(const void *);
OVERLOAD One rest(int, ...);
OVERLOAD Two rest(int, long);
OVERLOAD One only_in_c(float *);
OVERLOAD Two only_in_c(One);

void choices(short s, float f, enum Tone tone, struct Bits bits, int *p, const int *c, char *text, void *any) {
    int row[2];
    PICKS(number(s), 1);
    PICKS(number(tone), 2);
    PICKS(width(bits.narrow), 1);
    PICKS(number(f), 3);
    PICKS(pointer(row), 1);
    PICKS(pointer(c), 2);
    PICKS(pointer(text), 3);
    PICKS(truth(p), 2);
    PICKS(rest(1, f), 2);
    PICKS(rest(1, p), 1);
    PICKS(only_in_c(any), 1);
    PICKS(only_in_c(0), 1);
    number(1L); // expect: error
    number(p); // expect: error
    pointer(0); // expect: error
    only_in_c(1); // expect: error
    rest(); // expect: error
}
