// args: -Wshadow
int global, function(int global);
typedef int number;
enum { CONSTANT };
void parameter(int global) { (void)global; } // expect: warning shadow
void locals(int n) {
    int global = n; // expect: warning shadow
    { int n = global; (void)n; } // expect: warning shadow
    { static int global; (void)global; } // expect: warning shadow
    { extern int global; (void)global; }
    { typedef long number; } // expect: warning shadow
    { int number = 0, function = 0, CONSTANT = 0; (void)(number + function + CONSTANT); }
    { enum { global }; } // expect: warning shadow
    for (int i = 0; i < n; i++) { int i = 0; (void)i; } // expect: warning shadow
    for (int i = 0; i < n; i++) {}
    struct s { int global; };
    void (*callback)(int n);
}
