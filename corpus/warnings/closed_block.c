// args: -std=c17
void first(void) { long helper(long); helper(1); }
void second(void) {
    _Static_assert(sizeof helper(1) == sizeof(long), ""); // expect: warning out-of-scope-function
}
long helper(long);
void third(void) { helper(1); }
