// args: -fsanitize=address -ffreestanding -Wall
// A sanitizer's macro leads code to the sanitizer's headers.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/hwasan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <sanitizer/msan_interface.h>
#include <sanitizer/tsan_interface.h>
#endif

void release(char *block) {
    ASAN_POISON_MEMORY_REGION(block, 64);
    __msan_unpoison(block, 64);
    __tsan_mutex_create(block, __tsan_mutex_not_static);
    __lsan_ignore_object(block, 64); // expect: error
}
