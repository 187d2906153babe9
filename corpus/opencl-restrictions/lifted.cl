// args: -cl-std=CL1.2
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
#pragma OPENCL EXTENSION cl_clang_storage_class_specifiers : enable
#pragma OPENCL EXTENSION __cl_clang_non_portable_kernel_param_types : enable
struct Bits { int a : 2; };
int target(void);
void function_pointer(void) { int (*f)(void); }
void variadic(int a, ...);
void storage(void) { register int a; static constant int b = 1; }
kernel void takes_bool(bool a) {} // expect: error
kernel void takes_size(size_t a) {} // expect: error
#pragma OPENCL EXTENSION all : disable
struct MoreBits { int a : 2; }; // expect: error
