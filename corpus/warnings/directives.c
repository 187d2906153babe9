// args: -Wundef -Wdate-time -Wsource-uses-openmp
#pragma once // expect: warning pragma-once-outside-header
#pragma GCC system_header // expect: warning pragma-system-header-outside-header
#if WIDTH > 4 // expect: warning undef
#endif
#if defined WIDTH && WIDTH > 4
#endif
const char *built = __DATE__; // expect: warning date-time
const char *file = __FILE__;
#pragma pack(push, 2)
#pragma pack(pop)
#pragma pack(push, 1) // expect: warning pragma-pack
void wait(void) {
#pragma omp barrier // expect: warning source-uses-openmp
}
