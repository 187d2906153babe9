// args: -std=gnu99
#if !__has_include(<stddef.h>) || __has_include("absent.h")
#error includes
#endif
#if __has_feature(c_static_assert) || !__has_extension(c_static_assert) || __has_feature(cxx_lambdas)
#error features
#endif
#if !__has_builtin(__builtin_expect) || __has_builtin(nothing) || !__has_attribute(__packed__)
#error builtins and attributes
#endif
#if __is_identifier(while) || !__is_identifier(name) || !__has_warning("-Wunused-variable")
#error words
#endif
#if __has_feature // expect: error
#endif
