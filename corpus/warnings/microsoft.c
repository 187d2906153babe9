// args: --target=x86_64-pc-windows-msvc -Wmicrosoft -Wno-error=invalid-token-paste
enum big { BIG = 0x100000000 }; // expect: warning microsoft-enum-value
enum small { SMALL = 0x7fffffff };
void external(void);
static void external(void) {} // expect: warning microsoft-redeclare-static
static void internal(void);
void internal(void) {}
#define JOIN(a, b) a##b
int split = JOIN(1, +) 1; // expect: warning invalid-token-paste
int joined = JOIN(1, 0);
enum later *early; // expect: warning microsoft-enum-forward-reference
enum small *in_time;
