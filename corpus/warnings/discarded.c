// args: -Wunused-value -Wno-void-ptr-dereference
int work(void);
int pure(int) __attribute__((pure));
int checked(void) __attribute__((warn_unused_result));
struct point { int x; };
#define TWICE(x) ((x) * 2)
#define SAME(x) x
#define BLOCK(x) ({ work(); x; })
#define CHECKED() checked()

void statements(int n, int *p, struct point s, volatile int port) {
    n; // expect: warning unused-value
    n + 1; // expect: warning unused-value
    *p++; // expect: warning unused-value
    p[0]; // expect: warning unused-value
    s.x; // expect: warning unused-value
    (long)n; // expect: warning unused-value
    n == 1; // expect: warning unused-comparison
    port;
    *(void *)p; // expect: warning unused-value
    (void)n;
    n && work();
    n && 1; // expect: warning unused-value
    n ? work() : 0;
    n ? 1 : 0; // expect: warning unused-value
    work(), 0;
    n, // expect: warning unused-value
        work();
    work();
    pure(n); // expect: warning unused-value
    checked(); // expect: warning unused-result
    (void)checked();
    CHECKED(); // expect: warning unused-result
    TWICE(n);
    SAME(n); // expect: warning unused-value
    BLOCK(n);
    n = ({ work(); n; });
    n = sizeof(n, n);
    for (n; // expect: warning unused-value
         n < 3;
         n + 1) // expect: warning unused-value
        n; // expect: warning unused-value
    if (0)
        n;
    switch (n) {
    case 1:
    label:
        n; // expect: warning unused-value
    }
}
