// args: -std=c11 -w
_Static_assert(1 + 2 * 3 - 4 / 2 == 5, "");
_Static_assert(20 - 5 - 3 == 12 && 64 / 4 / 2 == 8, "");
_Static_assert((1 << 2 + 1) == 8 && (1 << 2 < 5) == 1, "");
_Static_assert((4 | 1 ^ 3 & 2 == 2) == 4 && (6 | 1 ^ 3 & 2) == 7, "");
_Static_assert((1 || 0 && 0) == 1 && (0 && 0 | 1 || 2 > 1 + 1 * 0) == 1, "");
_Static_assert((1 ? 2 : 0 ? 3 : 4) == 2 && (0 ?: 5) == 5, "");
_Static_assert(sizeof(char) * 3 == 3 && sizeof(char) - 1 == 0 && sizeof(char[]){1, 2} == 2, "");
_Static_assert(-(char)1 - -1 == 0 && !0 + 1 == 2, "");
