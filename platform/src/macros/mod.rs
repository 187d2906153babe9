//! The predefined macros that the dialect, the system, the processor and the flags select. Those
//! that describe the arithmetic types are computed from the target when they are first met.
//!
//! A list of macros is a string of words: `NAME` for the value 1, or `NAME=value`.

mod system;

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::{Language, Standard, Target};

const EVERYWHERE: &str = r#"
    __llvm__ __clang__ __clang_major__=22 __clang_minor__=1 __clang_patchlevel__=8
    __clang_version__="22.1.8" __clang_literal_encoding__="UTF-8" __STDC_UTF_16__ __STDC_UTF_32__
    __STDC_EMBED_NOT_FOUND__=0 __STDC_EMBED_FOUND__ __STDC_EMBED_EMPTY__=2
    __ATOMIC_RELAXED=0 __ATOMIC_CONSUME __ATOMIC_ACQUIRE=2 __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4
    __ATOMIC_SEQ_CST=5 __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 __ORDER_PDP_ENDIAN__=3412
    __CHAR_BIT__=8 __BOOL_WIDTH__ __BITINT_MAXWIDTH__=128 __FLT_RADIX__=2
    __DECIMAL_DIG__=__LDBL_DECIMAL_DIG__ __USER_LABEL_PREFIX__=
    __PRAGMA_REDEFINE_EXTNAME __CONSTANT_CFSTRINGS__ __OBJC_BOOL_IS_BOOL=0
    __GCC_CONSTRUCTIVE_SIZE=64 __GCC_DESTRUCTIVE_SIZE=64"#;

/// The names and values in a list of macros.
pub fn entries(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    list.split_ascii_whitespace().map(|word| match word.bytes().position(|byte| byte == b'=') {
        Some(at) => (&word[..at], &word[at + 1..]),
        None => (word, "1"),
    })
}

type Text = Cow<'static, str>;

pub struct Macros<'s> {
    pub(crate) language: &'s Language,
    pub(crate) target: &'s Target,
    /// The parameters in their parentheses, and the body.
    definitions: FxHashMap<Cow<'static, [u8]>, (&'static str, Text)>,
}

impl<'s> Macros<'s> {
    pub fn new(language: &'s Language, target: &'s Target) -> Self {
        let definitions = FxHashMap::with_capacity_and_hasher(112, Default::default());
        let mut macros = Self { language, target, definitions };
        macros.add(EVERYWHERE);
        macros.add_language();
        macros.add_generation();
        macros.add_data_model();
        macros.add_system();
        macros.add(target.processor_macros);
        target.features.enabled().for_each(|feature| macros.add(feature.macros));
        (target.description().define_macros)(&mut macros);
        for (name, value) in &target.option_macros {
            macros.define(name.clone(), value);
        }
        macros
    }

    /// What follows `#define name`.
    pub fn definition(&self, name: &[u8]) -> Option<String> {
        self.definitions.get(name).map(|(parameters, body)| format!("{parameters} {body}"))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.keys().filter_map(|name| str::from_utf8(name).ok())
    }

    pub(crate) fn add(&mut self, list: &'static str) {
        for (name, value) in entries(list) {
            self.definitions.insert(name.as_bytes().into(), ("", value.into()));
        }
    }

    pub(crate) fn add_if(&mut self, condition: bool, list: &'static str) {
        if condition {
            self.add(list);
        }
    }

    pub(crate) fn add_either(&mut self, condition: bool, list: &'static str, other: &'static str) {
        self.add(if condition { list } else { other });
    }

    /// Names outside the reserved ones, which only the GNU dialects define.
    pub(crate) fn add_unreserved(&mut self, list: &'static str) {
        self.add_if(self.language.gnu, list);
    }

    pub(crate) fn define(&mut self, name: impl Into<Text>, value: impl ToString) {
        let name = name.into().into_owned().into_bytes();
        self.definitions.insert(name.into(), ("", value.to_string().into()));
    }

    pub(crate) fn define_function(
        &mut self,
        name: &'static str,
        parameters: &'static str,
        body: &'static str,
    ) {
        self.definitions.insert(name.as_bytes().into(), (parameters, body.into()));
    }

    /// Whether the processor has a feature.
    pub(crate) fn has(&self, feature: &str) -> bool {
        debug_assert!(self.target.knows_feature(feature), "no feature `{feature}`");
        self.target.has_feature(feature)
    }

    fn add_language(&mut self) {
        let language = self.language;
        self.add(match language.standard {
            Standard::C89 => "",
            Standard::C99 => "__STDC_VERSION__=199901L",
            Standard::C11 => "__STDC_VERSION__=201112L",
            Standard::C17 => "__STDC_VERSION__=201710L",
            Standard::C23 => "__STDC_VERSION__=202311L",
        });
        self.add_if(!language.microsoft_compatibility, "__STDC__");
        self.add_if(!language.microsoft_compatibility && !language.gnu, "__STRICT_ANSI__");
        if let Some([major, minor, patch]) = language.imitated_gnu_version() {
            self.define("__GNUC__", major);
            self.define("__GNUC_MINOR__", minor);
            self.define("__GNUC_PATCHLEVEL__", patch);
            self.add("__GXX_ABI_VERSION=1002 __GCC_ATOMIC_TEST_AND_SET_TRUEVAL");
            self.add_either(language.gnu89_inline, "__GNUC_GNU_INLINE__", "__GNUC_STDC_INLINE__");
        }
        self.add_either(language.freestanding, "__STDC_HOSTED__=0", "__STDC_HOSTED__");
        if language.openmp {
            self.define("_OPENMP", language.openmp_date);
        }
        self.add_if(language.blocks, "__BLOCKS__ __block=__attribute__((__blocks__(byref)))");
    }

    fn add_generation(&mut self) {
        let code = self.language.generation;
        self.add_if(code.optimizes, "__OPTIMIZE__");
        self.add_if(code.optimizes_for_size, "__OPTIMIZE_SIZE__");
        self.add_if(!code.optimizes || code.avoids_inlining, "__NO_INLINE__");
        let level = usize::from(code.position_independence);
        self.add(["", "__PIC__ __pic__", "__PIC__=2 __pic__=2"][level]);
        self.add_if(code.is_executable, ["", "__PIE__ __pie__", "__PIE__=2 __pie__=2"][level]);
        let is_finite = code.assumes_no_nans && code.assumes_no_infinities;
        self.add_either(is_finite, "__FINITE_MATH_ONLY__", "__FINITE_MATH_ONLY__=0");
        self.add_if(!code.has_math_errno, "__NO_MATH_ERRNO__");
        let is_fast = code.has_unsafe_math && is_finite && !code.has_math_errno;
        self.add_if(is_fast, "__FAST_MATH__");
        self.add_if(code.has_relaxed_math, "__FAST_RELAXED_MATH__");
        self.add(
            ["", "__SSP__", "__SSP_STRONG__=2", "__SSP_ALL__=3"]
                [usize::from(code.stack_protection)],
        );
        self.add_if(code.has_exceptions, "__EXCEPTIONS");
        self.add_if(code.has_threads, "_REENTRANT");
        code.sanitizer_macros().for_each(|list| self.add(list));
    }

    fn add_data_model(&mut self) {
        let target = self.target;
        self.add(match target.is_big_endian {
            true => "__BIG_ENDIAN__ __BYTE_ORDER__=__ORDER_BIG_ENDIAN__",
            false => "__LITTLE_ENDIAN__ __BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__",
        });
        self.add(match (target.int.size, target.long.size, target.pointer.size) {
            (4, 8, 8) => "_LP64 __LP64__",
            (4, 4, 4) => "_ILP32 __ILP32__",
            _ => "",
        });
        self.add(match target.integer(target.wchar_type).size {
            2 => r#"__clang_wide_literal_encoding__="UTF-16""#,
            _ => r#"__clang_wide_literal_encoding__="UTF-32""#,
        });
        self.add_if(!target.char_is_signed, "__CHAR_UNSIGNED__");
        self.add_if(target.has_float128 && !target.system.is_windows(), "__FLOAT128__");
    }
}
