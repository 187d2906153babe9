/* The run-time library of the AddressSanitizer that uses tagged pointers. */
#ifndef SANITIZER_HWASAN_INTERFACE_H
#define SANITIZER_HWASAN_INTERFACE_H
#include <sanitizer/common_interface_defs.h>

void __hwasan_tag_memory(const volatile void *, unsigned char, size_t);
void *__hwasan_tag_pointer(const volatile void *, unsigned char);
unsigned char __hwasan_get_tag_from_pointer(const volatile void *);
intptr_t __hwasan_test_shadow(const volatile void *, size_t);
void __hwasan_print_shadow(const volatile void *, size_t), __hwasan_print_memory_usage(void);
void __hwasan_enable_allocator_tagging(void), __hwasan_disable_allocator_tagging(void);

void __hwasan_init_static(void), __hwasan_thread_enter(void), __hwasan_thread_exit(void);
void __hwasan_handle_longjmp(const void *), __hwasan_handle_vfork(const void *);
void __hwasan_set_error_report_callback(void (*)(const char *));

/* A program may define this. */
const char *__hwasan_default_options(void);
#endif
