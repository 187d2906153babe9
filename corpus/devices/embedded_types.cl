// args: --device embedded.json
#if !__EMBEDDED_PROFILE__ || defined __opencl_c_int64
#error an embedded device without 64-bit integers
#endif
kernel void count(global uint *out) { size_t id = get_global_id(0); out[id] = 1; }
kernel void wide(global ulong4 *out) {} // expect: error
