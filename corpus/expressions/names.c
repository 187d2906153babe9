// args: -std=gnu17 -Wno-unused-value
int counter;
const char *outside = __func__; // expect: warning predefined-identifier-outside-function
void names(void) {
    countr++; // expect: error
    missing; // expect: error
    NULL; // expect: error
    unknown_function(1); // expect: error
    unknown_function(2);
    malloc(4); // expect: error
    __builtin_nothing(); // expect: error
    __builtin_expect; // expect: error
    (__builtin_expect)(1, 1);
    (not_declared)(1); // expect: error
    _Static_assert(sizeof __func__ == 6, "");
    _Static_assert(sizeof __PRETTY_FUNCTION__ == sizeof "void names(void)", "");
}
