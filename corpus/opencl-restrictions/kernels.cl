// args: -cl-std=CL1.2 -ferror-limit=0
typedef struct { int a; float4 b[2]; } Plain;
typedef struct { global int *a; } HoldsPointer;
typedef struct { int *a; } HoldsPrivatePointer;
typedef struct { struct { bool a[2]; } inner; } HoldsBool;
typedef union { size_t a; } HoldsSize;
typedef size_t Count;
kernel void fine(global int *a, constant float *b, local char *c, Plain d, global HoldsPointer *e, global bool *f) {}
kernel void handles(read_only image2d_t a, write_only image2d_t b, sampler_t c, global int d[]) {}
kernel int returns_int(void) { return 0; } // expect: error
static kernel void hidden(void) {} // expect: error
kernel void plain_pointer(int *a) {} // expect: error
kernel void private_pointer(private int *a) {} // expect: error
kernel void array(int a[4]) {} // expect: error
kernel void pointer_to_pointer(global int *global *a) {} // expect: error
kernel void pointer_to_private_pointer(int *global *a) {} // expect: error
kernel void takes_bool(bool a) {} // expect: error
kernel void takes_size(size_t a) {} // expect: error
kernel void takes_ptrdiff(ptrdiff_t a) {} // expect: error
kernel void takes_intptr(intptr_t a) {} // expect: error
kernel void takes_uintptr(const uintptr_t a) {} // expect: error
kernel void takes_count(Count a) {} // expect: error
kernel void takes_event(event_t a) {} // expect: error
kernel void takes_half(half a) {} // expect: error
kernel void holds_pointer(HoldsPointer a) {} // expect: error
kernel void holds_private_pointer(HoldsPrivatePointer a) {} // expect: error
kernel void holds_bool(HoldsBool a) {} // expect: error
kernel void holds_size(HoldsSize a) {} // expect: error
kernel void holds_half(struct Half { half a; } a) {} // expect: warning visibility // expect: error
kernel void global_value(global int a) {} // expect: error
kernel void local_value(local int a) {} // expect: error
kernel void private_value(private int a) {}
kernel void global_pointer(global int *global a) {} // expect: error
kernel void declared(int *a); // expect: error
kernel void kernel_first(void); void kernel_first(void) { local int a; }
void kernel_second(void); kernel void kernel_second(void) {}
kernel int not_a_function = 1; // expect: error
kernel void variadic(int a, ...) {} // expect: error
kernel void main(void) {} // expect: error
global int global_result(void); // expect: error
private int private_result(void); // expect: error
global int *pointer_result(void);
kernel void after_same_pointer(global int *a, HoldsPointer b) {} // expect: warning
