// args: -std=c17
int add(int a, int b);

int brackets(int *v, int n) {
    int sum = add(add(1, 2), 3;     // expect: error
    sum = add(add(1, 2, 3);         // expect: error
    sum = v[n + 1;                  // expect: error
    sum = (sum + 1 * n;             // expect: error
    sum = sum + 1) * n;             // expect: error
    sum = add 1, 2);                // expect: error
    if (add(1, 2) {                 // expect: error
        sum = v.x;                  // expect: error
    }
    if sum > 1) sum = 0;            // expect: error
    for (int i = 0; i < n i++)      // expect: error
        sum += v[i];
    sum = add(sum,
              n
    ;                               // expect: error
    return sum;
}

int unclosed(int n) {
    if (n) {
        n++;
    return n;
}

int next(int n) {                   // expect: error
    return unclosed(n) + missing;   // expect: error
}
