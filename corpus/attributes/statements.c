// args: --target=x86_64-linux-gnu -std=c23
// Attributes of statements, and loop hints.
int next(int);
int hints(int n) {
  const int four = 4;
#pragma unroll
  for (int i = 0; i < n; i++) {}
#pragma unroll 0
  while (n--) {}
#pragma unroll(2 * 2)
  do {} while (n--);
#pragma unroll four // expect: error
  while (n--) {}
#pragma unroll n // expect: error
  while (n--) {}
#pragma unroll - 1 // expect: error
  while (n--) {}
#pragma unroll 1.5 // expect: error
  while (n--) {}
#pragma nounroll
  n++; // expect: error
#pragma clang loop vectorize(enable) vectorize_width(4) interleave_count(2)
  while (n--) {}
#pragma clang loop vectorize(full) // expect: error
  while (n--) {}
#pragma clang loop unroll(disable) unroll_count(4) // expect: error
  while (n--) {}
#pragma unroll
#pragma unroll 4 // expect: error
  while (n--) {}
  [[clang::code_align(16)]] while (n--) {}
  [[clang::code_align(16)]] n++; // expect: error
  __attribute__((cold)) next(n); // expect: error
  [[clang::noinline]] next(n);
  if (n)
    __attribute__((musttail)) return n; // expect: error
  __attribute__((musttail)) return next(n);
}

void falls(int n) {
  switch (n) {
  case 0:
    n++;
    [[fallthrough]];
  case 1:
    if (n) {
      __attribute__((fallthrough));
    }
  case 2:
    [[fallthrough]] n++; // expect: error
  default:
  done:
    __attribute__((unused));
  }
}

void stray(int n) {
  [[fallthrough]]; // expect: error
}
