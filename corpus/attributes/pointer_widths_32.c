// args: --target=i686-pc-windows-msvc
_Static_assert(sizeof(struct { char c; int *__ptr64 p; }) == 16, "");
_Static_assert(__builtin_types_compatible_p(int *__ptr32, int *) && sizeof(int *__uptr) == 4, "");
