// args: -std=gnu17 --target=x86_64-linux-gnu
#define HAS_TYPE(value, type) _Static_assert(__builtin_types_compatible_p(__typeof__(value), type), #value)
typedef int Four __attribute__((vector_size(16)));
typedef int Two __attribute__((vector_size(8)));
void typed(short *counter, _Atomic long *shared, char **cursor, Four lanes, const int *fixed, float level) {
    long expected;
    HAS_TYPE(__sync_fetch_and_add(counter, 1), short);
    HAS_TYPE(__sync_bool_compare_and_swap(cursor, 0, "text"), _Bool);
    HAS_TYPE(__atomic_add_fetch(cursor, 2, __ATOMIC_RELAXED), char *);
    HAS_TYPE(__atomic_load_n(fixed, __ATOMIC_ACQUIRE), int);
    HAS_TYPE(__c11_atomic_compare_exchange_weak(shared, &expected, 1, 5, 5), _Bool);
    HAS_TYPE(__builtin_shufflevector(lanes, lanes, 0, 7), Two);
    HAS_TYPE(__builtin_reduce_add(lanes), int);
    HAS_TYPE(__builtin_sqrtl(level), long double);
    HAS_TYPE(__builtin_complex(level, level), _Complex float);
    HAS_TYPE(__builtin_mul_overflow(1, 2u, counter), _Bool);
    __sync_fetch_and_add(&level, 1); // expect: error
    __atomic_store_n(fixed, 1, 0); // expect: error
    __atomic_fetch_or(&level, 1, 0); // expect: error
    __c11_atomic_load(counter, 0); // expect: error
    __atomic_load_n(counter); // expect: error
    (void)__builtin_shufflevector(lanes, lanes, 8); // expect: error
    (void)__builtin_isnan(1); // expect: error
    (void)__builtin_add_overflow(1, 2, fixed); // expect: error
    __builtin_prefetch(fixed, 2); // expect: error
    (void)__builtin_clz(1, 2); // expect: error
    (void)__builtin_return_address(*fixed); // expect: error
}
struct Counted { short count; int items[] __attribute__((counted_by(count))); };
typedef float Floats __attribute__((vector_size(16)));
void targeted(struct Counted *counted, Floats lanes) {
    HAS_TYPE(__builtin_counted_by_ref(counted->items), short *);
    HAS_TYPE(__builtin_ia32_shufps(lanes, lanes, 27), Floats);
}
void fixed_arguments(int count) {
    __builtin_va_list list;
    __builtin_va_start(list, count); // expect: error
}
void wrong_anchor(int first, int last, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, first); // expect: warning varargs
    __builtin_va_end(list);
}
