// args: --target=x86_64-pc-windows-msvc -Wno-unused-value
int *__ptr32 narrow, *__ptr32 __uptr zeroed, *__ptr64 wide, *__uptr plain;
_Static_assert(sizeof narrow == 4 && sizeof zeroed == 4 && sizeof wide == 8 && sizeof plain == 8, "");
_Static_assert(_Alignof(int *__ptr32) == 4 && sizeof(narrow + 1) == 4 && sizeof &*narrow == 4, "");
_Static_assert(sizeof(1 ? narrow : wide) == 8 && !__builtin_types_compatible_p(int *__ptr32, int *), "");
void take(int *__ptr32);
void take(int *);
void (*__ptr32 action)(int *) = take;
int target, *__ptr32 fixed = &target;
int use(void) {
    narrow = wide, wide = zeroed, zeroed = narrow, narrow == wide, (int)narrow;
    action(narrow);
    int **outer = &narrow; // expect: error
    return *narrow;
}
