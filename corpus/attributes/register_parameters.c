// args: --target=i386-linux-gnu
#define REGISTERS(n) __attribute__((regparm(n)))
REGISTERS(2) void fast(int);
void fast(int);
void plain(int);
REGISTERS(2) void plain(int); // expect: error
REGISTERS(1) void other(int);
REGISTERS(2) void other(int); // expect: error
REGISTERS(2) void (*same)(int) = fast;
void (*different)(int) = fast; // expect: error
REGISTERS(1) __attribute__((fastcall)) void both(int); // expect: error
