// args: -Wall --target=x86_64-linux-gnu
typedef unsigned long size_t;
void *memset(void *, int, size_t), *memcpy(void *, const void *, size_t), bzero(void *, size_t), free(void *);
int memcmp(const void *, const void *, size_t), abs(int), snprintf(char *, size_t, const char *, ...);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t), *strncat(char *, const char *, size_t), *strcat(char *, const char *);
size_t strlen(const char *), strlcpy(char *, const char *, size_t);
long labs(long); double fabs(double); float fabsf(float);
#define NONE 0
struct s { int n; char name[4]; int after; };
void sizes(struct s *p, char *s, void *v, int n) {
    struct s whole;
    memset(p, 0, sizeof p); // expect: warning sizeof-pointer-memaccess
    memset(p, 0, sizeof *p);
    memset(p, 0, sizeof(struct s *)); // expect: warning sizeof-pointer-memaccess
    memset(&whole, 0, sizeof &whole); // expect: warning sizeof-pointer-memaccess
    memset(v, 0, sizeof v);
    memcpy(v, s, sizeof s); // expect: warning sizeof-pointer-memaccess
    memcpy(&p, v, sizeof p);
    memset(p, n, 0); // expect: warning memset-transposed-args
    memset(p, 0, 0);
    memset(p, n, (0));
    memset(p, n, NONE);
    memset(p, n * sizeof *p, 1); // expect: warning memset-transposed-args
    memset(p, (int)sizeof *p, 1);
    bzero(p, 0); // expect: warning suspicious-bzero
    if (memcmp(p, v, n != 0)) return; // expect: warning memsize-comparison
}
void room(char *s, int n) {
    char line[8], other[16];
    struct s whole;
    memcpy(line, s, 8);
    memcpy(line, s, 9); // expect: warning fortify-source
    memcpy(line + 4, s, 5); // expect: warning fortify-source
    memset(&n, 0, 8); // expect: warning fortify-source
    memset(whole.name, 0, 8);
    memset(whole.name, 0, 9); // expect: warning fortify-source
    memset(&line[n], 0, 8);
    strcpy(line, "1234567");
    strcpy(line, "12345678"); // expect: warning fortify-source
    strcat(line, "12345678"); // expect: warning fortify-source
    strncpy(line, s, 9); // expect: warning fortify-source
    snprintf(line, 9, "%d", n); // expect: warning fortify-source
    if (0) memcpy(line, s, 9);
    strncat(line, s, sizeof line); // expect: warning strncat-size
    strncat(line, s, sizeof line - strlen(line)); // expect: warning strncat-size
    strncat(line, s, sizeof line - strlen(line) - 1);
    strlcpy(s, other, sizeof other); // expect: warning strlcpy-strlcat-size
    strlcpy(line, other, sizeof line);
    __builtin___memcpy_chk(s, line, 8, 4); // expect: warning builtin-memcpy-chk-size
    __builtin___memcpy_chk(s, line, 8, -1);
}
void freeing(struct s *p, int n) {
    char line[8];
    struct s whole;
    free(&n); // expect: warning free-nonheap-object
    free(line); // expect: warning free-nonheap-object
    free(&whole.n); // expect: warning free-nonheap-object
    free(&p->n);
    free(p);
    free(0);
    free((void *)8); // expect: warning free-nonheap-object
    free("text"); // expect: warning free-nonheap-object
}
double absolute(int n, long l, unsigned u, short h, float f, double d) {
    double sum = abs(n) + abs(h) + labs(n) + fabs(f);
    sum += abs(l); // expect: warning absolute-value
    sum += abs(u); // expect: warning absolute-value
    sum += abs(f); // expect: warning absolute-value
    sum += fabs(n); // expect: warning absolute-value
    sum += fabsf(d); // expect: warning absolute-value
    sum += abs((int)l);
    return sum;
}
void *frames(int n) {
    if (n) return __builtin_return_address(0);
    return __builtin_frame_address(1); // expect: warning frame-address
}
