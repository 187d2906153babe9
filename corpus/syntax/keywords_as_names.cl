// args: -cl-std=CL2.0
kernel void names(global float *out) {
    float half = 0.5f; // expect: error
    int local = 2;     // expect: error
    int pipe[2];       // expect: error
    pipe[0] = local * 2;
    out[local] = half + pipe[0];
}
