// args: --target=x86_64-linux-gnu -std=c23
// What each attribute may be written on, and with which others.
int warm __attribute__((hot)); // expect: warning ignored-attributes
int flat __attribute__((flatten)); // expect: error
typedef int number __attribute__((packed)); // expect: warning ignored-attributes
int shared __attribute__((tls_model("local-exec"))); // expect: error
void stops(void) [[noreturn]]; // expect: error
[[noreturn]] int stopped; // expect: error
[[gnu::cold, clang::optnone]] void scoped(void);
[[cold]] void unscoped(void); // expect: warning unknown-attributes
[[vendor::special(1 + , ?)]] void foreign(void); // expect: warning unknown-attributes
void objective(void) __attribute__((objc_root_class)); // expect: error
struct __attribute__((trivial_abi)) plain { int field; }; // expect: warning ignored-attributes
int kernel_only(void) __attribute__((reqd_work_group_size(1, 1, 1))); // expect: error

void both(void) __attribute__((hot, cold)); // expect: error
void seen(void) __attribute__((visibility("hidden")));
void seen(void) __attribute__((visibility("default"))); // expect: error
void placed(void) __attribute__((section("one")));
void placed(void) __attribute__((section("two"))); // expect: warning section
void defined(void) {}
void defined(void) __attribute__((cold)); // expect: warning ignored-attributes
void late(void);
[[noreturn]] void late(void);
static void hidden(void) __attribute__((weak)); // expect: error
void reference(void) __attribute__((weakref("defined"))); // expect: error
void twice(void) __attribute__((alias("defined")));
__attribute__((alias("defined"))) void with_body(void) {} // expect: error
int loaded __attribute__((loader_uninitialized)) = 1; // expect: error

union __attribute__((transparent_union)) uneven { int *pointer; char tag; }; // expect: warning ignored-attributes
union __attribute__((transparent_union)) real { float value; int bits; }; // expect: warning ignored-attributes
struct later { int *items __attribute__((sized_by(count))); int count; }; // expect: error
struct unnamed { int count; int items[] __attribute__((counted_by(total))); }; // expect: error
struct fraction { float count; int items[] __attribute__((counted_by(count))); }; // expect: error
struct bounded { int count; int items[4] __attribute__((counted_by(count))); }; // expect: error

void release(int *);
void release_any(void *);
void release_two(int *, int *);
void locals(void) {
  int right __attribute__((cleanup(release)));
  const int fixed __attribute__((cleanup(release))) = 0;
  float any __attribute__((cleanup(release_any)));
  float wrong __attribute__((cleanup(release))); // expect: error
  int two __attribute__((cleanup(release_two))); // expect: error
  int object __attribute__((cleanup(warm))); // expect: error
  static int lasting __attribute__((cleanup(release))); // expect: warning ignored-attributes
  int sectioned __attribute__((section("data"))); // expect: error
}
