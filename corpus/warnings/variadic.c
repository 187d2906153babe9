// args: -std=c17
typedef __builtin_va_list va_list;
enum side { LEFT };
void plain(int n, ...) { va_list list; __builtin_va_start(list, n); }
void named(enum side n, ...) { va_list list; __builtin_va_start(list, n); }
void narrow(char n, ...) { va_list list; __builtin_va_start(list, n); } // expect: warning varargs
void single(float n, ...) { va_list list; __builtin_va_start(list, n); } // expect: warning varargs
void held(register int n, ...) { va_list list; __builtin_va_start(list, n); } // expect: warning varargs
void pointer(va_list list) { (void)__builtin_va_arg(list, int *); }
void array(va_list list) { (void)__builtin_va_arg(list, int[2]); } // expect: warning varargs
