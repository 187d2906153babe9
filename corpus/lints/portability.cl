// args: -cl-std=CL1.2 -Wportability
typedef struct { half gain; } Sample; // expect: warning half-storage
typedef struct { bool is_set; } Flag;
typedef float __attribute__((vector_size(16))) Lanes; // expect: warning gnu-extension
typedef long long Wide; // expect: warning nonportable-extension
int ctz(int n) { return n; } // expect: warning reserved-name

kernel void flags(global Flag *flags, // expect: warning kernel-parameter
                  global size_t *sizes, // expect: warning kernel-parameter
                  local bool *scratch, global ulong *counts, global half *halves) {
    int quad = counts[0] ?: 1; // expect: warning reserved-name // expect: warning gnu-extension
    int4 lanes = ({ quad; }); // expect: warning gnu-extension
    counts[1] = lanes[quad]; // expect: warning vector-subscript
    counts[2] = __builtin_popcount(quad); // expect: warning gnu-extension
    switch (quad) { case 1 ... 3: break; } // expect: warning gnu-extension
    int copy[4] = {lanes.x, lanes.s1, as_int(INFINITY), vload_half(0, halves)};
    counts[3] = copy[quad];
}

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef struct { half gain; } Enabled;
