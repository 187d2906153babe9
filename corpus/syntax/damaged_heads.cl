// args: -cl-std=CL1.2
// What a slip leaves of a declaration gets no second error on an earlier line.
kernel void
    int (global int *cells) { // expect: error
}
enum Mode {
    3 // expect: error
};
struct Region {
    int length; // expect: error
    &int start;
};
