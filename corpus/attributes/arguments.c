// args: --target=x86_64-linux-gnu
// The number, the sort and the range of arguments.
int size;
void no_arguments(void) __attribute__((cold(1))); // expect: error
void empty_parentheses(void) __attribute__((cold()));
void missing(void) __attribute__((section)); // expect: error
void number_for_string(void) __attribute__((section(1))); // expect: error
void joined_strings(void) __attribute__((section("a" "b")));
int too_many __attribute__((aligned(4, 8))); // expect: error
int odd __attribute__((aligned(3))); // expect: error
int zero __attribute__((aligned(0))); // expect: error
int variable __attribute__((aligned(size))); // expect: error
int floating __attribute__((aligned(4.0))); // expect: error
int huge __attribute__((aligned(1ULL << 33))); // expect: error
int undeclared __attribute__((aligned(nowhere))); // expect: error
int computed __attribute__((__aligned__(sizeof(long) * 2)));
int option __attribute__((visibility("secret"))); // expect: warning ignored-attributes
int internal __attribute__((visibility("internal")));
_Thread_local int model __attribute__((tls_model("fast"))); // expect: error
enum __attribute__((enum_extensibility(ajar))) door { SHUT }; // expect: warning ignored-attributes
void message(void) __attribute__((deprecated(1))); // expect: error
void sanitizer(void) __attribute__((no_sanitize("soap"))); // expect: warning unknown-sanitizers
void patched(void) __attribute__((patchable_function_entry(1, 2))); // expect: error
void versions(void) __attribute__((availability(macos, introduced = 10.9, deprecated = 10.4))); // expect: warning availability
void clause(void) __attribute__((availability(macos, invented = 10.9))); // expect: error
void unknown(void) __attribute__((no_such_thing(one, "two", 3))); // expect: warning unknown-attributes
void misspelled(void) __attribute__((noinlien)); // expect: warning unknown-attributes
void other_target(void) __attribute__((mips16)); // expect: warning unknown-attributes
void for_cuda(void) __attribute__((global)); // expect: warning ignored-attributes
