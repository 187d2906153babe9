// args: --target=x86_64-linux-gnu -fopenmp
void loops(int n, int *p) {
#pragma omp for
    while (n) n--; // expect: error
#pragma omp for
    for (; n; n--) ; // expect: error
#pragma omp for
    for (float x = 0; x < 1; x++) ; // expect: error
#pragma omp for
    for (int i = 0; p[i]; i++) ; // expect: error
#pragma omp for
    for (int i = 1; i < n; i *= 2) ; // expect: error
#pragma omp for
    for (int i = 0; i < n; i--) ; // expect: error
#pragma omp for collapse(2)
    for (int i = 0; i < n; i++)
        p[i] = 0; // expect: error
#pragma omp for
    for (int i = 0; i < n; i++)
        if (p[i]) break; // expect: error
}

void leaves(int n) {
#pragma omp parallel
    return; // expect: error
    while (n) {
#pragma omp critical
        continue; // expect: error
    }
    goto inside; // expect: error
#pragma omp single
    { inside: n++; }
}

void nesting(int n, int m) {
#pragma omp section // expect: error
    n++;
#pragma omp single
    {
#pragma omp barrier // expect: error
#pragma omp cancel for // expect: error
    }
#pragma omp critical(one)
#pragma omp critical(one) // expect: error
    n++;
#pragma omp sections
    {
        n++;
        m++; // expect: error
    }
    if (n)
#pragma omp barrier // expect: error
    ;
#pragma omp atomic
    n = m + 1; // expect: error
#pragma omp atomic capture
    n = m; // expect: error
}
