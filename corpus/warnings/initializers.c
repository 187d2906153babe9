// args: -Wall -Wextra
struct point { int x, y; };
struct line { struct point from, to; };
struct open { int n; int : 3; int rest[]; };
struct wrapped { int all[2]; };
struct tagged { char code[2]; char raw[2] __attribute__((nonstring)); };
struct point partial = { 1 }; // expect: warning missing-field-initializers
struct point zero = { 0 };
struct point none = {};
struct point named = { .x = 1 };
struct line cleared = { 0 };
struct line half = { { 1, 2 } }; // expect: warning missing-field-initializers
struct line inner = { { 1 }, { 2, 3 } }; // expect: warning missing-field-initializers
struct line inner_zero = { { 0 }, { 0 } };
struct line under_name = { .from = { 1 } }; // expect: warning missing-field-initializers
struct line deep = { .from.x = 1 };
struct line flat = { 1, 2, 3, 4 }; // expect: warning missing-braces
struct line flat_short = { 1, 2, 3 }; // expect: warning missing-braces // expect: warning missing-field-initializers
struct line after_name = { .from = 1, 2 }; // expect: warning missing-braces
struct open open = { 1 };
struct wrapped wrapped = { 1, 2 };
struct point many[2] = { 0 };
struct point *literal = &(struct point){ 1 }; // expect: warning missing-field-initializers
int grid[2][2] = { 1, 2, 3, 4 }; // expect: warning missing-braces
int braced[2][2] = { { 1, 2 }, { 3 } };
int doubled = { { 1 } }; // expect: warning many-braces-around-scalar-init
char full[3] = "abc"; // expect: warning unterminated-string-initialization
char roomy[4] = "abc";
char ended[3] = "ab\0";
char bytes[3] __attribute__((nonstring)) = "abc";
struct tagged first = { "ab", "a" }; // expect: warning unterminated-string-initialization
struct tagged second = { "a", "ab" };
const char *slip[] = { "one", "two" "three", "four" }; // expect: warning string-concatenation
const char *meant[] = { "one", ("two" "three"), "four" };
const char *style[] = { "a" "b", "c" "d", "e" };
