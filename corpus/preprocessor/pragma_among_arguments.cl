// args:
#define SAME(x) x
kernel void spin(void) { SAME(
#pragma unroll // expect: error
    for (int i = 0; i < 4; i++);) }
