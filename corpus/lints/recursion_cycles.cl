// args: -cl-std=CL1.2
int is_odd(int n);
int is_even(int n) { return n ? is_odd(n - 1) : 1; } // expect: warning recursion
int is_odd(int n) { return n ? is_even(n - 1) : 0; }

// Two routes to one function make no cycle.
int leaf(int n);
int left(int n) { return leaf(n); }
int right(int n) { return leaf(n) + left(n); }
int leaf(int n) { return n; }
