// args: --profile=cl12-minimal
typedef struct { char bytes[1024]; } Block;
constant int table[16385] = {1}; // expect: error

kernel void fits(Block block) { local int tile[8192]; tile[0] = block.bytes[0]; }
kernel void calls_one_that_fits(Block block) { local char more; more = 0; fits(block); } // expect: error
kernel void parameters(Block block, char more) {} // expect: error
__attribute__((reqd_work_group_size(16, 16, 1))) kernel void square(void) {}
__attribute__((reqd_work_group_size(16, 16, 2))) kernel void cube(void) {} // expect: error
__attribute__((reqd_work_group_size(1, 1, 128))) kernel void deep(void) {} // expect: error
#define C constant int *
kernel void eight(C a, C b, C c, C d, C e, C f, C g, C h) {}
kernel void nine(C a, C b, C c, C d, C e, C f, C g, C h, C i) {} // expect: error
