// args:
// never: say so with the cast
kernel void misuse(global float *weights, global long *total) {
    atomic_max(weights, 1); // expect: error
    atomic_add(total, 1); // expect: error
    vstore4((int4)0, 0, weights); // expect: error
}
