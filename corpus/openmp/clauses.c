// args: --target=x86_64-linux-gnu -fopenmp -ferror-limit=0
struct pair { int a, b; } pair;
int per_thread;
#pragma omp threadprivate(per_thread)
#pragma omp threadprivate(nobody) // expect: error
#pragma omp declare reduction(add : int : omp_out += omp_inn) // expect: error
#pragma omp declare mapper(int n) map(n) // expect: error
#pragma omp end declare target // expect: error
#pragma omp declare simd uniform(pair) // expect: error
int twice(int n);
#pragma omp declare variant(twice) match(device = {kind(cpu)}) // expect: error
float half_of(float n);

void clauses(int n, float x, const int fixed, int *p) {
#pragma omp threadprivate(n) // expect: error
#pragma omp paralel // expect: error
#pragma omp parallel private(missing) // expect: error
    ;
#pragma omp parallel private(n + 1) // expect: error
    ;
#pragma omp parallel private(n) shared(n) // expect: error
    ;
#pragma omp parallel private(fixed) // expect: error
    ;
#pragma omp parallel shared(per_thread) // expect: error
    ;
#pragma omp parallel copyin(n) // expect: error
    ;
#pragma omp parallel num_threads(x) // expect: error
    ;
#pragma omp parallel num_threads(0) // expect: error
    ;
#pragma omp parallel num_threads(1) num_threads(2) // expect: error
    ;
#pragma omp parallel if (pair) // expect: error
    ;
#pragma omp parallel if (task : n) // expect: error
    ;
#pragma omp parallel nowait // expect: error
    ;
#pragma omp parallel default(some) // expect: error
    ;
#pragma omp parallel reduction(& : x) // expect: error
    ;
#pragma omp parallel reduction(+ : pair) // expect: error
    ;
#pragma omp parallel reduction(n) // expect: error
    ;
#pragma omp parallel quickly // expect: warning extra-tokens
    ;
#pragma omp parallel default(none) shared(p)
    *p = n; // expect: error
#pragma omp target map(p[1 :]) // expect: error
    ;
#pragma omp target map(n[0 : 1]) // expect: error
    ;
#pragma omp target map(p[0 : x]) // expect: error
    ;
#pragma omp target map(delete : n) // expect: error
    ;
#pragma omp target data // expect: error
    ;
#pragma omp target enter data map(n) // expect: error
#pragma omp task depend(in : n + 1) // expect: error
    ;
#pragma omp simd safelen(n) // expect: error
    for (int i = 0; i < n; i++) ;
#pragma omp simd safelen(2) simdlen(4) // expect: error
    for (int i = 0; i < n; i++) ;
#pragma omp simd linear(x) // expect: error
    for (int i = 0; i < n; i++) ;
}
