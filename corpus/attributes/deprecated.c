// args: --target=x86_64-linux-gnu
// Uses of deprecated and unavailable declarations.
int old(void) __attribute__((deprecated("too slow", "fresh")));
int old(void);
int gone(void) __attribute__((unavailable("removed")));
extern int counter __attribute__((deprecated));
typedef int length __attribute__((deprecated));
struct __attribute__((deprecated)) legacy { int field; };
struct current { int stale __attribute__((deprecated)); int fresh; };
enum colour { RED __attribute__((deprecated)), GREEN };
enum __attribute__((deprecated)) shade { DARK };
typedef struct legacy legacy_t; // expect: warning deprecated-declarations

length size; // expect: warning deprecated-declarations
struct legacy *pointer; // expect: warning deprecated-declarations
legacy_t *through_typedef; // expect: warning deprecated-declarations
struct current initial = {.stale = 1}; // expect: warning deprecated-declarations
int use(struct current *it) {
  old(); // expect: warning deprecated-declarations
  gone(); // expect: error
  counter++; // expect: warning deprecated-declarations
  it->stale = it->fresh; // expect: warning deprecated-declarations
  int red = RED; // expect: warning deprecated-declarations
  int dark = DARK; // expect: warning deprecated-declarations
  return GREEN + red + dark;
}

// What is retired itself may use the rest.
length measure(struct legacy *) __attribute__((deprecated));
__attribute__((deprecated)) int wrapper(void) { return old(); }
int inherits(void) __attribute__((deprecated));
int inherits(void) { return old(); }
struct holder { length size; } __attribute__((deprecated)); // expect: warning deprecated-declarations
__attribute__((unavailable)) int removed(void) { return gone() + old(); }
__attribute__((deprecated)) int still_there(void) { return gone(); } // expect: error

#pragma clang diagnostic ignored "-Wdeprecated-declarations"
int silenced(void) { return old(); }
