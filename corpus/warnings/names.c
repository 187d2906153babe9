// args: -Werror
#if !__has_warning("-Wshadow") || !__has_warning("-Wall") || !__has_warning("-Wdivergent-barrier")
#error rcfe has these
#endif
#if __has_warning("-Wpadded") || __has_warning("-Wshadwo")
#error rcfe lacks these
#endif
#pragma clang diagnostic ignored "-Wpadded"
#pragma clang diagnostic error "-Wpadded" // expect: warning unknown-warning-option
#pragma GCC diagnostic ignored "-Wshadwo" // expect: error
#pragma GCC diagnostic warning "-Wshadow"
int n;
