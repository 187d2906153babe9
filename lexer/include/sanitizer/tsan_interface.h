/* ThreadSanitizer's run-time library. */
#ifndef SANITIZER_TSAN_INTERFACE_H
#define SANITIZER_TSAN_INTERFACE_H
#include <sanitizer/common_interface_defs.h>

void __tsan_acquire(void *), __tsan_release(void *), __tsan_flush_memory(void);

static const unsigned __tsan_mutex_linker_init = 0x001, __tsan_mutex_write_reentrant = 0x002,
    __tsan_mutex_read_reentrant = 0x004, __tsan_mutex_read_lock = 0x008, __tsan_mutex_try_lock = 0x010,
    __tsan_mutex_try_lock_failed = 0x020, __tsan_mutex_recursive_lock = 0x040,
    __tsan_mutex_recursive_unlock = 0x080, __tsan_mutex_not_static = 0x100,
    __tsan_mutex_try_read_lock = 0x018, __tsan_mutex_try_read_lock_failed = 0x038;
typedef void __tsan_on_mutex(void *, unsigned);
__tsan_on_mutex __tsan_mutex_create, __tsan_mutex_destroy, __tsan_mutex_pre_lock, __tsan_mutex_post_unlock;
__tsan_on_mutex __tsan_mutex_pre_signal, __tsan_mutex_post_signal;
__tsan_on_mutex __tsan_mutex_pre_divert, __tsan_mutex_post_divert;
void __tsan_mutex_post_lock(void *, unsigned, int);
int __tsan_mutex_pre_unlock(void *, unsigned);
void __tsan_check_no_mutexes_held(void);

void *__tsan_external_register_tag(const char *);
void __tsan_external_register_header(void *, const char *);
void __tsan_external_assign_tag(void *, void *);
void __tsan_external_read(void *, void *, void *), __tsan_external_write(void *, void *, void *);

static const unsigned __tsan_switch_to_fiber_no_sync = 1;
void *__tsan_get_current_fiber(void), *__tsan_create_fiber(unsigned);
void __tsan_destroy_fiber(void *), __tsan_switch_to_fiber(void *, unsigned);
void __tsan_set_fiber_name(void *, const char *);

/* A program may define these. */
const char *__tsan_default_options(void), *__tsan_default_suppressions(void);
void __tsan_on_initialize(void);
int __tsan_on_finalize(int);
#endif
