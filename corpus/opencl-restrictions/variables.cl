// args: -cl-std=CL1.2 -ferror-limit=0
constant int table[] = {1, 2};
static constant int internal = 1;
extern constant int external;
constant int *constant pointer = table;
constant int *pointer_without_space = table; // expect: error
constant int uninitialized; // expect: error
int plain; // expect: error
const int only_const = 1; // expect: error
global int in_global; // expect: error
local int in_local; // expect: error
private int in_private; // expect: error
extern int plain_extern; // expect: error
global local int *constant two_spaces = 0; // expect: error
global global int *constant same_space = 0; // expect: warning duplicate-decl-specifier
typedef global int GlobalInt;
local GlobalInt *constant through_typedef = 0; // expect: error
struct Spaces { global int a; }; // expect: error
struct PrivateMember { private int a; }; // expect: error
struct Pointers { global int *a; };
_Thread_local constant int per_thread = 1; // expect: error
void helper(int n) {
    int automatic;
    private int named_private;
    local int *points_to_local;
    local int in_local; // expect: error
    constant int in_constant = 1; // expect: error
    global int in_global; // expect: error
    static int plain_static; // expect: error
    static constant int constant_static = 1; // expect: error
    extern constant int external;
    extern int plain_external; // expect: error
    register int in_register; // expect: error
    auto int in_auto; // expect: error
    __attribute__((address_space(7))) int numbered; // expect: error
}
kernel void entry(int n) {
    local int tile[4];
    constant int limit = 4;
    local int initialized = 1; // expect: error
    constant int no_value; // expect: error
    constant int run_time_value = n; // expect: error
    global int in_global; // expect: error
    const int size = 2;
    int by_const[size];
    int by_constant[limit];
    int by_parameter[n]; // expect: error
    if (n) { local int nested; } // expect: error
    if (n) { constant int nested = 1; } // expect: error
    for (local int i; n;) {} // expect: error
}
void register_parameter(register int a); // expect: error
