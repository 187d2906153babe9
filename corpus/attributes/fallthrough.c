// args: --target=x86_64-linux-gnu -std=c23
// A label of the switch must be what runs next.
void falls(int n) {
  switch (n) {
  case 0:
    do { [[fallthrough]]; } while (0); // expect: error
  case 1:
    switch (n) {
    default:
      [[fallthrough]];
    }
  case 2:
    [[fallthrough]]; // expect: error
    n++;
  case 3:
    [[fallthrough]]; // expect: error
    break;
  case 4:
    [[fallthrough]]; // expect: error
  }
}
