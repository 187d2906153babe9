// args: -cl-std=CL3.0 -cl-ext=-all
int counter; // expect: error
global int named_global; // expect: error
constant int table = 1;
void static_variable(void) { static int a; } // expect: error
void static_constant(void) { static constant int a = 1; }
void uses_double(void) { double a; } // expect: error
void uses_long_double(void) { long double a; } // expect: error
void uses_double_vector(void) { double2 a; } // expect: error
void takes_image(image2d_t a); // expect: error
void takes_sampler(sampler_t a); // expect: error
void takes_pipe(pipe int a); // expect: error
void generic_pointer(generic int *a); // expect: error
void private_by_default(global int *a) { int *b = a; } // expect: error
typedef int (^Block)(void); // expect: error
#pragma OPENCL EXTENSION cl_khr_fp16 : enable // expect: warning ignored-pragmas
void half_variable(void) { half a; } // expect: error
kernel void pointer_to_pointer(global int *global *a) {}
