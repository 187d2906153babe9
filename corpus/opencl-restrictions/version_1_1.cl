// args: -cl-std=CL1.1
static constant int internal = 1; // expect: error
extern constant int external; // expect: error
static void helper(void) {} // expect: error
extern void declared(void); // expect: error
void uses_double(void) { double a; }
int printf(constant char *format, ...); // expect: error
