// args: -Wtautological-compare
#define LOW 1
enum { A, B };
struct s { int m; };
int fixed(int x, struct s *p, double d) {
    if (x < 1 && x > 5) return 1; // expect: warning tautological-overlap-compare
    if (p->m != A || B != p->m) return 2; // expect: warning tautological-overlap-compare
    if (x > 1 && x < 2) return 3; // expect: warning tautological-overlap-compare
    if (d < 0.0 && d > 1.0) return 4; // expect: warning tautological-overlap-compare
    if (x || !x) return 5; // expect: warning tautological-negation-compare
    if ((x & 4) == 3) return 6; // expect: warning tautological-bitwise-compare
    if ((x | 4) != 3) return 7; // expect: warning tautological-bitwise-compare
    if (x | 4) return 8; // expect: warning tautological-bitwise-compare
    return 0;
}
int open(int x, int y, double d) {
    if (x > 1 && x < 3) return 1;
    if (x < 1 && y > 5) return 2;
    if (d > 1.0 && d < 2.0) return 3;
    if (x < LOW && x > 5) return 4;
    if ((x & 7) == 3 || (x | 1) == 3) return 5;
    return x | 4;
}
