// args: --target=x86_64-linux-gnu
// What attributes demand of calls, and functions that share a name.
int halve(int n) __attribute__((enable_if(n > 0, "must be positive")));
int divide(int n) __attribute__((diagnose_if(n == 0, "division by zero", "warning")));
int shift(char n) __attribute__((diagnose_if(n < 0 || n > 31, "out of range", "error")));
void join(const char *, ...) __attribute__((sentinel));
void spawn(const char *, ...) __attribute__((sentinel(1)));

void calls(int n) {
  halve(2);
  halve(-2); // expect: error
  divide(n);
  divide(1 - 1); // expect: warning user-defined-warnings
  shift(31);
  shift(32); // expect: error
  join("a", "b", (char *)0);
  join("a", "b", (void *)0);
  join("a", "b"); // expect: warning sentinel
  join("a", 0); // expect: warning sentinel
  join("a"); // expect: warning sentinel
  spawn("a", (void *)0, &n);
}

__attribute__((target("default"))) int tuned(void) { return 0; }
__attribute__((target("avx2"))) int tuned(void) { return 1; }
__attribute__((target("avx2"))) int tuned(void) { return 2; } // expect: error
__attribute__((cpu_specific(atom))) void specific(void) {}
__attribute__((cpu_specific(ivybridge))) void specific(void) {}

char *copy(char *, const char *);
static inline __attribute__((overloadable))
char *copy(char *const to __attribute__((pass_object_size(1))), const char *from) { return to; }
__attribute__((overloadable)) int sign(int n) __attribute__((enable_if(n < 0, ""))) { return -1; }
__attribute__((overloadable)) int sign(int n) { return 1; }
int overloads(char *text) { return *copy(text, "") + sign(-1) + sign(1); }

int writable __attribute__((section("shared"))) = 1;
extern const int elsewhere __attribute__((section("shared")));
const int constant __attribute__((section("shared"))) = 1; // expect: error
int lane(const int n) __attribute__((diagnose_if(!__builtin_constant_p(n), "not constant", "error")));
int lanes(int n) {
    return lane(1) + lane(2 * 3) +
           lane(n); // expect: error
}
