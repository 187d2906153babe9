// args: --target=x86_64-linux-gnu
__attribute__((target("avx2,no-sse4.2,tune=znver2"))) void features(void) {}
__attribute__((target("arch=haswell"))) void processor(void) {}
__attribute__((target("avx22"))) void misspelt(void) {} // expect: warning ignored-attributes
__attribute__((target("arch=hasswell"))) void misspelt_too(void) {} // expect: warning ignored-attributes

#pragma clang attribute push (__attribute__((cold)), apply_to = function)
void rare(void);
#pragma clang attribute pop
#pragma clang attribute push (__attribute__((cold)), apply_to = function) // expect: warning pragma-clang-attribute
int no_function;
#pragma clang attribute pop

enum side { LEFT __attribute__((deprecated)), RIGHT };
int choose(enum side side) {
    switch (side) {
    case LEFT: // expect: warning deprecated-declarations-switch-case
        return LEFT; // expect: warning deprecated-declarations
    case RIGHT:
        return RIGHT;
    }
}
