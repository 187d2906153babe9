// args: -Wall
// A builtin's first use declares it, which must not hide the function's error from its warnings.
int first(int n) { int unread = missing; return __builtin_abs(n); } // expect: error
int second(int n) { int unread = missing; return __builtin_abs(n); } // expect: error
