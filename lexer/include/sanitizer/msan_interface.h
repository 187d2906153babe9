/* MemorySanitizer's run-time library. */
#ifndef MSAN_INTERFACE_H
#define MSAN_INTERFACE_H
#include <sanitizer/common_interface_defs.h>

typedef void __msan_on_region(const volatile void *, size_t);
__msan_on_region __msan_poison, __msan_unpoison, __msan_allocated_memory;
__msan_on_region __msan_check_mem_is_initialized, __msan_print_shadow, __msan_dump_shadow;
intptr_t __msan_test_shadow(const volatile void *, size_t);
void __msan_partial_poison(const volatile void *, void *, size_t);
void __msan_copy_shadow(const volatile void *, const volatile void *, size_t);
void __msan_unpoison_string(const volatile char *);
void __msan_unpoison_param(size_t);

void __msan_set_origin(const volatile void *, size_t, uint32_t);
uint32_t __msan_get_origin(const volatile void *), __msan_get_umr_origin(void);
int __msan_origin_is_descendant_or_same(uint32_t, uint32_t);
int __msan_get_track_origins(void), __msan_has_dynamic_component(void);

void __msan_set_expect_umr(int), __msan_set_keep_going(int);
void __msan_set_death_callback(void (*)(void));
void __msan_scoped_disable_interceptor_checks(void), __msan_scoped_enable_interceptor_checks(void);
void __msan_start_switch_fiber(const void *, size_t);
void __msan_finish_switch_fiber(const void **, size_t *);

/* A program may define this. */
const char *__msan_default_options(void);
#endif
