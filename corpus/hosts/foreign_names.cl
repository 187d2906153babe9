// args:
// says: `-DTILE=…`
// says: `-DREAL=…`
// says: write `kernel`
// says: get_local_id(0)
__global__ void first(void) {} // expect: error

kernel void second(global float *out) {
    __shared__ float tile[4]; // expect: error
    out[threadIdx.x] = 0; // expect: error
    __syncthreads(); // expect: error
    float4 v = make_float4(1, 2, 3, 4); // expect: error
    out[0] = TILE; // expect: error
    REAL scale = 1; // expect: error
}
