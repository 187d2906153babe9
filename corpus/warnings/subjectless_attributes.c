// args: --target=x86_64-linux-gnu
__attribute__((packed)) struct before { char c; int n; }; // expect: warning ignored-attributes
struct __attribute__((packed)) after { char c; int n; };
struct last { char c; int n; } __attribute__((packed));
__attribute__((unused)) struct with_name { int n; } named;
_Static_assert(sizeof(struct before) == 8 && sizeof(struct after) == 5, "");
void casts(void *p) {
    (void)(__attribute__((noinline)) int (*)(void))p; // expect: warning ignored-attributes
    (void)(__attribute__((noreturn)) int (*)(void))p;
    (void)(int __attribute__((vector_size(16))) *)p;
    (void)(struct __attribute__((packed)) { int n; } *)p;
}
