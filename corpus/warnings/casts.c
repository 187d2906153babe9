// args: -Wcast-align -Wcast-qual -Wbad-function-cast -Wextra --target=x86_64-linux-gnu
struct s { long wide; char bytes[16]; };
struct __attribute__((packed)) tight { char c; int n; char d; };
struct __attribute__((packed, aligned(4))) even { int n; };
struct opaque;
enum e { A };
void use(const volatile void *), take(int *);
int count(int); double real(void); void *any(void); _Bool truth(void); enum e kind(void);
void alignment(char *s, void *v, struct s *p, struct opaque *o, int n) {
    char small[4], large[64], asked[4] __attribute__((aligned(8)));
    struct s whole;
    use((int *)s); // expect: warning cast-align
    use((int *)v);
    use((char *)p);
    use((int *)o);
    use((int *)small); // expect: warning cast-align
    use((int *)large);
    use((int *)asked);
    use((int *)(asked + 1)); // expect: warning cast-align
    use((int *)&asked[n]); // expect: warning cast-align
    use((long *)whole.bytes);
    use((long *)p->bytes); // expect: warning cast-align
    use((long *)&n); // expect: warning cast-align
}
void qualifiers(const char *s, volatile int *v, char **words, const char **fixed) {
    use((char *)s); // expect: warning cast-qual
    use((int *)v); // expect: warning cast-qual
    use((const void *)s);
    use((const char **)words); // expect: warning cast-qual
    use((const char *const *)words);
    use((char **)fixed); // expect: warning cast-qual
    use((void *)fixed);
    use((char *)"text");
}
double results(void) {
    double sum = (int)real(); // expect: warning bad-function-cast
    sum += (float)real();
    sum += (long)count(1);
    sum += (double)count(1); // expect: warning bad-function-cast
    sum += (double)(count(1));
    sum += (long)any(); // expect: warning bad-function-cast
    sum += (int)truth(); // expect: warning bad-function-cast
    sum += (int)kind(); // expect: warning bad-function-cast
    sum += (enum e)count(1); // expect: warning bad-function-cast
    (void)real();
    use((int *)any());
    return sum;
}
void functions(void) {
    use((int (*)(double))count); // expect: warning cast-function-type-mismatch
    use((unsigned (*)(unsigned))count);
    use((void (*)(void))count);
    use((int (*)())count);
    use((int (*)(int, int))count); // expect: warning cast-function-type-mismatch
    use((void (*)(int))count); // expect: warning cast-function-type-mismatch
    use((void (*)(char *))take);
    use((void (*)(long))take); // expect: warning cast-function-type-mismatch
}
void packed(struct tight *t, struct even *e) {
    take(&t->n); // expect: warning address-of-packed-member
    take(&e->n);
    use(&t->n);
    use((char *)&t->n);
    use(&t->d);
    count((long)&t->n);
    count(sizeof &t->n);
}
