// args: --target=arm64-apple-macos13
#define ON(...) __attribute__((availability(__VA_ARGS__)))
void old(void) ON(macos, introduced = 10.4, deprecated = 13);
void ageing(void) ON(macos, introduced = 10.4, deprecated = 13.1);
void gone(void) ON(macos, obsoleted = 10.7);
void going(void) ON(macos, obsoleted = 14);
void future(void) ON(macos, strict, introduced = 14);
void present(void) ON(macos, strict, introduced = 13);
void elsewhere(void) ON(ios, unavailable);
void calls(void) {
    old(); // expect: warning deprecated-declarations
    ageing();
    gone(); // expect: error
    going();
    future(); // expect: error
    present();
    elsewhere();
}
ON(macos, deprecated = 12) void as_old(void) { old(); }
