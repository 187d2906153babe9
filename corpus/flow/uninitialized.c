// args: --target=x86_64-linux-gnu -Wuninitialized -Wconditional-uninitialized
struct pair { int a, b; };
void fill(int *), show(const int *), take(struct pair);
int next(void), setjmp(void *);
_Noreturn void fail(void);

int never(void) { int x; return x + x; } // expect: warning uninitialized
int stepped(void) { int x; x++; return 0; } // expect: warning uninitialized
int own(void) { int x = x + 1; return x; } // expect: warning uninitialized
int excused(int c) { int x = x; x = c; return x; }
int excused_in_vain(void) {
    int x = x; // expect: warning uninitialized
    return x;
}
void whole(void) { struct pair p; take(p); } // expect: warning uninitialized
void by_parts(void) { struct pair p; p.a = 1; take(p); }
int by_address(void) { int x; fill(&x); return x; }
void by_const_address(void) { int x; show(&x); } // expect: warning uninitialized-const-pointer
void perhaps_by_const_address(int c) { int x; if (c) x = 1; show(&x); }
int unevaluated(void) { int x; (void)x; return sizeof x; }
int dead(void) { int x; if (0) return x; return 0; }
int both(int c) { int x; if (c) x = 1; else x = 2; return x; }
int fails(int c) { int x; if (c) x = 1; else fail(); return x; }
int one_arm(int c) {
    int x;
    if (c) x = 1; // expect: warning sometimes-uninitialized
    if (next()) next();
    return x;
}
int operand(int c) {
    int x;
    if (c || // expect: warning sometimes-uninitialized
        (x = next()))
        return x;
    return 0;
}
int guarded(int c) { int x; if (c && (x = next())) return x; return 0; }
int cases(int c) {
    int x;
    switch (c) {
    case 0: x = 1; break;
    case 1: break; // expect: warning sometimes-uninitialized
    default: x = 2;
    }
    return x;
}
enum side { LEFT, RIGHT };
int covered(enum side s) { int x; switch (s) { case LEFT: x = 1; break; case RIGHT: x = 2; } return x; }
int left_early(int n) {
    int x;
    while (n--) // expect: warning sometimes-uninitialized
        if (next()) { x = n; break; }
    return x;
}
int looped(int n) {
    int x;
    for (int i = 0; i < n; i++) x = i;
    return x; // expect: warning conditional-uninitialized
}
int twice(int c) {
    int x;
    if (c) x = 1;
    if (c) return x; // expect: warning conditional-uninitialized
    return 0;
}
int jumped(int c) {
    if (c) goto done; // expect: warning sometimes-uninitialized
    int x = 1;
done:
    return x;
}
int again(void *place) { int x; if (setjmp(place)) return x; x = 1; return 0; }
void first_round(void) {
    int i; // expect: warning sometimes-uninitialized
    while (i < 4) i = next();
}
void each_round(int n) {
    while (n--) {
        int i; // expect: warning sometimes-uninitialized
        while (i < 4) i = next();
    }
}
