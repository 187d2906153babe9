// args: -xc-header -fopenmp -pedantic -Wsource-uses-openmp
#pragma once
void wait(void) {
#pragma omp barrier
}
