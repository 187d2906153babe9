//! The macros that clang 22 predefines, looked up by name when the name is first met.
//!
//! A list of macros is a string of words: `NAME` for the value 1, or `NAME=value`.

mod floating;
mod integer;
mod platform;
mod x86;

use std::borrow::Cow;

use rcfe_platform::target::{Architecture, System};
use rcfe_platform::{Language, Standard, Target};
use rustc_hash::FxHashMap;

use crate::opencl_macros;

const EVERYWHERE: &str = r#"
    __llvm__ __clang__ __clang_major__=22 __clang_minor__=1 __clang_patchlevel__=8
    __clang_version__="22.1.8" __clang_literal_encoding__="UTF-8"
    __STDC_HOSTED__ __STDC_UTF_16__ __STDC_UTF_32__
    __STDC_EMBED_NOT_FOUND__=0 __STDC_EMBED_FOUND__ __STDC_EMBED_EMPTY__=2
    __ATOMIC_RELAXED=0 __ATOMIC_CONSUME __ATOMIC_ACQUIRE=2 __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4
    __ATOMIC_SEQ_CST=5 __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 __ORDER_PDP_ENDIAN__=3412
    __CHAR_BIT__=8 __BOOL_WIDTH__ __BITINT_MAXWIDTH__=128 __FLT_RADIX__=2
    __DECIMAL_DIG__=__LDBL_DECIMAL_DIG__ __FINITE_MATH_ONLY__=0 __USER_LABEL_PREFIX__=
    __PRAGMA_REDEFINE_EXTNAME __CONSTANT_CFSTRINGS__ __OBJC_BOOL_IS_BOOL=0
    __GCC_CONSTRUCTIVE_SIZE=64 __GCC_DESTRUCTIVE_SIZE=64"#;

const GNU_COMPATIBLE: &str = "
    __STDC__ __GNUC__=4 __GNUC_MINOR__=2 __GNUC_PATCHLEVEL__ __GXX_ABI_VERSION=1002
    __GCC_ATOMIC_TEST_AND_SET_TRUEVAL";

const FAST_MATH: &str = "__FAST_MATH__ __FINITE_MATH_ONLY__ __NO_MATH_ERRNO__";

/// The macros that a flag defines, and those that it takes away.
fn flag_effect(flag: &str) -> (&'static str, &'static str) {
    const PIC: &str = "__PIC__ __pic__ __PIE__ __pie__";
    const OPTIMIZE: &str = "__OPTIMIZE__ __OPTIMIZE_SIZE__ __NO_INLINE__";
    const PROTECTOR: &str = "__SSP__ __SSP_STRONG__ __SSP_ALL__";
    match flag {
        "-O0" | "-cl-opt-disable" => ("__NO_INLINE__", OPTIMIZE),
        "-Os" | "-Oz" => ("__OPTIMIZE__ __OPTIMIZE_SIZE__", OPTIMIZE),
        _ if flag.starts_with("-O") => ("__OPTIMIZE__", OPTIMIZE),
        "-fno-inline" => ("__NO_INLINE__", ""),
        "-pthread" => ("_REENTRANT", ""),
        "-fpic" => ("__PIC__ __pic__", PIC),
        "-fPIC" => ("__PIC__=2 __pic__=2", PIC),
        "-fpie" => (PIC, ""),
        "-fPIE" => ("__PIC__=2 __pic__=2 __PIE__=2 __pie__=2", ""),
        "-fno-pic" | "-fno-PIC" | "-fno-pie" | "-fno-PIE" => ("", PIC),
        "-ffast-math" => (FAST_MATH, ""),
        "-fno-fast-math" => ("__FINITE_MATH_ONLY__=0", FAST_MATH),
        "-ffinite-math-only" | "-cl-finite-math-only" => ("__FINITE_MATH_ONLY__", ""),
        "-fno-finite-math-only" => ("__FINITE_MATH_ONLY__=0", "__FAST_MATH__"),
        "-cl-fast-relaxed-math" => ("__FAST_RELAXED_MATH__ __FAST_MATH__ __FINITE_MATH_ONLY__", ""),
        "-fno-math-errno" => ("__NO_MATH_ERRNO__", ""),
        "-fmath-errno" => ("", "__NO_MATH_ERRNO__ __FAST_MATH__"),
        "-fstack-protector" => ("__SSP__", PROTECTOR),
        "-fstack-protector-strong" => ("__SSP_STRONG__=2", PROTECTOR),
        "-fstack-protector-all" => ("__SSP_ALL__=3", PROTECTOR),
        "-fno-stack-protector" => ("", PROTECTOR),
        "-fexceptions" => ("__EXCEPTIONS", ""),
        "-fno-exceptions" => ("", "__EXCEPTIONS"),
        "-fcf-protection" | "-fcf-protection=full" => ("__CET__=3", ""),
        "-fcf-protection=return" => ("__CET__=2", ""),
        "-fcf-protection=branch" => ("__CET__", ""),
        "-fcf-protection=none" => ("", "__CET__"),
        "-msimd128" => ("__wasm_simd128__", ""),
        "-mcmse" => ("__ARM_FEATURE_CMSE=3", ""),
        _ => ("", ""),
    }
}

/// The enumerations that the atomic and floating builtins take, as prefix and members.
const ENUMERATIONS: [(&str, &str); 3] = [
    ("__MEMORY_SCOPE_", "SYSTEM=0 DEVICE WRKGRP=2 WVFRNT=3 SINGLE=4 CLUSTR=5"),
    ("__OPENCL_MEMORY_SCOPE_", "WORK_ITEM=0 WORK_GROUP DEVICE=2 ALL_SVM_DEVICES=3 SUB_GROUP=4"),
    (
        "__FPCLASS_",
        "SNAN=0x0001 QNAN=0x0002 NEGINF=0x0004 NEGNORMAL=0x0008 NEGSUBNORMAL=0x0010 NEGZERO=0x0020
        POSZERO=0x0040 POSSUBNORMAL=0x0080 POSNORMAL=0x0100 POSINF=0x0200",
    ),
];

fn entries(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    list.split_ascii_whitespace().map(|word| word.split_once('=').unwrap_or((word, "1")))
}

pub(crate) struct Predefined<'s> {
    language: &'s Language,
    target: &'s Target,
    /// The macros with a fixed value that the language, the target and the flags select.
    listed: FxHashMap<&'static str, &'static str>,
    x86: x86::Features,
}

impl<'s> Predefined<'s> {
    pub(crate) fn new(language: &'s Language, target: &'s Target, flags: &[String]) -> Self {
        let listed = FxHashMap::with_capacity_and_hasher(112, Default::default());
        let mut macros = Self { language, target, listed, x86: x86::Features::new(target, flags) };
        macros.add(EVERYWHERE);
        macros.add_language();
        macros.add_platform(flags);
        for flag in flags {
            let (added, removed) = flag_effect(flag);
            entries(removed).for_each(|(name, _)| _ = macros.listed.remove(name));
            macros.add(added);
            macros.add_if(flag == "-Ofast", FAST_MATH);
        }
        macros
    }

    fn add(&mut self, list: &'static str) {
        for (name, value) in entries(list) {
            self.listed.insert(name, value);
        }
    }

    fn add_if(&mut self, condition: bool, list: &'static str) {
        if condition {
            self.add(list);
        }
    }

    fn add_language(&mut self) {
        let language = self.language;
        self.add(match language.standard {
            Standard::C89 => "",
            Standard::C99 => "__STDC_VERSION__=199901L",
            Standard::C11 => "__STDC_VERSION__=201112L",
            Standard::C17 => "__STDC_VERSION__=201710L",
            _ => "__STDC_VERSION__=202311L",
        });
        if self.target.system != System::WindowsMsvc {
            self.add(GNU_COMPATIBLE);
            self.add(if language.gnu89_inline {
                "__GNUC_GNU_INLINE__"
            } else {
                "__GNUC_STDC_INLINE__"
            });
            self.add_if(!language.gnu, "__STRICT_ANSI__");
        }
        self.add(if language.is_opencl() {
            "__OPTIMIZE__ __NO_MATH_ERRNO__"
        } else {
            "__NO_INLINE__"
        });
        self.add_if(language.freestanding, "__STDC_HOSTED__=0");
        self.add_if(language.openmp, "_OPENMP=202011");
        self.add_if(language.blocks, "__BLOCKS__ __block=__attribute__((__blocks__(byref)))");
    }

    /// What follows `#define name`.
    pub(crate) fn definition(&self, name: &[u8]) -> Option<Cow<'static, str>> {
        if self.language.is_opencl()
            && let Some(definition) = opencl_macros::definition(name, self.language, self.target)
        {
            return Some(definition);
        }
        // Only a few names outside the reserved ones are predefined, such as `linux` and `AVR`.
        if !matches!(
            name,
            [b'_', ..]
                | b"linux"
                | b"unix"
                | b"i386"
                | b"mips"
                | [b'A' | b'M' | b'S' | b'T', b'A'..=b'Z', ..]
        ) {
            return None;
        }
        let name = str::from_utf8(name).ok()?;
        match self.listed.get(name) {
            Some(value) => Some(format!(" {value}").into()),
            None => self.computed(name).map(Cow::from),
        }
    }

    fn computed(&self, name: &str) -> Option<String> {
        let stem = name.strip_prefix("__")?;
        if !stem.starts_with(|first: char| first.is_ascii_uppercase()) {
            return None;
        }
        let member = |&(prefix, members): &(&str, &'static str)| {
            let member = name.strip_prefix(prefix)?;
            entries(members).find(|entry| entry.0 == member).map(|(_, value)| format!(" {value}"))
        };
        match stem.strip_suffix("__") {
            Some("VERSION") => Some(r#" "rcfe, compatible with Clang 22.1.8""#.into()),
            Some(feature) if self.x86.has(feature) => Some(" 1".into()),
            Some(stem) => self.integer_property(stem).or_else(|| self.floating_property(stem)),
            None if stem == "ARM_ACLE_VERSION"
                && self.target.architecture == Architecture::AArch64 =>
            {
                Some("(year, quarter, patch) (100 * (year) + 10 * (quarter) + (patch))".into())
            }
            None => self.integer_function(stem).or_else(|| ENUMERATIONS.iter().find_map(member)),
        }
    }

    /// `__FLT_EVAL_METHOD__`: without SSE, x86 computes in `long double`.
    pub(crate) fn evaluation_method(&self) -> u8 {
        if self.target.architecture == Architecture::X86 && !self.x86.has("SSE") { 2 } else { 0 }
    }
}
