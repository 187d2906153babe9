// args: -Wall
enum { READ = 1 << 0, WRITE = 1 < 1, RUN = 1 << 2 }; // expect: warning enum-compare-typo
enum { LITTLE = 1 < 2, BIG };
enum __attribute__((flag_enum)) mode { A = 1, B = 2, BOTH = 3, NEITHER = ~3, STRAY = 7 }; // expect: warning flag-enum
struct fixed { const int n; };
struct fixed shared;
void use(void *);
int f(const int n) {
    struct fixed unset; // expect: warning default-const-init-field-unsafe
    struct fixed set = { 1 };
    use(&unset), use(&set);
    int sum = _Generic(n, const int: 1, default: 0); // expect: warning unreachable-code-generic-assoc
    sum += _Generic("a", char[2]: 1, default: 0); // expect: warning unreachable-code-generic-assoc
    return sum + _Generic(&n, const int *: 1, default: 0);
}
