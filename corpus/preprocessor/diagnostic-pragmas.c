// args: -std=gnu17
#define QUIET(code) _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdivision-by-zero\"") code _Pragma("GCC diagnostic pop")
#define DROP(code)
int f(int a) {
    QUIET(a /= 0;)
    DROP(_Pragma("GCC diagnostic ignored \"-Wdivision-by-zero\""))
    a /= 0; // expect: warning division-by-zero
#pragma clang diagnostic error "-Wdivision-by-zero"
    return a / 0; // expect: error
}
