// args: -Winfinite-recursion
_Noreturn void fail(void);
int always(int n) { return always(n - 1); } // expect: warning infinite-recursion
int either(int n) { if (n) return either(0); return either(1); } // expect: warning infinite-recursion
int ends(int n) { return n ? ends(n - 1) : 0; }
int fails(int n) { if (n < 0) fail(); return fails(n - 1); }
int measured(int n) { return sizeof measured(n); }
void spins(void) { for (;;) {} spins(); }
