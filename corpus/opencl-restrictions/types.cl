// args: -cl-std=CL1.2 -ferror-limit=0 -Wno-builtin-name
struct Bits { int a : 2; }; // expect: error
struct Flexible { int a; int tail[]; };
void variadic(int a, ...); // expect: error
void __reserved_variadic(int a, ...);
void takes_function(int f(void)); // expect: warning
void takes_function_pointer(int (*f)(void)); // expect: error
typedef int (*FunctionPointer)(void); // expect: error
typedef int Function(void);
struct Callback { Function *a; }; // expect: error
void variable_parameter(int n, int a[n]); // expect: error
void star_parameter(int a[*]); // expect: error
void empty_list();
void calls_empty_list(void) { empty_list(1); } // expect: error
int old_style(a) int a; { return a; } // expect: warning deprecated-non-prototype
half returns_half(void); // expect: error
void takes_half(half a); // expect: error
void takes_half_pointer(global half *a);
constant half half_constant = 1; // expect: error
void half_variable(void) { half a; } // expect: error
void half_array(void) { half a[2]; } // expect: error
void half_vector(void) { half4 a; }
struct HalfMember { half a; };
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
half enabled(half a) { half b = a; return b; }
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
void disabled_again(void) { half a; } // expect: error
void image_variable(image2d_t a) { image2d_t b; } // expect: error
void image_pointer(image2d_t *a); // expect: error
void image_array(image2d_t a[2]); // expect: error
image2d_t image_result(void); // expect: error
struct ImageMember { image2d_t a; }; // expect: error
void global_image(global image2d_t a); // expect: error
void const_image(const image2d_t a);
void read_write_image(read_write image2d_t a); // expect: error
void two_accesses(read_only write_only image2d_t a); // expect: error
void same_access(read_only read_only image2d_t a); // expect: warning duplicate-decl-specifier
void access_on_int(read_only int a); // expect: error
void access_on_pointer(read_only global int *a); // expect: error
typedef write_only image2d_t Output;
void typedef_image(Output a);
void typedef_access(read_only Output a); // expect: error
void typedef_same_access(write_only Output a); // expect: warning duplicate-decl-specifier
void access_differs(read_only image2d_t a); void access_differs(write_only image2d_t a); // expect: error
void writes_3d(write_only image3d_t a);
const sampler_t const_sampler = 0x12;
constant sampler_t constant_sampler = 0x12;
sampler_t mutable_sampler = 0x12; // expect: error
const sampler_t uninitialized_sampler;
global const sampler_t global_sampler = 0x12; // expect: error
kernel void local_sampler(void) { local sampler_t a; } // expect: error
kernel void private_sampler(void) { sampler_t a = 0x12; }
void sampler_pointer(sampler_t *a); // expect: error
void sampler_array(void) { sampler_t a[2]; } // expect: error
sampler_t sampler_result(void); // expect: error
struct SamplerMember { sampler_t a; }; // expect: error
constant event_t program_event = 0; // expect: error
kernel void local_event(void) { local event_t a; } // expect: error
void events(event_t a) { event_t b, c[2], *d; }
struct EventMember { event_t a; }; // expect: error
struct EventArrayMember { event_t a[2]; };
typedef unsigned int uint;
typedef int ulong; // expect: error
constant int float4 = 1; // expect: error
void hides_type(void) { int uchar = 1; }
flaot4 misspelt(void); // expect: error
void long_long(void) { long long a; long double b; _Complex float c; }
float sin(float a) { return a; }
float __attribute__((overloadable)) tan(float a) { return a; }
int clamp(int a, int b) { return a; }
int uses_clamp(int a) { return clamp(a, 1) + clamp(a, 1, 2); } // expect: error
constant int dot = 1; // expect: error
typedef int length;
enum { step };
#pragma OPENCL EXTENSION cl_vendor_nothing : enable // expect: warning ignored-pragmas
#pragma OPENCL EXTENSION all : enable // expect: warning ignored-pragmas
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_byte_addressable_store : enable
#pragma OPENCL EXTENSION cl_khr_subgroups : enable // expect: warning ignored-pragmas
#pragma OPENCL EXTENSION cl_khr_gl_sharing : enable // expect: warning ignored-pragmas
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
#pragma OPENCL EXTENSION cl_khr_subgroup_ballot : enable // expect: warning ignored-pragmas
