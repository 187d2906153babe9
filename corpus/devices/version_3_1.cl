// args: -cl-std=CL3.1 -cl-ext=-all -Wportability
// What 3.1 took from extensions is there on every device, and 3.0's features stay optional.
#if __OPENCL_C_VERSION__ != CL_VERSION_3_1 || CL_VERSION_3_1 != 310
#error not OpenCL C 3.1
#endif
#define FIRST(first, ...) first
kernel void mix_lanes(global uint *words) {
    uint word = bit_reverse(words[get_sub_group_local_id()]);
    word = sub_group_shuffle(word, 0) + sub_group_rotate(word, 1) + sub_group_shuffle_up(word, 1);
    words[get_global_id(0)] = dot_4x8packed_uu_uint(word, FIRST(word, 0));
}
kernel void paint(write_only image2d_t canvas) {} // expect: error
