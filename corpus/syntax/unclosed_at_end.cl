// args: -cl-std=CL1.2
struct pair // expect: error
    int first, second;
};

kernel void first(global struct pair *out) {
    if (out->first) {
        out->second = 1, // expect: error
}

kernel void // expect: error
second(global int *out) {
    *out = 1; // expect: error
