// args: -Wall -Wextra -Wcomma --target=x86_64-linux-gnu
#define KEEP(x) x = x
#define MASK 4
#define BASE 2
int work(int);
void done(void);
_Bool step(void);
enum { IDLE, BUSY = 2 };
void assignments(int a, volatile int v, int *p) {
    a = a; // expect: warning self-assign
    a |= (a); // expect: warning self-assign
    a += a;
    v = v;
    KEEP(a);
    *p = *p;
    a =+ 1; // expect: warning reversed-assignment
    a =-1;
    a = - 1;
    *(int *)0 = a; // expect: warning null-dereference
    *(volatile int *)0 = a;
    work(*(int *)0); // expect: warning null-dereference
    work(sizeof *(int *)0);
    p = &*(int *)0;
}
void truths(int a, unsigned u, _Bool b) {
    work(a && 4); // expect: warning constant-logical-operand
    work(a || MASK); // expect: warning constant-logical-operand
    work(a && 1);
    work(4 && a);
    work(b && 4);
    work(a == 1 || 7); // expect: warning constant-logical-operand
    work(a || BUSY); // expect: warning int-in-bool-context
    work(a || IDLE);
    work(~b); // expect: warning bool-operation
    work(~(a < 1)); // expect: warning bool-operation
    work(~a);
    work(step() & step()); // expect: warning bitwise-instead-of-logical
    work(b & step());
    if (a << 1) done(); // expect: warning int-in-bool-context
    work(!(a << 1)); // expect: warning int-in-bool-context
    work(a && a << 2); // expect: warning int-in-bool-context
    b = a << 1; // expect: warning int-in-bool-context
    b = u << 1;
    b = 1 << 2; // expect: warning tautological-constant-compare
    b = a ? 2 : 3; // expect: warning tautological-constant-compare
    b = a ? 2 : 0;
    work(2 ^ 8); // expect: warning xor-used-as-pow
    work(10 ^ 3); // expect: warning xor-used-as-pow
    work(0x2 ^ 8);
    work(3 ^ 8);
    work(2 ^ MASK); // expect: warning xor-used-as-pow
    work(BASE ^ 8); // expect: warning xor-used-as-pow
}
void pointers(char *s, char c, signed char d, int *table) {
    s = "text" + d; // expect: warning string-plus-int
    s = &"text"[d];
    s = s + 'a'; // expect: warning string-plus-char
    s += 'a';
    table = table + 'a';
    work(table[c]); // expect: warning char-subscripts
    work(table[d]);
    work(table['a']);
    work(table[(char)1]);
    s = (char *)0 + d; // expect: warning gnu-null-pointer-arithmetic
    table = (int *)0 + d; // expect: warning null-pointer-arithmetic
    table = (int *)0 + 0; // expect: warning null-pointer-arithmetic
    work(s - (char *)0); // expect: warning null-pointer-subtraction
}
void commas(int a, int b) {
    a++, b++; // expect: warning comma
    (void)a++, b++;
    done(), b++;
    for (a = 0, b = 0; a < 4; a++, b++) done();
    for (; a++, b;) done(); // expect: warning comma
    while (a++, b) done(); // expect: warning comma
    switch (a++, b) { default: break; } // expect: warning comma
}
int sizes(int list[4], int *p, int n, char **words) {
    int a[4], grid[2][2];
    char bytes[8];
    n += sizeof list; // expect: warning sizeof-array-argument
    n += sizeof list[0];
    n += sizeof(a + 1); // expect: warning sizeof-array-decay
    n += sizeof p / sizeof *p; // expect: warning sizeof-pointer-div
    n += sizeof words / sizeof *words;
    n += sizeof p / sizeof(char);
    n += sizeof a / sizeof *a;
    n += sizeof a / sizeof(short); // expect: warning sizeof-array-div
    n += sizeof a / (sizeof(short));
    n += sizeof grid / sizeof(int);
    n += sizeof bytes / sizeof(int);
    n += sizeof(n++); // expect: warning unevaluated-expression
    n += sizeof work(n);
    n += _Generic(n = 1, int: 1); // expect: warning unevaluated-expression
    return n;
}
