// args: -Wall -Wfloat-equal -Wstring-conversion
#define SAME(a, b) ((a) == (b))
#define NULL ((void *)0)
#define CHECK(p) if (p) work(0)
struct s { int n, a[2]; struct s *next; };
int work(int), first[2], second[2];
int maybe(void) __attribute__((weak));
char *never(void) __attribute__((returns_nonnull));
double floor(double), own(double);
enum { ONE = 1, TWO };
void same(int a, int b, float f, struct s *p, volatile int v) {
    work(a == a); // expect: warning tautological-compare
    work(a < (a)); // expect: warning tautological-compare
    work(a == b);
    work(p->n != p->n); // expect: warning tautological-compare
    work(p->a[1] > p->a[1]); // expect: warning tautological-compare
    work(p->a[0] > p->a[1]);
    work(p->n == p->next->n);
    work(f != f);
    work(v == v); // expect: warning tautological-compare
    work(SAME(a, a));
    work(ONE == ONE); // expect: warning tautological-compare
    work(work(a) == work(a));
    work(first == second); // expect: warning tautological-compare
    if (0) work(a == a); // expect: warning tautological-compare
}
void addresses(int a, char *s, struct s *p, int list[2]) {
    if (first) work(0); // expect: warning pointer-bool-conversion
    if (!work) work(0); // expect: warning pointer-bool-conversion
    if (maybe) work(0);
    if (&a && a) work(0); // expect: warning pointer-bool-conversion
    if (p->a) work(0); // expect: warning pointer-bool-conversion
    if (list) work(0);
    if (never()) work(0); // expect: warning pointer-bool-conversion
    CHECK(first);
    work(first == NULL); // expect: warning tautological-pointer-compare
    work(0 != &a); // expect: warning tautological-pointer-compare
    work(work == 0); // expect: warning tautological-pointer-compare
    work(s == NULL);
    work(s == "yes"); // expect: warning string-compare
    work("yes" == NULL);
    work(s == '\0'); // expect: warning pointer-compare
    work(*s == '\0');
    work(a && "why");
    work(!"why"); // expect: warning string-conversion
    _Bool b = first; // expect: warning pointer-bool-conversion
    work(b);
}
__attribute__((nonnull)) void promised(int *p, int *q) {
    if (!p) work(0); // expect: warning pointer-bool-conversion
    q = p + 1;
    if (q == 0) work(0);
}
void floats(float f, double d) {
    work(f == d); // expect: warning float-equal
    work(f == 0.5f);
    work(f != 0.1f); // expect: warning float-equal
    work(f == 0.1); // expect: warning literal-range
    work(f == 0.5);
    work(d == 0); // expect: warning float-equal
    work(d == -1.0); // expect: warning float-equal
    work(d == 0x1p-3);
    work(d == floor(d));
    work(d == own(d)); // expect: warning float-equal
    work(d < f);
}
