// args: --target=x86_64-linux-gnu -Wunreachable-code-aggressive
#define DEBUG 0
#define LEVEL (0)
#define TRACE() work()
enum { SLOW = DEBUG, NEVER = 0 };
void work(void);
_Noreturn void fail(void);

void after_return(void) {
    return;
    work(); // expect: warning unreachable-code
    work();
}
void after_failure(void) {
    fail();
    work(); // expect: warning unreachable-code
}
void conditions(int x) {
    if (0) work(); // expect: warning unreachable-code
    if (NEVER) work(); // expect: warning unreachable-code
    if (x && 0) work(); // expect: warning unreachable-code
    if (0 && x)
        work(); // expect: warning unreachable-code
    if (1 || x) work(); // expect: warning unreachable-code
    if ((0)) work();
    if (DEBUG) work();
    if (LEVEL > 1) work();
    if (SLOW) work();
    if (sizeof(int) == 2) work();
    if (0) TRACE();
}
int kinds(int x) {
    switch (x) {
    case 0:
        return 1;
        break; // expect: warning unreachable-code-break
    }
    for (int i = 0; i < x;
         i++) // expect: warning unreachable-code-loop-increment
        break;
    do { if (x) break; return 2; } while (0);
    for (;;) work();
    return x + 1; // expect: warning unreachable-code-return
}
void declared(void) { fail(); __builtin_unreachable(); }
