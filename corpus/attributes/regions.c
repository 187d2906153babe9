// args: -std=c23
#pragma clang attribute push(__attribute__((annotate("marked", 2))), apply_to = any(function, variable(unless(is_parameter)), record(unless(is_union))))
void marked(int parameter) { int local; }
struct with { int field; };
union without { int field; };
#pragma clang attribute pop
int after;
#pragma clang attribute outer.push([[nodiscard]], apply_to = hasType(functionType))
#pragma clang attribute push
#pragma clang attribute(__attribute__((overloadable)), apply_to = function)
int old(int);
#pragma clang attribute outer.pop
int old(float);
#pragma clang attribute pop
void use(void) {
    old(1); // expect: warning unused-result
    old(1.0f);
#pragma clang attribute push(__attribute__((uninitialized)), apply_to = variable(is_local))
    int inside;
#pragma clang attribute pop
    int outside;
}
#pragma clang attribute pop // expect: error
#pragma clang attribute push([[gnu::cold]], apply_to = variable) // expect: error
#pragma clang attribute(__attribute__((stdcall)), apply_to = function) // expect: error
#pragma clang attribute(__attribute__((cold)), apply_to = functions) // expect: error
#pragma clang attribute(__attribute__((cold))) // expect: error
#pragma clang attribute pop

#pragma GCC visibility push(hidden)
int hidden;
static int internal;
__attribute__((visibility("default"))) int shown;
extern int shown;
#pragma GCC visibility pop
#pragma GCC visibility pop // expect: error
__attribute__((visibility("default"))) extern int hidden; // expect: error

void early(void);
#pragma redefine_extname early early_v2
#pragma redefine_extname late late_v2
#pragma redefine_extname own own_v2
int late;
static int own; // expect: warning ignored-pragmas
__attribute__((annotate("varies", after))) int noted; // expect: error
#pragma clang attribute push // expect: error
