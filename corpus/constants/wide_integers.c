// args: -std=c23 --target=x86_64-linux-gnu
typedef unsigned _BitInt(256) U;
typedef _BitInt(200) S;
#define HIGH ((U)1 << 255)

static_assert(HIGH);
static_assert(HIGH + HIGH == 0 && HIGH - 1 < HIGH && (U)-1 > HIGH && ~(U)0 == (U)-1);
static_assert((U)-1 / 3 % 1000 == 645 && -(U)1 >> 254 == 3);
static_assert(((U)1 << 130) * ((U)1 << 125) == HIGH && (HIGH | 5) % 8 == 5 && (HIGH ^ HIGH) == 0);
static_assert((S)1 << 199 < 0 && (S)1 << 199 >> 198 == -2 && -((S)1 << 150) / ((S)1 << 149) == -2);
static_assert((unsigned __int128)(U)-1 == (unsigned __int128)-1 && (U)(unsigned __int128)-1 >> 128 == 0);
static_assert((U)(__int128)-1 >> 128 != 0 && (bool)HIGH && !!HIGH && (HIGH ? 1 : 0));
static_assert((double)HIGH == 0x1p255 && (U)0x1p255 == HIGH && (S)-0x1.8p150 == -((S)3 << 149));
static_assert(0x1'0000'0000'0000'0000'0000'0000'0000'0000uwb == (U)1 << 128);
static_assert(340282366920938463463374607431768211455wb > 0);
static_assert(sizeof 340282366920938463463374607431768211455uwb == 16);
static_assert(__builtin_popcountg((U)-1) == 256 && __builtin_clzg((U)1) == 255 && __builtin_ctzg(HIGH) == 255);

constexpr U large = HIGH + 7;
constexpr struct { U low : 130; } cut = {(U)1 << 129};
static_assert(large - HIGH == 7 && cut.low >> 129 == 1);
static_assert(HIGH == (U)1 << 254); // expect: error
int too_long[HIGH]; // expect: error
U quotient = HIGH / 0; // expect: error

int which(U value) {
    switch (value) {
    case HIGH: return 1;
    case HIGH + 1: return 2;
    case -1: return 3;
    case 0: return 4;
    case HIGH: return 5; // expect: error
    }
    return 0;
}

// The limit is on a constant's bits, and not on its type's.
static_assert((_BitInt(1000000))3 * 4 == 12);
unsigned _BitInt(1000000) all_ones = -1; // expect: error
