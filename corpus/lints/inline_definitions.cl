// args: -cl-std=CL1.2
inline int declared_twice(int n);
inline int declared_twice(int n) { return n; } // expect: warning plain-inline
inline int called_from_unused_code(int n) { return n; }
inline int never_called(int n) { return called_from_unused_code(n); }
static inline int internal(int n) { return n; }
extern inline int external(int n) { return n; }
int prototyped(int n);
inline int prototyped(int n) { return n; }
inline int emitted_later(int n) { return n; }
inline __attribute__((always_inline)) int forced(int n) { return n; }
kernel void use(global int *out) {
    *out = declared_twice(1) + internal(2) + external(3) + prototyped(4) + emitted_later(5) + forced(6);
}
extern int emitted_later(int n);
