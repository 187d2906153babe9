// args: -Wreturn-type
void exit(int);
_Noreturn void fail(void);
void (*handler)(void) __attribute__((noreturn));
int next(void);
enum side { LEFT, RIGHT };

int empty(void) {
} // expect: warning return-type
int one_branch(int n) { if (n) return 1;
} // expect: warning return-type
int both_branches(int n) { if (n) return 1; else return 2;
}
int forever(void) { for (;;) next();
}
int constant_loop(void) { while (1) { if (next()) continue; }
}
int left_loop(void) { while (1) { if (next()) break; }
} // expect: warning return-type
int inner_break(void) { while (1) { switch (next()) { case 0: break; } }
}
int once(void) { do { return 1; } while (0);
}
int continued(void) { do { if (next()) continue; return 1; } while (0);
} // expect: warning return-type
int exits(void) { exit(1);
}
int fails(int n) { n ? fail() : handler();
}
int may_fail(int n) { n ? fail() : (void)0;
} // expect: warning return-type
int asserts_false(void) { (0 && "why") ? (void)0 : fail();
}
int in_block(void) { ({ if (!1) ; else __builtin_unreachable(); });
}
int with_default(int n) { switch (n) { case 0: return 1; default: return 2; }
}
int without_default(int n) { switch (n) { case 0: return 1; }
} // expect: warning return-type
int covered(enum side s) { switch (s) { case LEFT: return 1; case RIGHT: return 2; }
}
int constant_switch(void) { switch (2) { case 1: break; case 2: return 1; }
}
int jumps_back(void) { again: next(); goto again;
}
int jumps_past(int n) { if (n) goto out; return 1; out:;
} // expect: warning return-type
int computed(void) { void *to = &&out; goto *to; out:;
} // expect: warning return-type
_Noreturn void comes_back(int n) { if (n) fail();
} // expect: warning invalid-noreturn
int main(void) {
}
int leaves_asm(void) { __asm__ goto("" :::: out); return 1; out:;
} // expect: warning return-type
