// args: -std=gnu17 -fenable-matrix
typedef float wide __attribute__((matrix_type(2, 3)));
typedef float reals __attribute__((ext_vector_type(4)));
typedef int counts __attribute__((ext_vector_type(4)));

void copy(const float *from, float *to, int *other, _Bool *flags, int stride) {
    wide m = __builtin_matrix_column_major_load(from, 2, 3, stride);
    __builtin_matrix_column_major_store(m, to, 2);
    m = __builtin_matrix_column_major_load(from, 3, 2, stride); // expect: error
    m = __builtin_matrix_column_major_load(from, 2, 3, 1); // expect: error
    m = __builtin_matrix_column_major_load(from, stride, 3, 8); // expect: error
    m = __builtin_matrix_column_major_load(from, 2, 0, 8); // expect: error
    m = __builtin_matrix_column_major_load(flags, 2, 3, 8); // expect: error
    __builtin_matrix_column_major_store(m, from, 2); // expect: error
    __builtin_matrix_column_major_store(m, other, 2); // expect: error
    __builtin_matrix_column_major_store(m, to, 1); // expect: error
}

void scale(reals x, counts n, double y) {
    x = __builtin_elementwise_ldexp(x, n);
    y = __builtin_elementwise_ldexp(y, 3);
    x = __builtin_elementwise_ldexp(x, x); // expect: error
    x = __builtin_elementwise_ldexp(x, 3); // expect: error
}
