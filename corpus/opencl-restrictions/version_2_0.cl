// args: -cl-std=CL2.0 -ferror-limit=0
int counter;
global int named_global = 1;
global int *pointer = &counter;
extern int external;
local int in_local; // expect: error
private int in_private; // expect: error
generic int in_generic; // expect: error
event_t program_event; // expect: error
clk_event_t program_clock_event; // expect: error
reserve_id_t program_reservation; // expect: error
queue_t program_queue;
atomic_int program_atomic = 1;
void helper(void) {
    static int calls;
    static local int static_local; // expect: error
    static private int static_private; // expect: error
    extern int external;
    generic int in_generic; // expect: error
    global int in_global; // expect: error
    atomic_int initialized = 1; // expect: error
    static atomic_int static_initialized = 1;
    static event_t static_event; // expect: error
    static clk_event_t static_clock_event;
}
typedef struct { global int *a; int *b; } HoldsPointers;
typedef struct { global int *a; } HoldsGlobal;
kernel void shared_memory(global int *global *a, HoldsGlobal b, read_write image2d_t c, queue_t d) {}
kernel void holds_generic(HoldsPointers a) {} // expect: error
kernel void generic_pointer(int *a) {} // expect: error
kernel void pointer_to_generic_pointer(int *global *a) {} // expect: error
kernel void takes_reservation(reserve_id_t a) {} // expect: error
kernel void takes_clock_event(clk_event_t a) {}
kernel void takes_range(ndrange_t a) {} // expect: error
kernel void takes_atomic(atomic_int a, atomic_size_t b) {}
kernel void pipes(pipe int a, write_only pipe float4 b, read_only pipe HoldsPointers c) {}
void read_write_pipe(read_write pipe int a); // expect: error
void pipe_variable(void) { pipe int a; } // expect: error
pipe int program_pipe; // expect: error
pipe int pipe_result(void); // expect: error
void pipe_of_pointers(pipe int *a); // expect: error
void pipe_without_type(pipe a); // expect: error
void pipe_of_void(pipe void a);
void global_pipe(global pipe int a); // expect: error
struct PipeMember { pipe int a; }; // expect: warning
typedef write_only pipe int Sink;
void pipe_typedef(Sink a);
void pipe_typedef_pointer(Sink *a); // expect: error
void pipe_typedef_access(read_only Sink a); // expect: error
void pipe_differs(pipe int a); void pipe_differs(pipe float a); // expect: error
typedef int (^Block)(void);
Block program_block = ^{ return 1; };
extern Block extern_block; // expect: error
Block block_result(void); // expect: error
void block_parameter(Block a); // expect: error
struct BlockMember { Block a; }; // expect: error
void blocks(int n) {
    Block fine = ^{ return n; };
    int (^typed)(int) = ^int(int a) { return a + n; };
    static Block uninitialized; // expect: error
    Block *pointer; // expect: error
    Block array[2]; // expect: error
    fine = ^{ return 2; }; // expect: error
    __block int shared; // expect: error
    int (^variadic)(int, ...) = ^(int a, ...) { return a; }; // expect: error
    int ^not_a_function; // expect: error
}
kernel void local_in_block(void) { void (^a)(void) = ^{ local int b; }; }
