// args: -std=gnu17 -Wno-unused-value
int counter;
const char *outside = __func__;
void names(void) {
    countr++;
    missing;
    NULL;
    unknown_function(1);
    unknown_function(2);
    malloc(4);
    __builtin_nothing();
    __builtin_expect;
    (__builtin_expect)(1, 1);
    (not_declared)(1);
    _Static_assert(sizeof __func__ == 6, "");
    _Static_assert(sizeof __PRETTY_FUNCTION__ == sizeof "void names(void)", "");
}
