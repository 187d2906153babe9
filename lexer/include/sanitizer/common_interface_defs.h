/* What the run-time libraries of all the sanitizers have. */
#ifndef SANITIZER_COMMON_INTERFACE_DEFS_H
#define SANITIZER_COMMON_INTERFACE_DEFS_H
#include <stddef.h>
#include <stdint.h>

#define SANITIZER_CDECL

void __sanitizer_set_report_path(const char *);
void __sanitizer_set_report_fd(void *);
const char *__sanitizer_get_report_path(void);
void __sanitizer_report_error_summary(const char *);
void __sanitizer_set_death_callback(void (*)(void));
int __sanitizer_acquire_crash_state(void);

void __sanitizer_print_stack_trace(void);
void __sanitizer_print_memory_profile(size_t, size_t);
void __sanitizer_symbolize_pc(void *, const char *, char *, size_t);
void __sanitizer_symbolize_global(void *, const char *, char *, size_t);
int __sanitizer_get_module_and_offset_for_pc(void *, char *, size_t, void **);

#define __SANITIZER_ACCESS(bits) \
    uint##bits##_t __sanitizer_unaligned_load##bits(const void *); \
    void __sanitizer_unaligned_store##bits(void *, uint##bits##_t);
__SANITIZER_ACCESS(16) __SANITIZER_ACCESS(32) __SANITIZER_ACCESS(64)
#undef __SANITIZER_ACCESS

void __sanitizer_annotate_contiguous_container(const void *, const void *, const void *, const void *);
int __sanitizer_verify_contiguous_container(const void *, const void *, const void *);
const void *__sanitizer_contiguous_container_find_bad_address(const void *, const void *, const void *);

void __sanitizer_start_switch_fiber(void **, const void *, size_t);
void __sanitizer_finish_switch_fiber(void *, const void **, size_t *);
#endif
