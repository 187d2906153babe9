// args: --target=x86_64-linux-gnu -std=c23
// The preprocessor's questions about attributes.
_Static_assert(__has_attribute(aligned) && __has_attribute(__nonnull__) && __has_attribute(global));
_Static_assert(!__has_attribute(access) && !__has_attribute(copy) && !__has_attribute(noclone));
_Static_assert(!__has_attribute(nodiscard) && !__has_attribute(dllimport) && !__has_attribute(mips16));
_Static_assert(__has_c_attribute(deprecated) == 201904 && __has_c_attribute(fallthrough) == 201910);
_Static_assert(__has_c_attribute(nodiscard) == 202003 && __has_c_attribute(maybe_unused) == 202106);
_Static_assert(__has_c_attribute(noreturn) == 202202 && !__has_c_attribute(unsequenced));
_Static_assert(__has_c_attribute(gnu::packed) == 1 && __has_c_attribute(clang::overloadable) == 1);
_Static_assert(!__has_c_attribute(packed) && !__has_c_attribute(clang::packed));
