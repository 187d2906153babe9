//! The tables of clang's flags, by what rcfe does with them.

/// A flag that takes a value.
#[derive(Clone, Copy)]
pub(super) enum Valued {
    Define,
    Undefine,
    Directory,
    QuoteDirectory,
    SystemDirectory,
    AfterDirectory,
    ForcedInclude,
    Sysroot,
    Kind,
    Standard,
    OpenClVersion,
    Extensions,
    Target,
    Profile,
    Device,
    ErrorLimit,
    NestingLimit,
    IncludeDepthLimit,
    TokenLimit,
    FileSizeLimit,
    Ignored,
}

/// The value is joined to the name or is the next argument; after a name that ends in `=`, it is
/// joined. The first row that matches counts.
pub(super) const VALUED: &[(&str, Valued)] = &[
    ("-D", Valued::Define),
    ("-I", Valued::Directory),
    ("-U", Valued::Undefine),
    ("-x", Valued::Kind),
    ("-std=", Valued::Standard),
    ("--std=", Valued::Standard),
    ("-cl-std=", Valued::OpenClVersion),
    ("-cl-ext=", Valued::Extensions),
    ("--target=", Valued::Target),
    ("--target", Valued::Target),
    ("-target", Valued::Target),
    ("-triple", Valued::Target),
    ("--profile=", Valued::Profile),
    ("--profile", Valued::Profile),
    ("--device=", Valued::Device),
    ("--device", Valued::Device),
    ("-iquote", Valued::QuoteDirectory),
    ("-isystem", Valued::SystemDirectory),
    ("-idirafter", Valued::AfterDirectory),
    ("-include-pch", Valued::Ignored),
    ("-include", Valued::ForcedInclude),
    ("-imacros", Valued::ForcedInclude),
    ("--include=", Valued::ForcedInclude),
    ("--sysroot=", Valued::Sysroot),
    ("--sysroot", Valued::Sysroot),
    ("-isysroot", Valued::Sysroot),
    ("-ferror-limit=", Valued::ErrorLimit),
    ("-fmax-errors=", Valued::ErrorLimit),
    ("-fbracket-depth=", Valued::NestingLimit),
    ("-fmax-include-depth=", Valued::IncludeDepthLimit),
    ("-ftoken-limit=", Valued::TokenLimit),
    ("-ffile-size-limit=", Valued::FileSizeLimit),
    ("-o", Valued::Ignored),
    ("-MF", Valued::Ignored),
    ("-MT", Valued::Ignored),
    ("-MQ", Valued::Ignored),
    ("-MJ", Valued::Ignored),
    ("-L", Valued::Ignored),
    ("-l", Valued::Ignored),
    ("-Xlinker", Valued::Ignored),
    ("-Xassembler", Valued::Ignored),
    ("-mllvm", Valued::Ignored),
    ("--param", Valued::Ignored),
];

/// Flags that only steer code generation, linking or output. A final `*` matches any ending.
const WITHOUT_EFFECT: &str = "
    -c -S -E -g* -M -MM -MD -MMD -MP -MG -pipe -p -pg -s -shared -static* -rdynamic -pie -no-pie
    -nostdlib -nostartfiles -nodefaultlibs -save-temps* --coverage -emit-llvm -Qunused-arguments
    -Xclang -Xpreprocessor -Wl,* -Wa,* -no-canonical-prefixes -integrated-as -no-integrated-as
    -cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt -cl-kernel-arg-info -cl-mad-enable
    -cl-no-signed-zeros -cl-no-subgroup-ifp -cl-strict-aliasing
    -cl-uniform-work-group-size -cl-unsafe-math-optimizations -cl-nv-* -cl-intel-* -spir-std=*";

/// Flags whose only effect on a front end is on the predefined macros.
const SETTING_MACROS: &str =
    "-O* -m* -pthread -cl-fast-relaxed-math -cl-finite-math-only -cl-opt-disable";

/// The names after `-f` or `-fno-` that at most set macros.
const CODE_GENERATION: &str = "
    PIC pic PIE pie addrsig align-* ansi-escape-codes approx-func asm associative-math
    asynchronous-unwind-tables builtin-* caret-diagnostics cf-protection* color-diagnostics common
    coverage-* crash-diagnostics* cx-limited-range data-sections debug-* delete-null-pointer-checks
    denormal-fp-math* diagnostics-* direct-access-external-data dwarf* eliminate-unused-debug-*
    emulated-tls exceptions excess-precision=* fast-math fat-lto-objects file-prefix-map=*
    finite-math-only fp-contract=* fp-exception-behavior=* fp-model=* function-sections
    gnu-keywords honor-* ident include-default-header declare-opencl-builtins inline*
    input-charset=UTF-8 input-charset=utf-8 exec-charset=UTF-8 exec-charset=utf-8
    instrument-functions* integrated-as jump-tables keep-* lax-vector-conversions* lto*
    macro-backtrace-limit=* macro-prefix-map=* math-errno merge-* message-length=*
    ms-compatibility* omit-frame-pointer openmp-simd openmp-version=* optimize-sibling-calls
    patchable-function-entry=* pch-* plt profile-* reciprocal-math record-* rounding-math rtti
    sanitize* semantic-interposition show-* signed-zeros slp-vectorize spell-checking split-*
    stack-* standalone-debug strict-* syntax-only test-coverage time-* tls-model=* trapping-math
    trapv tree-vectorize tree-slp-vectorize trivial-auto-var-init* unroll-loops
    unsafe-math-optimizations unwind-tables use-* vectorize verbose-asm visibility* wrapv*
    zero-call-used-regs=* zero-initialized-in-bss";

pub(super) fn is_without_effect(flag: &str) -> bool {
    lists(WITHOUT_EFFECT, flag)
}

pub(super) fn only_sets_macros(flag: &str) -> bool {
    lists(SETTING_MACROS, flag)
        || feature(flag).is_some_and(|(name, _)| lists(CODE_GENERATION, name))
}

/// The name in `-fname` or `-fno-name`, and whether the flag turns it on.
pub(super) fn feature(flag: &str) -> Option<(&str, bool)> {
    let name = flag.strip_prefix("-f")?;
    Some(name.strip_prefix("no-").map_or((name, true), |name| (name, false)))
}

fn lists(patterns: &str, flag: &str) -> bool {
    patterns.split_ascii_whitespace().any(|pattern| match pattern.strip_suffix('*') {
        Some(prefix) => flag.starts_with(prefix),
        None => flag == pattern,
    })
}
