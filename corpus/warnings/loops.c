// args: -Wall
int work(int), shared;
void set(int *);
void stuck(int n, int j, int *p, volatile int v) {
    for (int i = 0; i < n;) work(i); // expect: warning for-loop-analysis
    for (int i = 0; i < n; j++) p[i] = 0; // expect: warning for-loop-analysis
    for (int i = 0; i < 4; i++) work(i);
    for (int i = 0; i < n;) i += work(i);
    for (int i = 0; i < n;) set(&i);
    for (int i = 0; i < n;) n--;
    for (int i = 0; i < n;) if (work(i)) break;
    for (int i = 0; i < n;) if (work(i)) return;
    for (int i = 0; i < shared;) work(i);
    for (int i = 0; i < v;) work(i);
    for (int i = 0; i < *p;) work(i);
    for (int i = 0; work(i);) work(i);
    for (; n--;) work(0);
    for (int i = 0; i < n;) work(sizeof(i)); // expect: warning for-loop-analysis
}
void twice(int n) {
    for (int i = 0; i < n; i++) { work(i); i++; } // expect: warning for-loop-analysis
    for (int i = 0; i < n; i++) { work(i); i--; }
    for (int i = 0; i < n; i++) { if (work(i)) continue; i++; }
    for (int i = 0; i < n; i++) { i++; work(i); }
}
struct pair { int first, rest[4]; };
void bounds(unsigned n, unsigned long i) {
    for (; i < 64 / sizeof(long);) work(0); // expect: warning for-loop-analysis
    for (; i < _Alignof(long);) work(0); // expect: warning for-loop-analysis
    for (; i < sizeof n;) n++; // expect: warning for-loop-analysis
    for (; i < __builtin_offsetof(struct pair, rest);) work(0); // expect: warning for-loop-analysis
    for (; i < (n ?: 2);) work(0); // expect: warning for-loop-analysis
    for (; i < (n ?: 2);) n--;
    for (; i < sizeof(long); i++) work(0);
    for (; i < __builtin_offsetof(struct pair, rest[n]);) n--;
    for (; i < sizeof(int[work(0)]);) work(0);
    for (; i < 8;) work(sizeof(int[++i]));
}
