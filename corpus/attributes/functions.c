// args: --target=x86_64-linux-gnu
// Attributes that name a function's parameters or describe its result.
void fine(const char *, ...) __attribute__((format(printf, 1, 2), nonnull(1, 2), sentinel));
void listed(const char *, __builtin_va_list) __attribute__((__format__(__printf__, 1, 0)));
void gnu_family(const char *, ...) __attribute__((format(gnu_printf, 1, 2)));
void beyond(const char *, ...) __attribute__((format(printf, 2, 3))); // expect: error
void no_string(int, ...) __attribute__((format(printf, 1, 2))); // expect: error
void bytes(const unsigned char *, ...) __attribute__((format(printf, 1, 2)));
void wrong_start(const char *, int, ...) __attribute__((format(printf, 1, 2))); // expect: error
void fixed(const char *, int) __attribute__((format(printf, 1, 2))); // expect: warning gcc-compat
void family(const char *, ...) __attribute__((format(prose, 1, 2))); // expect: warning ignored-attributes
void timed(const char *, ...) __attribute__((format(strftime, 1, 2))); // expect: error
void unprototyped() __attribute__((format(printf, 1, 2))); // expect: warning ignored-attributes
int translate(const char *) __attribute__((format_arg(1))); // expect: error
void from_zero(int *) __attribute__((nonnull(0))); // expect: error
void past_end(int *) __attribute__((nonnull(2))); // expect: error
void no_pointer(int) __attribute__((nonnull(1))); // expect: warning ignored-attributes
void no_pointers(int) __attribute__((nonnull)); // expect: warning ignored-attributes
void on_parameter(int n __attribute__((nonnull))); // expect: warning ignored-attributes
int allocates(int) __attribute__((malloc)); // expect: warning ignored-attributes
void *sized(char *) __attribute__((alloc_size(1))); // expect: error
void *counted(int) __attribute__((alloc_size(1, 2))); // expect: error
int never_null(void) __attribute__((returns_nonnull)); // expect: warning ignored-attributes
void *misaligned(void) __attribute__((assume_aligned(3))); // expect: error
void nothing(void) __attribute__((warn_unused_result)); // expect: warning ignored-attributes
void ends(int) __attribute__((sentinel)); // expect: warning ignored-attributes
void position(int, ...) __attribute__((sentinel(0, 2))); // expect: error
void not_inline(void) __attribute__((gnu_inline)); // expect: warning ignored-attributes
void spawn(void (*run)(int), int data) __attribute__((callback(run))); // expect: error
void guarded(int n) __attribute__((diagnose_if(m > 0, "positive", "error"))); // expect: error
void builtin_free(void) __attribute__((no_builtin)); // expect: error
__attribute__((interrupt)) void handler(int); // expect: error
__attribute__((naked)) int bare(void) {
  __asm__("nop");
  return 0; // expect: error
}
