// args: -fopenmp
void clauses(float *a, int n) {
#pragma omp simd aligned(a: 24) // expect: warning openmp-clauses
    for (int i = 0; i < 9; i++) a[i] = 0;
#pragma omp simd linear(n: 0) // expect: warning openmp-clauses
    for (int i = 0; i < 9; i++) a[i] = n;
#pragma omp simd aligned(a: 32) linear(n: 1)
    for (int i = 0; i < 9; i++) a[i] = n++;
}
