// args:
typedef int ints __attribute__((ext_vector_type(4)));
typedef float floats __attribute__((ext_vector_type(4)));
typedef _Bool mask __attribute__((ext_vector_type(4)));
void move(mask m, ints at, float *p, const float *fixed) {
    floats v = __builtin_masked_load(m, fixed) + __builtin_masked_expand_load(m, p, (floats)0);
    v = __builtin_masked_gather(m, at, p, v);
    __builtin_masked_store(m, v, p);
    __builtin_masked_compress_store(m, v, p);
    __builtin_masked_scatter(m, at, v, p);
    __builtin_masked_load(at, p); // expect: error
    __builtin_masked_gather(m, v, p); // expect: error
    __builtin_masked_store(m, at, p); // expect: error
    __builtin_masked_store(m, v, fixed); // expect: error
}
