// args: -Wall -Wextra
static int idle; // expect: warning unused-variable
static const int idle_constant = 1; // expect: warning unused-const-variable
static int marked __attribute__((unused));
static int kept __attribute__((used));
static int needed;
static void idle_function(void) {} // expect: warning unused-function
static inline void idle_inline(void) {} // expect: warning unused-function
static void declared_first(void);
static void declared_first(void) {} // expect: warning unused-function
static void called(void);
__attribute__((constructor)) static void start(void) { called(); }
static void called(void) {}
static int aliased(void) { return needed; }
int alias(void) __attribute__((alias("aliased")));
static void release(int *handle) { *handle = 0; }
typedef int __attribute__((unused)) quiet;

int locals(int used,
           int ignored, // expect: warning unused-parameter
           int excused __attribute__((unused)),
           int overwritten) { // expect: warning unused-but-set-parameter
    int plain; // expect: warning unused-variable
    int initialized = used; // expect: warning unused-variable
    static int counter; // expect: warning unused-variable
    extern int elsewhere;
    quiet by_type;
    int guarded __attribute__((cleanup(release))) = 0;
    typedef int idle_type; // expect: warning unused-local-typedef
    int only_set; // expect: warning unused-but-set-variable
    int only_counted = 0; // expect: warning unused-but-set-variable
    int set_and_read;
    int in_sizeof;
    int in_typeof;
    int chained;
    volatile int port = 0;
    overwritten = 1;
    only_set = 1;
    only_counted++;
    only_counted += 2;
    in_typeof = 1;
    __typeof__(in_typeof) copy = 0;
    set_and_read = chained = 2;
    port |= 1;
idle_label: // expect: warning unused-label
    goto target;
target:
    return set_and_read + copy + (int)sizeof in_sizeof;
}
