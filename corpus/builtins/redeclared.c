// args:
int __builtin_constant_p(int); // expect: error
int __builtin_isnan(double); // expect: error
int __builtin_popcount(unsigned);
