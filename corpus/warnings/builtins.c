// args: -Wall --target=x86_64-linux-gnu
void *malloc(__SIZE_TYPE__), *calloc(__SIZE_TYPE__, __SIZE_TYPE__), use(void *);
void *own(int tag, int size) __attribute__((alloc_size(2)));
struct s { long a, b; };
int work(int), pure(int) __attribute__((const));
void allocations(int n) {
    struct s *p = malloc(sizeof p); // expect: warning alloc-size
    p = malloc(sizeof *p);
    p = (struct s *)calloc(2, 4); // expect: warning alloc-size
    p = calloc(n, 4);
    p = malloc(0);
    p = own(64, 4); // expect: warning alloc-size
    use(p);
    use(__builtin_alloca_with_align(16, __alignof(double))); // expect: warning alloca-with-align-alignof
    use(__builtin_alloca_with_align(16, 64));
}
void assumptions(int n) {
    __builtin_assume(n > 0);
    __builtin_assume(n++ > 0); // expect: warning assume
    __builtin_assume(work(n)); // expect: warning assume
    __builtin_assume(pure(n));
}
void atomics(int *p, int n) {
    __sync_fetch_and_nand(p, 1); // expect: warning sync-fetch-and-nand-semantics-changed
    __sync_fetch_and_and(p, 1);
    work(__atomic_load_n(p, __ATOMIC_RELEASE)); // expect: warning atomic-memory-ordering
    work(__atomic_load_n(p, __ATOMIC_ACQUIRE));
    __atomic_store_n(p, 1, __ATOMIC_ACQUIRE); // expect: warning atomic-memory-ordering
    __atomic_store_n(p, 1, __ATOMIC_RELEASE);
    __atomic_fetch_add(p, 1, 9); // expect: warning atomic-memory-ordering
    __atomic_compare_exchange_n(p, &n, 1, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELEASE); // expect: warning atomic-memory-ordering
    __atomic_compare_exchange_n(p, &n, 1, 0, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
}
