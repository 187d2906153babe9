// args:
static const char *const names[] = {"first", "second"};
static const char *const second = names[1], *const tail = second + 2;
static const struct { unsigned low : 4, high : 4; const char *name; } bits = {.high = 9, .name = "bits"};
int lengths[tail - second == 2 && __builtin_strlen(tail) == 4 && *tail == 'c' ? 1 : -1]; // expect: warning gnu-folding-constant
int fields[bits.low == 0 && bits.high == 9 && bits.name[3] == 's' ? 1 : -1]; // expect: warning gnu-folding-constant
int found[__builtin_strchr(second, 'o') - second == 3 && !__builtin_strchr(second, 'z') ? 1 : -1]; // expect: warning gnu-folding-constant
_Static_assert(__builtin_strcmp("a\xff", "ab") > 0 && !__builtin_strncmp("ab", "ac", 1), "");
void automatic(void) {
    int *const local = (int[]){1};
    static int *escaped = local; // expect: error
}
