// args: -fopenmp
void sums(int total) {
    {
#pragma omp declare reduction(merge : int : omp_out += omp_in)
#pragma omp declare reduction(merge : int : omp_out -= omp_in) // expect: error
#pragma omp parallel reduction(merge : total)
        total++;
    }
#pragma omp parallel reduction(merge : total) // expect: error
    total++;
}
