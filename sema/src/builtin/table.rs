//! The builtins, a row for each group of names that share a rule.
//!
//! A signature is `result(parameters)`. Its words are C's, with `uint`, `ulong`, `llong` and
//! `ullong`, `u8` to `u64`, and `va_list&` for a list that is passed by reference. In a family, `T`
//! is the type that the name's suffix selects, `U` its unsigned form and `C` its complex form.

use rcfe_platform::Language;

/// The suffixes that make a family of names from one stem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Single,
    /// None, `f`, `l`, `f16` and `f128`.
    Floating,
    /// None, `l` and `ll`.
    Integer,
    /// `8`, `16`, `32` and `64`.
    Sized,
}

impl Family {
    /// The word that `T` stands for after this suffix.
    fn variable(self, suffix: &str) -> Option<&'static str> {
        Some(match (self, suffix) {
            (Self::Single, "") => "",
            (Self::Floating, "") => "double",
            (Self::Floating, "f") => "float",
            (Self::Floating, "l") => "ldouble",
            (Self::Floating, "f16") => "float16",
            (Self::Floating, "f128") => "float128",
            (Self::Integer, "") => "int",
            (Self::Integer, "l") => "long",
            (Self::Integer, "ll") => "llong",
            (Self::Sized, "8") => "u8",
            (Self::Sized, "16") => "u16",
            (Self::Sized, "32") => "u32",
            (Self::Sized, "64") => "u64",
            _ => return None,
        })
    }
}

/// How a call is typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    /// By the signature alone.
    Prototype,
    /// By the signature. The arguments from this index on are constants from 0 to these maxima.
    ConstantsFrom(usize, &'static [u32]),
    /// By a row of the platform's tables.
    Machine,
    VaStart,
    /// The argument is only looked at.
    Inspect,
    /// Tests on floating values; this many of the last arguments are such values.
    Classify(usize),
    Overflow,
    /// An unsigned integer of any width, and perhaps the result for zero.
    CountBits,
    Alignment,
    AssumeAligned,
    CountedBy,
    Complex,
    AddressOf,
    /// The result has the type of the first argument.
    Identity,
    NontemporalLoad,
    NontemporalStore,
    Shuffle,
    /// This many operands of one scalar or vector type.
    Elementwise(usize),
    Reduce,
    /// A mask, then indices if it is scattered, then a pointer and perhaps the value of the other lanes.
    MaskedLoad {
        is_scattered: bool,
    },
    /// A mask, then indices if it is scattered, then the value and a pointer.
    MaskedStore {
        is_scattered: bool,
    },
    DumpStruct,
    MatrixTranspose,
    MatrixLoad,
    MatrixStore,
    /// `__sync_*`, with this many values after the pointer.
    Sync(usize),
}

pub(super) struct Row {
    pub(super) names: &'static str,
    family: Family,
    pub(super) signature: &'static str,
    pub(super) rule: Rule,
    /// The header of the library function that has the same name without the prefix.
    pub(super) header: Option<&'static str>,
}

const fn plain(names: &'static str, signature: &'static str) -> Row {
    Row { names, family: Family::Single, signature, rule: Rule::Prototype, header: None }
}

const fn family(family: Family, names: &'static str, signature: &'static str) -> Row {
    Row { family, ..plain(names, signature) }
}

const fn ruled(rule: Rule, names: &'static str, signature: &'static str) -> Row {
    Row { rule, ..plain(names, signature) }
}

const fn library(header: &'static str, names: &'static str, signature: &'static str) -> Row {
    Row { header: Some(header), ..plain(names, signature) }
}

const fn math(names: &'static str, signature: &'static str) -> Row {
    Row { family: Family::Floating, ..library("math.h", names, signature) }
}

const fn complex(names: &'static str, signature: &'static str) -> Row {
    Row { family: Family::Floating, ..library("complex.h", names, signature) }
}

use Family::{Floating, Integer, Sized};
use Rule::*;

/// The names that follow `__builtin_`.
#[rustfmt::skip]
pub(super) const GENERAL: &[Row] = &[
    plain("expect", "long(long, long)"),
    plain("expect_with_probability", "long(long, long, double)"),
    plain("unpredictable", "long(long)"),
    plain("unreachable trap", "noreturn void()"),
    plain("verbose_trap", "noreturn void(const char*, const char*)"),
    plain("debugtrap unwind_init", "void()"),
    plain("assume", "void(bool)"),
    ruled(ConstantsFrom(1, &[1, 3]), "prefetch", "void(const void*, ...)"),
    ruled(AssumeAligned, "assume_aligned", "void*(const void*, size_t, ...)"),
    ruled(ConstantsFrom(1, &[3]), "object_size dynamic_object_size", "size_t(const void*, int)"),
    ruled(ConstantsFrom(0, &[0xffff]), "return_address frame_address", "void*(uint)"),
    plain("extract_return_addr frob_return_addr", "void*(void*)"),
    plain("thread_pointer dwarf_cfa stack_address", "void*()"),
    plain("dwarf_sp_column", "uint()"),
    plain("init_dwarf_reg_size_table", "void(void*)"),
    plain("eh_return", "noreturn void(size_t, void*)"),
    plain("eh_return_data_regno", "int(int)"),
    plain("extend_pointer", "ullong(void*)"),
    plain("setjmp", "int(void**)"),
    plain("longjmp", "noreturn void(void**, int)"),
    plain("__clear_cache", "void(char*, char*)"),
    plain("readcyclecounter readsteadycounter", "ullong()"),
    plain("flt_rounds", "int()"),
    plain("set_flt_rounds", "void(int)"),
    plain("cpu_init", "void()"),
    plain("cpu_is cpu_supports allow_runtime_check", "bool(const char*)"),
    library("stdlib.h", "alloca", "void*(size_t)"),
    plain("alloca_uninitialized", "void*(size_t)"),
    ruled(ConstantsFrom(1, &[u32::MAX]), "alloca_with_align alloca_with_align_uninitialized", "void*(size_t, size_t)"),
    plain("assume_separate_storage", "void(const volatile void*, const volatile void*)"),
    plain("assume_dereferenceable", "void(const void*, size_t)"),
    plain("os_log_format_buffer_size", "size_t(const char*, ...)"),
    plain("os_log_format", "void*(void*, const char*, ...)"),
    ruled(CountedBy, "counted_by_ref", "void*(...)"),

    ruled(VaStart, "va_start stdarg_start c23_va_start", "void(va_list&, ...)"),
    plain("va_end", "void(va_list&)"),
    plain("va_copy", "void(va_list&, va_list&)"),
    ruled(VaStart, "ms_va_start", "void(char*&, ...)"),
    plain("ms_va_end", "void(char*&)"),
    plain("ms_va_copy", "void(char*&, char*&)"),

    ruled(Inspect, "constant_p classify_type", "int(...)"),
    ruled(Classify(1), "isnan isinf isinf_sign isfinite isnormal issubnormal iszero issignaling signbit", "int(...)"),
    ruled(Classify(2), "isgreater isgreaterequal isless islessequal islessgreater isunordered", "int(...)"),
    ruled(Classify(1), "fpclassify", "int(int, int, int, int, int, ...)"),
    ruled(Classify(0), "isfpclass", "int(...)"),
    plain("signbitf", "int(float)"),
    plain("signbitl", "int(ldouble)"),
    ruled(Overflow, "add_overflow sub_overflow mul_overflow", "bool(...)"),
    ruled(CountBits, "clzg ctzg popcountg", "int(...)"),
    ruled(Alignment, "align_up align_down", "void*(const void*, size_t)"),
    ruled(Alignment, "is_aligned", "bool(const void*, size_t)"),
    ruled(Complex, "complex", "void(...)"),
    ruled(AddressOf, "addressof function_start", "void*(...)"),
    ruled(Identity, "annotation preserve_access_index nondeterministic_value launder bswapg call_with_static_chain", "void(...)"),
    ruled(NontemporalLoad, "nontemporal_load", "void(...)"),
    ruled(NontemporalStore, "nontemporal_store", "void(...)"),
    ruled(Shuffle, "shufflevector", "void(...)"),
    ruled(DumpStruct, "dump_struct", "void(...)"),
    ruled(MatrixTranspose, "matrix_transpose", "void(...)"),
    ruled(MatrixLoad, "matrix_column_major_load", "void(...)"),
    ruled(MatrixStore, "matrix_column_major_store", "void(...)"),
    ruled(Elementwise(1), "elementwise_abs elementwise_ceil elementwise_floor elementwise_round \
        elementwise_roundeven elementwise_rint elementwise_nearbyint elementwise_trunc elementwise_sqrt \
        elementwise_sin elementwise_cos elementwise_tan elementwise_asin elementwise_acos elementwise_atan \
        elementwise_sinh elementwise_cosh elementwise_tanh elementwise_exp elementwise_exp2 elementwise_exp10 \
        elementwise_log elementwise_log2 elementwise_log10 elementwise_canonicalize elementwise_bitreverse \
        elementwise_popcount elementwise_clzg elementwise_ctzg", "void(...)"),
    ruled(Elementwise(2), "elementwise_max elementwise_min elementwise_maximum elementwise_minimum \
        elementwise_maxnum elementwise_minnum elementwise_maximumnum elementwise_minimumnum \
        elementwise_add_sat elementwise_sub_sat elementwise_pow \
        elementwise_fmod elementwise_atan2 elementwise_copysign elementwise_ldexp", "void(...)"),
    ruled(Elementwise(3), "elementwise_fma elementwise_fshl elementwise_fshr", "void(...)"),
    ruled(MaskedLoad { is_scattered: false }, "masked_load masked_expand_load", "void(...)"),
    ruled(MaskedLoad { is_scattered: true }, "masked_gather", "void(...)"),
    ruled(MaskedStore { is_scattered: false }, "masked_store masked_compress_store", "void(...)"),
    ruled(MaskedStore { is_scattered: true }, "masked_scatter", "void(...)"),
    ruled(Reduce, "reduce_max reduce_min reduce_maximum reduce_minimum reduce_add reduce_mul reduce_and \
        reduce_or reduce_xor", "void(...)"),

    family(Integer, "clz ctz popcount parity", "int(U)"),
    family(Integer, "ffs clrsb", "int(T)"),
    plain("clzs ctzs", "int(u16)"),
    family(Sized, "bswap bitreverse", "T(T)"),
    family(Sized, "rotateleft rotateright", "T(T, T)"),
    family(Integer, "addc subc", "U(U, U, U, U*)"),
    plain("addcb subcb", "u8(u8, u8, u8, u8*)"),
    plain("addcs subcs", "u16(u16, u16, u16, u16*)"),
    plain("sadd_overflow ssub_overflow smul_overflow", "bool(int, int, int*)"),
    plain("saddl_overflow ssubl_overflow smull_overflow", "bool(long, long, long*)"),
    plain("saddll_overflow ssubll_overflow smulll_overflow", "bool(llong, llong, llong*)"),
    plain("uadd_overflow usub_overflow umul_overflow", "bool(uint, uint, uint*)"),
    plain("uaddl_overflow usubl_overflow umull_overflow", "bool(ulong, ulong, ulong*)"),
    plain("uaddll_overflow usubll_overflow umulll_overflow", "bool(ullong, ullong, ullong*)"),

    family(Floating, "huge_val inf", "T()"),
    family(Floating, "nans", "T(const char*)"),
    family(Floating, "powi", "T(T, int)"),
    family(Floating, "canonicalize exp10", "T(T)"),
    family(Floating, "sincospi", "void(T, T*, T*)"),
    math("sincos", "void(T, T*, T*)"),
    math("finite __finite", "int(T)"),
    math("nan", "T(const char*)"),
    math("acos asin atan cos sin tan acosh asinh atanh cosh sinh tanh exp exp2 expm1 log log10 log1p \
        log2 logb cbrt fabs sqrt erf erfc lgamma tgamma ceil floor nearbyint rint round roundeven trunc", "T(T)"),
    math("atan2 hypot pow fmod remainder copysign nextafter fdim fmax fmin fmaximum_num fminimum_num", "T(T, T)"),
    math("fma", "T(T, T, T)"),
    math("frexp", "T(T, int*)"),
    math("ldexp scalbn", "T(T, int)"),
    math("scalbln", "T(T, long)"),
    math("modf", "T(T, T*)"),
    math("remquo", "T(T, T, int*)"),
    math("nexttoward", "T(T, ldouble)"),
    math("ilogb", "int(T)"),
    math("lrint lround", "long(T)"),
    math("llrint llround", "llong(T)"),
    complex("cabs carg creal cimag", "T(C)"),
    complex("cacos casin catan ccos csin ctan cacosh casinh catanh ccosh csinh ctanh cexp clog csqrt conj cproj", "C(C)"),
    complex("cpow", "C(C, C)"),

    library("string.h", "memcpy memmove mempcpy", "void*(void*, const void*, size_t)"),
    library("string.h", "memset", "void*(void*, int, size_t)"),
    library("string.h", "memcmp", "int(const void*, const void*, size_t)"),
    library("string.h", "memchr", "void*(const void*, int, size_t)"),
    library("string.h", "memccpy", "void*(void*, const void*, int, size_t)"),
    library("string.h", "strlen", "size_t(const char*)"),
    library("string.h", "strcpy stpcpy strcat", "char*(char*, const char*)"),
    library("string.h", "strncpy stpncpy strncat", "char*(char*, const char*, size_t)"),
    library("string.h", "strcmp", "int(const char*, const char*)"),
    library("string.h", "strncmp", "int(const char*, const char*, size_t)"),
    library("string.h", "strchr strrchr", "char*(const char*, int)"),
    library("string.h", "strstr strpbrk", "char*(const char*, const char*)"),
    library("string.h", "strspn strcspn", "size_t(const char*, const char*)"),
    library("string.h", "strtok", "char*(char*, const char*)"),
    library("string.h", "strxfrm", "size_t(char*, const char*, size_t)"),
    library("string.h", "strerror", "char*(int)"),
    library("string.h", "strdup", "char*(const char*)"),
    library("string.h", "strndup", "char*(const char*, size_t)"),
    library("strings.h", "bcmp", "int(const void*, const void*, size_t)"),
    library("strings.h", "bcopy", "void(const void*, void*, size_t)"),
    library("strings.h", "bzero", "void(void*, size_t)"),
    library("strings.h", "index rindex", "char*(const char*, int)"),
    library("strings.h", "strcasecmp", "int(const char*, const char*)"),
    library("strings.h", "strncasecmp", "int(const char*, const char*, size_t)"),
    plain("memcpy_inline", "void(void*, const void*, size_t)"),
    plain("memset_inline", "void(void*, int, size_t)"),
    plain("char_memchr", "char*(const char*, int, size_t)"),
    library("wchar.h", "wcslen", "size_t(const wchar_t*)"),
    library("wchar.h", "wcscmp", "int(const wchar_t*, const wchar_t*)"),
    library("wchar.h", "wcsncmp wmemcmp", "int(const wchar_t*, const wchar_t*, size_t)"),
    library("wchar.h", "wcschr", "wchar_t*(const wchar_t*, wchar_t)"),
    library("wchar.h", "wmemchr", "wchar_t*(const wchar_t*, wchar_t, size_t)"),
    library("wchar.h", "wmemcpy wmemmove", "wchar_t*(wchar_t*, const wchar_t*, size_t)"),
    library("ctype.h", "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace \
        isupper isxdigit tolower toupper", "int(int)"),
    library("stdlib.h", "abort", "noreturn void()"),
    library("stdlib.h", "exit _Exit", "noreturn void(int)"),
    library("stdlib.h", "malloc", "void*(size_t)"),
    library("stdlib.h", "calloc aligned_alloc", "void*(size_t, size_t)"),
    library("stdlib.h", "realloc", "void*(void*, size_t)"),
    library("stdlib.h", "free", "void(void*)"),
    library("stdlib.h", "abs", "int(int)"),
    library("stdlib.h", "labs", "long(long)"),
    library("stdlib.h", "llabs", "llong(llong)"),
    library("stdlib.h", "strtod", "double(const char*, char**)"),
    library("stdlib.h", "strtof", "float(const char*, char**)"),
    library("stdlib.h", "strtold", "ldouble(const char*, char**)"),
    library("stdlib.h", "strtol", "long(const char*, char**, int)"),
    library("stdlib.h", "strtoll", "llong(const char*, char**, int)"),
    library("stdlib.h", "strtoul", "ulong(const char*, char**, int)"),
    library("stdlib.h", "strtoull", "ullong(const char*, char**, int)"),
    library("stdio.h", "printf scanf", "int(const char*, ...)"),
    library("stdio.h", "sprintf", "int(char*, const char*, ...)"),
    library("stdio.h", "snprintf", "int(char*, size_t, const char*, ...)"),
    library("stdio.h", "sscanf", "int(const char*, const char*, ...)"),
    library("stdio.h", "vprintf vscanf", "int(const char*, va_list)"),
    library("stdio.h", "vsprintf", "int(char*, const char*, va_list)"),
    library("stdio.h", "vsnprintf", "int(char*, size_t, const char*, va_list)"),
    library("stdio.h", "vsscanf", "int(const char*, const char*, va_list)"),
    library("stdio.h", "fprintf fscanf", "int(FILE*, const char*, ...)"),
    library("stdio.h", "vfprintf vfscanf", "int(FILE*, const char*, va_list)"),
    library("stdio.h", "fopen", "FILE*(const char*, const char*)"),
    library("stdio.h", "fread", "size_t(void*, size_t, size_t, FILE*)"),
    library("stdio.h", "fwrite", "size_t(const void*, size_t, size_t, FILE*)"),
    library("malloc.h", "memalign", "void*(size_t, size_t)"),
    library("unistd.h", "_exit", "noreturn void(int)"),
    library("unistd.h", "vfork", "int()"),

    // What `_FORTIFY_SOURCE` calls.
    plain("__memcpy_chk __memmove_chk __mempcpy_chk", "void*(void*, const void*, size_t, size_t)"),
    plain("__memccpy_chk", "void*(void*, const void*, int, size_t, size_t)"),
    plain("__memset_chk", "void*(void*, int, size_t, size_t)"),
    plain("__strcpy_chk __stpcpy_chk __strcat_chk", "char*(char*, const char*, size_t)"),
    plain("__strncpy_chk __stpncpy_chk __strncat_chk", "char*(char*, const char*, size_t, size_t)"),
    plain("__strlcpy_chk __strlcat_chk", "size_t(char*, const char*, size_t, size_t)"),
    plain("__sprintf_chk", "int(char*, int, size_t, const char*, ...)"),
    plain("__snprintf_chk", "int(char*, size_t, int, size_t, const char*, ...)"),
    plain("__vsprintf_chk", "int(char*, int, size_t, const char*, va_list)"),
    plain("__vsnprintf_chk", "int(char*, size_t, int, size_t, const char*, va_list)"),
    plain("__printf_chk", "int(int, const char*, ...)"),
    plain("__vprintf_chk", "int(int, const char*, va_list)"),
    plain("__fprintf_chk", "int(FILE*, int, const char*, ...)"),
    plain("__vfprintf_chk", "int(FILE*, int, const char*, va_list)"),
];

/// The names that follow `__builtin_` in OpenCL C alone.
static OPENCL: &[Row] = &[
    plain("load_half", "double(const half*)"),
    plain("load_halff", "float(const half*)"),
    plain("store_half", "void(double, half*)"),
    plain("store_halff", "void(float, half*)"),
];

/// The atomic builtins that are calls, by their whole names.
#[rustfmt::skip]
static ATOMIC: &[Row] = &[
    ruled(Sync(1), "__sync_fetch_and_add __sync_fetch_and_sub __sync_fetch_and_or __sync_fetch_and_and \
        __sync_fetch_and_xor __sync_fetch_and_nand __sync_add_and_fetch __sync_sub_and_fetch __sync_or_and_fetch \
        __sync_and_and_fetch __sync_xor_and_fetch __sync_nand_and_fetch __sync_lock_test_and_set __sync_swap", "T(volatile T*, T, ...)"),
    ruled(Sync(2), "__sync_val_compare_and_swap", "T(volatile T*, T, T, ...)"),
    ruled(Sync(2), "__sync_bool_compare_and_swap", "bool(volatile T*, T, T, ...)"),
    ruled(Sync(0), "__sync_lock_release", "void(volatile T*, ...)"),
    plain("__sync_synchronize", "void()"),
    plain("__sync_fetch_and_min __sync_fetch_and_max", "int(volatile int*, int)"),
    plain("__sync_fetch_and_umin __sync_fetch_and_umax", "uint(volatile uint*, uint)"),
    plain("__atomic_thread_fence __atomic_signal_fence __c11_atomic_thread_fence __c11_atomic_signal_fence", "void(int)"),
    plain("__atomic_always_lock_free __atomic_is_lock_free", "bool(size_t, const volatile void*)"),
    plain("__c11_atomic_is_lock_free", "bool(size_t)"),
];

/// The builtins that the grammar knows, after `__builtin_`.
const KEYWORDS: &str = "va_arg offsetof choose_expr types_compatible_p convertvector bit_cast available \
    vectorelements LINE COLUMN FILE FILE_NAME FUNCTION";

/// A row, and what `T` is in it for one name.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) row: &'static Row,
    pub(super) variable: &'static str,
}

fn search(rows: &'static [Row], name: &str) -> Option<Entry> {
    rows.iter().find_map(|row| {
        let mut stems = row.names.split(' ');
        let variable = stems.find_map(|stem| row.family.variable(name.strip_prefix(stem)?))?;
        Some(Entry { row, variable })
    })
}

/// Every function that a unit declares is looked up here, so this table alone has an index.
fn search_general(name: &str) -> Option<Entry> {
    const SUFFIXES: [&str; 10] = ["", "f", "l", "ll", "f16", "f128", "8", "16", "32", "64"];
    let stems = SUFFIXES.iter().filter_map(|suffix| name.strip_suffix(suffix));
    stems.flat_map(super::index::rows_of).find_map(|row| search(&GENERAL[row..=row], name))
}

pub(super) fn find(name: &str, language: &Language) -> Option<Entry> {
    let Some(name) = name.strip_prefix("__builtin_") else {
        return name.starts_with("__").then(|| find_atomic(name))?;
    };
    search_general(name).or_else(|| language.is_opencl().then(|| search(OPENCL, name))?)
}

/// A `__sync_*` name may end in the size of its object.
fn find_atomic(name: &str) -> Option<Entry> {
    let (stem, variable) = match name.rsplit_once('_')? {
        (stem, "1") => (stem, "char"),
        (stem, "2") => (stem, "short"),
        (stem, "4") => (stem, "int"),
        (stem, "8") => (stem, "llong"),
        (stem, "16") => (stem, "int128"),
        _ => (name, "int"),
    };
    let entry =
        search(ATOMIC, stem).filter(|entry| stem == name || matches!(entry.row.rule, Sync(_)))?;
    Some(Entry { variable, ..entry })
}

/// The row of a library function, by its name without a prefix.
pub(super) fn find_library(name: &str, language: &Language) -> Option<Entry> {
    /// A strictly conforming program may use these names for its own ends.
    const GNU_ONLY: &str = "bcmp bcopy bzero index rindex strcasecmp strncasecmp stpcpy stpncpy mempcpy memccpy strdup strndup \
        alloca memalign _exit finite finitef finitel sincos sincosf sincosl";
    let entry = search_general(name).filter(|_| language.library_builtins)?;
    let is_reserved = language.gnu || GNU_ONLY.split(' ').all(|gnu_only| gnu_only != name);
    (is_reserved && entry.row.header.is_some() && !entry.variable.starts_with("float1"))
        .then_some(entry)
}

pub(super) fn is_keyword(name: &str) -> bool {
    name.strip_prefix("__builtin_")
        .is_some_and(|name| KEYWORDS.split(' ').any(|keyword| keyword == name))
}
