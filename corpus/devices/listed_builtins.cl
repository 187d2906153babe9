// args: --device intel.json -cl-ext=-cl_intel_planar_yuv
// A listed extension brings its builtins in every version, and `-cl-ext=` can take one away.
#ifdef cl_intel_planar_yuv
#error turned off
#endif
kernel void flip(global uint *words) { words[get_global_id(0)] = bit_reverse(1u); }
