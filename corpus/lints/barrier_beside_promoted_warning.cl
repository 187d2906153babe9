// args: -cl-std=CL1.2 -Werror=incompatible-pointer-types-discards-qualifiers
// A warning that is made an error leaves the function whole, so it is still analysed.
kernel void early(global const int *in) {
    global int *out = in; // expect: error
    if (get_local_id(0)) return;
    barrier(CLK_LOCAL_MEM_FENCE); // expect: warning divergent-barrier
}
