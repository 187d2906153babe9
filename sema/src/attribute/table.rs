//! Every attribute that can be written: its names, syntaxes, subjects, arguments and targets.
//!
//! A row is `"name" | "name": SYNTAXES, SUBJECTS, least..most arguments if Attributes => rule;`. The
//! rule reads the arguments from `it`, and `?` abandons the attribute after a diagnostic.

use rcfe_ast::AddressSpace as Space;
use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::{AlwaysInlineSpelling, BlockCapture, CapabilitySpelling};
use rcfe_platform::Attributes;

use super::reader::Reader;
use super::row::subject::*;
use super::row::syntax::*;
use super::row::{Effect, Row};

const MANY: usize = usize::MAX;

macro_rules! table {
    (
        |$it:ident, $ty:ident, $function:ident|
        $($effect:ident {$(
            $($name:literal)|+: $syntaxes:expr, $subjects:expr, $least:literal..$most:tt
            $(if $targets:ident)? => $rule:expr;
        )*})*
    ) => {
        pub(super) static TABLE: &[Row] = &[$($(Row {
            names: &[$($name),+],
            syntaxes: $syntaxes,
            subjects: $subjects,
            arity: ($least, $most),
            targets: [$(Attributes::$targets,)? Attributes::All][0],
            effect: table!(@$effect $it $ty $function $rule),
        },)*)*];
    };
    (@attach $it:ident $ty:ident $function:ident $rule:expr) => {
        Effect::Attach(|$it| {
            let _ = &$it;
            Some($rule)
        })
    };
    (@types $it:ident $ty:ident $function:ident $rule:expr) => { Effect::Type(|$it, $ty| $rule) };
    (@pointers $it:ident $ty:ident $function:ident $rule:expr) => {
        Effect::Pointer(|$it, $ty| $rule)
    };
    (@functions $it:ident $ty:ident $function:ident $rule:expr) => {
        Effect::Function(|$it, $function| $rule)
    };
    (@other $it:ident $ty:ident $function:ident $rule:expr) => { $rule };
}

table! {
    |it, ty, function|

    // Layout.
    attach {
        "aligned": GCC, DECLARATION, 0..1 => it.aligned()?;
        "align": DECLSPEC, DECLARATION, 0..1 => it.aligned()?;
        "align_value": GNU, VARIABLE | TYPEDEF, 1..1 => it.align_value()?;
        "counted_by" | "counted_by_or_null" | "sized_by" | "sized_by_or_null":
            CLANG, FIELD | ONLY, 1..1 => it.counted_by()?;
        "enum_extensibility": CLANG, ENUM, 1..1 => EnumExtensibility(it.word_option(0)?);
        "flag_enum": CLANG, ENUM, 0..0 => FlagEnum;
        "gcc_struct": GCC, RECORD, 0..0 => GCCStruct;
        "may_alias": GCC, DECLARATION, 0..0 => MayAlias;
        "ms_struct": GCC, RECORD, 0..0 => MSStruct;
        "no_randomize_layout": GCC, RECORD, 0..0 => NoRandomizeLayout;
        "nonstring": GCC, VARIABLE | FIELD, 0..0 => it.nonstring()?;
        "packed": GCC, TAG | FIELD, 0..0 => Packed;
        "preferred_type": CLANG, FIELD | ONLY, 1..1 => it.preferred_type()?;
        "randomize_layout": GCC, RECORD, 0..0 => RandomizeLayout;
        "transparent_union": GCC, UNION | TYPEDEF, 0..0 => it.transparent_union()?;
    }

    // What a function does, takes and returns.
    attach {
        "alloc_align": GCC, PROTOTYPED, 1..1 => AllocAlign(it.allocation_parameter(0)?);
        "alloc_size": GCC, PROTOTYPED, 1..2 => AllocSize {
            elem_size: it.allocation_parameter(0)?,
            num_elems: it.optional(1, Reader::allocation_parameter)?,
        };
        "analyzer_noreturn": GNU, CALLABLE, 0..0 => AnalyzerNoReturn;
        "argument_with_type_tag" | "pointer_with_type_tag": CLANG, PROTOTYPED | ONLY, 3..3 =>
            it.argument_with_type_tag()?;
        "assume_aligned": GCC, FUNCTION, 1..2 => it.assume_aligned()?;
        "callback": CLANG, FUNCTION, 1..MANY => it.callback()?;
        "called_once": CLANG, OBJC, 0..0 => CalledOnce;
        "carries_dependency": GNU, FUNCTION | PARAMETER | ONLY, 0..0 => CarriesDependency;
        "const" | "__const": GCC, DECLARATION, 0..0 => Const;
        "diagnose_as_builtin": CLANG, FUNCTION, 1..MANY => it.diagnose_as_builtin()?;
        "diagnose_if": GNU, FUNCTION, 3..4 => it.diagnose_if()?;
        "enable_if": GNU, FUNCTION, 2..2 => EnableIf { cond: it.condition()?, message: it.string(1)? };
        "error" | "warning": GCC, FUNCTION | ONLY, 1..1 =>
            Error { spelling: it.spelling()?, message: it.string(0)? };
        "format": GCC, PROTOTYPED, 3..3 => it.format()?;
        "format_arg": GCC, PROTOTYPED, 1..1 => it.format_arg()?;
        "format_matches": GCC, PROTOTYPED, 3..3 => FormatMatches {
            type_: it.format_family()?, format_idx: it.format_parameter(1)?, expected_format: it.string(2)?,
        };
        "leaf": GCC, FUNCTION, 0..0 => Leaf;
        "lifetime_capture_by": GNU, PARAMETER | ONLY, 1..MANY =>
            LifetimeCaptureBy(it.list(0, |it, index| it.identifier(index))?);
        "lifetimebound": CLANG, PARAMETER | ONLY, 0..0 => LifetimeBound;
        "malloc": GCC, FUNCTION, 0..2 => it.malloc()?;
        "restrict": DECLSPEC, FUNCTION, 0..0 => it.malloc()?;
        "malloc_span": CLANG, FUNCTION, 0..0 => it.malloc_span()?;
        "maybe_undef": CLANG, PARAMETER, 0..0 => MaybeUndef;
        "modular_format": CLANG, FUNCTION, 2..MANY => it.modular_format()?;
        "noescape": CLANG, PARAMETER, 0..0 => it.on_pointer(NoEscape)?;
        "nonnull": GCC, PROTOTYPED | PARAMETER, 0..MANY => it.nonnull()?;
        "noreturn" | "_Noreturn": STANDARD, FUNCTION | ONLY, 0..0 => CXX11NoReturn;
        "nothrow": GCC | DECLSPEC, CALLABLE, 0..0 => NoThrow;
        "overloadable": CLANG, FUNCTION | ONLY, 0..0 => Overloadable;
        "pass_object_size" | "pass_dynamic_object_size": CLANG, PARAMETER, 1..1 => it.pass_object_size()?;
        "pure": GCC, DECLARATION, 0..0 => Pure;
        "returns_nonnull": GCC, FUNCTION, 0..0 => it.on_pointer_result(ReturnsNonNull)?;
        "returns_twice": GCC, FUNCTION, 0..0 => ReturnsTwice;
        "sentinel": GCC, CALLABLE | BLOCK, 0..2 => it.sentinel()?;
        "type_tag_for_datatype": CLANG, VARIABLE | ONLY, 2..4 => it.type_tag_for_datatype()?;
        "unsafe_buffer_usage": CLANG, FUNCTION | FIELD, 0..0 => UnsafeBufferUsage;
        "warn_unused_result": GCC | CLANG, CALLABLE | TAG | TYPEDEF, 0..1 => it.warn_unused_result()?;
        "nodiscard": STANDARD, CALLABLE | TAG | TYPEDEF, 0..1 => it.warn_unused_result()?;
    }

    // Code generation and instrumentation.
    attach {
        "always_inline": GCC | CLANG, FUNCTION | STATEMENT, 0..0 =>
            it.about_inlining(AlwaysInline(AlwaysInlineSpelling::AlwaysInline))?;
        "__forceinline": KEYWORD, FUNCTION, 0..0 => AlwaysInline(AlwaysInlineSpelling::ForceInline);
        "artificial": GCC, FUNCTION, 0..0 => it.on_inline_function(Artificial)?;
        "btf_decl_tag": CLANG, FUNCTION | VARIABLE | FIELD | RECORD | TYPEDEF | ONLY, 1..1 =>
            BTFDeclTag(it.string(0)?);
        "builtin_alias": CLANG_SCOPE, FUNCTION | ONLY, 1..1 => BuiltinAlias(it.aliased_builtin()?);
        "clang_builtin_alias": GNU, FUNCTION | ONLY, 1..1 => BuiltinAlias(it.aliased_builtin()?);
        "cfi_canonical_jump_table": CLANG, FUNCTION | ONLY, 0..0 => CFICanonicalJumpTable;
        "cold": GCC, FUNCTION, 0..0 => Cold;
        "convergent": CLANG, FUNCTION, 0..0 => Convergent;
        "disable_sanitizer_instrumentation": CLANG, FUNCTION | GLOBAL, 0..0 => DisableSanitizerInstrumentation;
        "disable_tail_calls": CLANG, FUNCTION, 0..0 => DisableTailCalls;
        "enforce_tcb": CLANG, FUNCTION, 1..1 => EnforceTCB(it.string(0)?);
        "enforce_tcb_leaf": CLANG, FUNCTION, 1..1 => EnforceTCBLeaf(it.string(0)?);
        "flatten": GCC, FUNCTION | ONLY, 0..0 => Flatten;
        "gnu_inline": GCC, FUNCTION, 0..0 => it.on_inline_function(GNUInline)?;
        "hot": GCC, FUNCTION, 0..0 => Hot;
        "min_vector_width": CLANG, FUNCTION | ONLY, 1..1 => MinVectorWidth(it.number(0)?);
        "minsize": CLANG, FUNCTION | ONLY, 0..0 => MinSize;
        "naked": GCC | DECLSPEC, FUNCTION, 0..0 => Naked;
        "no_builtin": CLANG, FUNCTION, 0..MANY => NoBuiltin(it.strings()?);
        "no_instrument_function": GCC, FUNCTION, 0..0 => NoInstrumentFunction;
        "no_profile_instrument_function": GCC, FUNCTION, 0..0 => NoProfileFunction;
        "no_sanitize": GCC | CLANG, FUNCTION | GLOBAL | ONLY, 1..MANY => it.no_sanitize()?;
        "no_sanitize_address" | "no_address_safety_analysis": GCC, FUNCTION | GLOBAL | ONLY, 0..0 =>
            NoSanitize(&["address"]);
        "no_sanitize_memory": GCC, FUNCTION | ONLY, 0..0 => NoSanitize(&["memory"]);
        "no_sanitize_thread": GCC, FUNCTION | ONLY, 0..0 => NoSanitize(&["thread"]);
        "no_speculative_load_hardening": CLANG, FUNCTION | ONLY, 0..0 => NoSpeculativeLoadHardening;
        "no_split_stack": GCC, FUNCTION | ONLY, 0..0 => NoSplitStack;
        "no_stack_protector": GCC | CLANG, FUNCTION, 0..0 => NoStackProtector;
        "safebuffers": DECLSPEC, FUNCTION, 0..0 => NoStackProtector;
        "noconvergent": CLANG | DECLSPEC, CXX, 0..0 => NoConvergent;
        "nodebug": GCC, CALLABLE | GLOBAL | LOCAL | TYPEDEF, 0..0 => NoDebug;
        "noduplicate": CLANG, FUNCTION, 0..0 => NoDuplicate;
        "noinline": GCC | CLANG | DECLSPEC, FUNCTION | STATEMENT, 0..0 => it.about_inlining(NoInline)?;
        "nomerge": CLANG, FUNCTION | VARIABLE | STATEMENT | ONLY, 0..0 => it.nomerge()?;
        "not_tail_called": CLANG, FUNCTION, 0..0 => NotTailCalled;
        "nouwtable": CLANG, CALLABLE, 0..0 => NoUwtable;
        "optnone": CLANG, FUNCTION, 0..0 => OptimizeNone;
        "patchable_function_entry": GCC, FUNCTION, 1..2 if FunctionVersions => it.patchable_function_entry()?;
        "speculative_load_hardening": CLANG, FUNCTION | ONLY, 0..0 => SpeculativeLoadHardening;
        "target": GCC, FUNCTION | ONLY, 1..1 => Target(it.features(it.string(0)?)?);
        "target_clones": GCC, FUNCTION | ONLY, 1..MANY => it.target_clones()?;
        "target_version": GCC, FUNCTION | ONLY, 1..1 if TargetVersion => TargetVersion(it.string(0)?);
        "xray_always_instrument" | "xray_never_instrument": CLANG, FUNCTION, 0..0 =>
            XRayInstrument(it.spelling()?);
        "xray_log_args": CLANG, FUNCTION, 1..1 => XRayLogArgs(it.parameter(0)?.0);
        "zero_call_used_regs": GCC, FUNCTION | ONLY, 1..1 => ZeroCallUsedRegs(it.string_option(0)?);
    }

    // Symbols and their versions.
    attach {
        "abi_tag": GNU, FUNCTION | VARIABLE | STRUCT | ONLY, 1..MANY => AbiTag(it.strings()?);
        "alias": GCC, FUNCTION | GLOBAL | ONLY, 1..1 => it.alias()?;
        "annotate": CLANG, DECLARATION | STATEMENT, 1..MANY => Annotate(it.annotation()?);
        "availability": CLANG, DECLARATION, 1..MANY => it.availability()?;
        "available_only_in_default_eval_method": CLANG, TYPEDEF | ONLY, 0..0 => AvailableOnlyInDefaultEvalMethod;
        "common": GCC, VARIABLE, 0..0 => Common;
        "constructor": GCC, FUNCTION, 0..1 => Constructor(it.priority()?);
        "deprecated": GNU, DECLARATION, 0..2 => it.deprecated()?;
        "deprecated": GNU_SCOPE | STANDARD | DECLSPEC, DECLARATION, 0..1 => it.deprecated()?;
        "destructor": GCC, FUNCTION, 0..1 => Destructor(it.priority()?);
        "external_source_symbol": CLANG, DECLARATION, 1..4 => it.external_source_symbol()?;
        "ifunc": GCC, FUNCTION, 1..1 if IndirectFunctions => IFunc(it.aliasee()?);
        "internal_linkage": CLANG, FUNCTION | GLOBAL, 0..0 => InternalLinkage;
        "loader_uninitialized": CLANG, GLOBAL, 0..0 => LoaderUninitialized;
        "model": GCC, GLOBAL | ONLY, 1..1 => it.code_model()?;
        "nocommon": GCC, VARIABLE, 0..0 => NoCommon;
        "retain": GCC, FUNCTION | GLOBAL, 0..0 => Retain;
        "section": GCC, FUNCTION | GLOBAL | ONLY, 1..1 => it.section()?;
        "allocate": DECLSPEC, FUNCTION | GLOBAL | ONLY, 1..1 => it.section()?;
        "selectany": GCC | DECLSPEC, DECLARATION, 0..0 => SelectAny;
        "tls_model": GCC, THREAD_LOCAL | ONLY, 1..1 => it.tls_model()?;
        "type_visibility": CLANG, TAG | TYPEDEF | ONLY, 1..1 => TypeVisibility(it.visibility()?);
        "unavailable": CLANG, DECLARATION, 0..1 => Unavailable(it.optional_string(0)?);
        "unused": GCC, DECLARATION, 0..0 => Unused(it.spelling()?);
        "maybe_unused": STANDARD, DECLARATION, 0..0 => Unused(it.spelling()?);
        "used": GCC, FUNCTION | GLOBAL, 0..0 => Used;
        "visibility": GCC, DECLARATION, 1..1 => Visibility(it.visibility()?);
        "warn_unused": GCC, RECORD, 0..0 => WarnUnused;
        "weak": GCC, FUNCTION | VARIABLE, 0..0 => Weak;
        "weak_import": CLANG, FUNCTION | GLOBAL, 0..0 => WeakImport;
        "weakref": GCC, FUNCTION | VARIABLE | ONLY, 0..1 => WeakRef(it.aliasee()?);
    }

    // Local variables and statements.
    attach {
        "assume": CLANG, EMPTY_STATEMENT | ONLY, 1..1 => CXXAssume(it.condition()?);
        "blocks": CLANG, DECLARATION, 1..1 => it.block_storage(it.word_option::<BlockCapture>(0)?)?;
        "cleanup": GCC, LOCAL, 1..1 => it.cleanup()?;
        "code_align": CLANG, LOOP | ONLY, 1..1 => it.code_align()?;
        "fallthrough": GCC | STANDARD, EMPTY_STATEMENT | ONLY, 0..0 => it.fallthrough()?;
        "likely": CLANG_SCOPE, STATEMENT | ONLY, 0..0 => Likely;
        "unlikely": CLANG_SCOPE, STATEMENT | ONLY, 0..0 => Unlikely;
        "musttail": CLANG, RETURN | ONLY, 0..0 => it.musttail()?;
        "suppress": CLANG, FUNCTION | VARIABLE | FIELD | RECORD | STATEMENT | ONLY, 0..MANY =>
            Suppress(it.strings()?);
        "uninitialized": GNU, LOCAL, 0..0 => Uninitialized;
        "unroll" | "unroll_and_jam": PRAGMA, LOOP | ONLY, 0..1 => it.unroll_pragma()?;
        "nounroll" | "nounroll_and_jam": PRAGMA, LOOP | ONLY, 0..0 => it.unroll_pragma()?;
        "vectorize" | "vectorize_predicate" | "interleave" | "interleave_count" | "unroll"
            | "unroll_count" | "pipeline" | "pipeline_initiation_interval" | "distribute":
            LOOP_OPTION, LOOP | ONLY, 1..1 => it.loop_option()?;
        "vectorize_width": LOOP_OPTION, LOOP | ONLY, 1..2 => it.loop_option()?;
    }

    // Locks.
    attach {
        "acquire_capability" | "acquire_shared_capability" | "exclusive_lock_function"
            | "shared_lock_function": GNU, FUNCTION | PARAMETER, 0..MANY =>
            AcquireCapability { spelling: it.spelling()?, args: it.locks(0)? };
        "acquired_after": GNU, GLOBAL | FIELD, 1..MANY => AcquiredAfter(it.locks(0)?);
        "acquired_before": GNU, GLOBAL | FIELD, 1..MANY => AcquiredBefore(it.locks(0)?);
        "assert_capability" | "assert_shared_capability": GNU, FUNCTION, 0..MANY =>
            AssertCapability { spelling: it.spelling()?, args: it.locks(0)? };
        "assert_exclusive_lock": GNU, FUNCTION, 0..MANY => AssertExclusiveLock(it.locks(0)?);
        "assert_shared_lock": GNU, FUNCTION, 0..MANY => AssertSharedLock(it.locks(0)?);
        "capability" | "shared_capability": GNU, RECORD | TYPEDEF | ONLY, 1..1 =>
            Capability { spelling: it.spelling()?, name: it.string(0)? };
        "lockable": GNU, RECORD, 0..0 => Capability { spelling: CapabilitySpelling::Lockable, name: "mutex" };
        "exclusive_trylock_function": GNU, FUNCTION, 1..MANY =>
            ExclusiveTrylockFunction { success_value: it.success_value()?, args: it.locks(1)? };
        "guarded_by": GNU, GLOBAL | FIELD, 1..1 => GuardedBy(it.locks(0)?[0]);
        "guarded_var": GNU, GLOBAL | FIELD, 0..0 => GuardedVar;
        "lock_returned": GNU, FUNCTION, 1..1 => LockReturned(it.locks(0)?[0]);
        "locks_excluded": GNU, FUNCTION | PARAMETER, 1..MANY => LocksExcluded(it.locks(0)?);
        "no_thread_safety_analysis": CLANG, FUNCTION, 0..0 => NoThreadSafetyAnalysis;
        "pt_guarded_by": GNU, GLOBAL | FIELD, 1..1 => PtGuardedBy(it.locks(0)?[0]);
        "pt_guarded_var": GNU, GLOBAL | FIELD, 0..0 => PtGuardedVar;
        "reentrant_capability": CLANG, RECORD | TYPEDEF, 0..0 => ReentrantCapability;
        "release_capability" | "release_shared_capability" | "release_generic_capability"
            | "unlock_function": GNU, FUNCTION | PARAMETER, 0..MANY =>
            ReleaseCapability { spelling: it.spelling()?, args: it.locks(0)? };
        "requires_capability" | "requires_shared_capability" | "exclusive_locks_required"
            | "shared_locks_required": GNU, FUNCTION | PARAMETER, 1..MANY =>
            RequiresCapability { spelling: it.spelling()?, args: it.locks(0)? };
        "scoped_lockable": GNU, RECORD, 0..0 => ScopedLockable;
        "shared_trylock_function": GNU, FUNCTION, 1..MANY =>
            SharedTrylockFunction { success_value: it.success_value()?, args: it.locks(1)? };
        "try_acquire_capability" | "try_acquire_shared_capability": GNU, FUNCTION, 1..MANY =>
            TryAcquireCapability {
                spelling: it.spelling()?, success_value: it.success_value()?, args: it.locks(1)?,
            };
    }

    // Ownership of resources.
    attach {
        "acquire_handle": CLANG, FUNCTION | PARAMETER | TYPEDEF, 1..1 => AcquireHandle(it.string(0)?);
        "release_handle": CLANG, PARAMETER, 1..1 => ReleaseHandle(it.string(0)?);
        "use_handle": CLANG, PARAMETER, 1..1 => UseHandle(it.string(0)?);
        "cf_audited_transfer": CLANG, FUNCTION | ONLY, 0..0 => CFAuditedTransfer;
        "cf_consumed": CLANG, PARAMETER, 0..0 => it.on_pointer(CFConsumed)?;
        "cf_returns_not_retained": CLANG, FUNCTION | PARAMETER, 0..0 => it.cf_result(CFReturnsNotRetained)?;
        "cf_returns_retained": CLANG, FUNCTION | PARAMETER, 0..0 => it.cf_result(CFReturnsRetained)?;
        "cf_unknown_transfer": CLANG, FUNCTION | ONLY, 0..0 => CFUnknownTransfer;
        "mig_server_routine": CLANG, FUNCTION | BLOCK, 0..0 => it.mig_server_routine()?;
        "ns_consumed": CLANG, PARAMETER, 0..0 => it.on_retainable(NSConsumed)?;
        "ns_returns_autoreleased": CLANG, FUNCTION, 0..0 => it.on_retainable(NSReturnsAutoreleased)?;
        "ns_returns_not_retained": CLANG, FUNCTION, 0..0 => it.on_retainable(NSReturnsNotRetained)?;
        "ns_returns_retained": CLANG, FUNCTION, 0..0 => it.on_retainable(NSReturnsRetained)?;
        "ownership_holds" | "ownership_takes": CLANG, PROTOTYPED, 2..MANY => it.ownership()?;
        "ownership_returns": CLANG, PROTOTYPED, 1..2 => it.ownership()?;
        "param_typestate": GNU, PARAMETER, 1..1 => ParamTypestate(it.word_option(0)?);
        "return_typestate": GNU, FUNCTION | PARAMETER, 1..1 => ReturnTypestate(it.word_option(0)?);
    }

    // OpenCL C.
    attach {
        "amdgpu_flat_work_group_size": GNU, FUNCTION | ONLY, 2..2 => it.flat_work_group_size()?;
        "amdgpu_max_num_work_groups": GNU, FUNCTION | ONLY, 1..3 => it.max_num_work_groups()?;
        "amdgpu_num_sgpr": GNU, FUNCTION | ONLY, 1..1 => AMDGPUNumSGPR(it.kernel_number(0, 0)?);
        "amdgpu_num_vgpr": GNU, FUNCTION | ONLY, 1..1 => AMDGPUNumVGPR(it.kernel_number(0, 0)?);
        "amdgpu_waves_per_eu": GNU, FUNCTION | ONLY, 1..2 => it.waves_per_eu()?;
        "device_kernel": CLANG, FUNCTION | ONLY, 0..0 => it.device_kernel()?;
        "intel_reqd_sub_group_size": GNU, FUNCTION | ONLY, 1..1 =>
            OpenCLIntelReqdSubGroupSize(it.sub_group_size()?);
        "qcom_reqd_sub_group_size": GNU, FUNCTION | ONLY, 1..1 => it.qualcomm_sub_group_size()?;
        "opencl_unroll_hint": GNU, LOOP | ONLY, 0..1 =>
            OpenCLUnrollHint(it.optional(0, |it, index| it.number_in(index, 1, u32::MAX))?.unwrap_or(0));
        "reqd_work_group_size": GNU, FUNCTION | ONLY, 3..3 => ReqdWorkGroupSize {
            x_dim: it.kernel_number(0, 1)?, y_dim: it.kernel_number(1, 1)?, z_dim: it.kernel_number(2, 1)?,
        };
        "vec_type_hint": GNU, FUNCTION | ONLY, 1..1 => it.vec_type_hint()?;
        "work_group_size_hint": GNU, FUNCTION | ONLY, 3..3 => WorkGroupSizeHint {
            x_dim: it.kernel_number(0, 1)?, y_dim: it.kernel_number(1, 1)?, z_dim: it.kernel_number(2, 1)?,
        };
    }

    // Particular processors.
    attach {
        "interrupt": GCC, PROTOTYPED, 0..0 if X86 => it.x86_interrupt()?;
        "cpu_dispatch": CLANG | DECLSPEC, FUNCTION, 1..MANY => CPUDispatch(it.processors()?);
        "cpu_specific": CLANG | DECLSPEC, FUNCTION, 1..MANY => CPUSpecific(it.processors()?);
        "force_align_arg_pointer": GCC, CALLABLE, 0..0 if X86 => X86ForceAlignArgPointer;
        "function_return": GCC, FUNCTION, 1..1 if X86 => FunctionReturnThunks(it.string_option(0)?);
        "no_caller_saved_registers": GCC, CALLABLE, 0..0 if X86 => AnyX86NoCallerSavedRegisters;
        "nocf_check": GCC, CALLABLE, 0..0 if X86 => AnyX86NoCfCheck;
        "interrupt": GCC, FUNCTION, 0..1 if Arm => ARMInterrupt(it.option(it.optional_string(0)?)?);
        "__clang_arm_builtin_alias": CLANG, FUNCTION | ONLY, 1..1 if BuiltinAliases =>
            ArmBuiltinAlias(it.aliased_builtin()?);
        "__clang_arm_mve_alias": CLANG, FUNCTION | ONLY, 1..1 if Arm => ArmMveAlias(it.aliased_builtin()?);
        "cmse_nonsecure_entry": GNU, FUNCTION, 0..0 if Arm => CmseNSEntry;
        "interrupt": GCC, FUNCTION, 0..0 if Avr => it.handler(AVRInterrupt)?;
        "signal": GCC, FUNCTION, 0..0 if Avr => it.handler(AVRSignal)?;
        "bpf_fastcall": CLANG, CALLABLE, 0..0 if Bpf => BPFFastCall;
        "preserve_access_index": CLANG, RECORD | ONLY, 0..0 if Bpf => BPFPreserveAccessIndex;
        "preserve_static_offset": CLANG, RECORD | ONLY, 0..0 if Bpf => BPFPreserveStaticOffset;
        "interrupt": GCC, FUNCTION, 0..1 if Mips => it.handler(MipsInterrupt(it.interrupt_mode("eic")?))?;
        "long_call" | "far": GCC, FUNCTION, 0..0 if Mips => MipsLongCall(it.spelling()?);
        "short_call" | "near": GCC, FUNCTION, 0..0 if Mips => MipsShortCall(it.spelling()?);
        "micromips": GCC, FUNCTION | ONLY, 0..0 if Mips => MicroMips;
        "mips16": GCC, FUNCTION | ONLY, 0..0 if Mips => Mips16;
        "nomicromips": GCC, FUNCTION | ONLY, 0..0 if Mips => NoMicroMips;
        "nomips16": GCC, FUNCTION | ONLY, 0..0 if Mips => NoMips16;
        "interrupt": GCC, FUNCTION, 1..1 if Msp430 => it.msp430_interrupt()?;
        "interrupt": GCC, FUNCTION, 0..2 if RiscV => it.handler(RISCVInterrupt(it.interrupt_mode("machine")?))?;
        "export_name": CLANG, FUNCTION | ONLY, 1..1 if Wasm => WebAssemblyExportName(it.string(0)?);
        "import_module": CLANG, FUNCTION | ONLY, 1..1 if Wasm => WebAssemblyImportModule(it.string(0)?);
        "import_name": CLANG, FUNCTION | ONLY, 1..1 if Wasm => WebAssemblyImportName(it.string(0)?);
    }

    // Microsoft.
    attach {
        "allocator": DECLSPEC, FUNCTION, 0..0 => it.on_pointer_result(MSAllocator)?;
        "code_seg": DECLSPEC, FUNCTION | ONLY, 1..1 => CodeSeg(it.string(0)?);
        "dllexport": GCC | DECLSPEC, FUNCTION | VARIABLE, 0..0 if Windows => DLLExport;
        "dllimport": GCC | DECLSPEC, FUNCTION | VARIABLE, 0..0 if Windows => DLLImport;
        "guard": CLANG | DECLSPEC, FUNCTION, 1..1 if Windows => CFGuard(it.word_option(0)?);
        "noalias": DECLSPEC, FUNCTION, 0..0 => NoAlias;
        "strict_gs_check": DECLSPEC, FUNCTION, 0..0 => StrictGuardStackCheck;
        "thread": DECLSPEC, VARIABLE, 0..0 => it.declspec_thread()?;
    }

    // Meant for C++, Objective-C or Swift.
    attach {
        "always_destroy": GNU, VARIABLE, 0..0 => it.on_static_storage(AlwaysDestroy)?;
        "no_destroy": GNU, VARIABLE, 0..0 => it.on_static_storage(NoDestroy)?;
        "callable_when": GNU, CXX, 0..MANY => CallableWhen(it.list(0, |it, index| it.string_option(index))?);
        "consumable": GNU, CXX, 1..1 => Consumable(it.word_option(0)?);
        "consumable_auto_cast_state": GNU, CXX, 0..0 => ConsumableAutoCast;
        "consumable_set_state_on_read": GNU, CXX, 0..0 => ConsumableSetOnRead;
        "empty_bases": DECLSPEC, CXX, 0..0 if Windows => EmptyBases;
        "exclude_from_explicit_instantiation": CLANG, FUNCTION | VARIABLE, 0..0 =>
            ExcludeFromExplicitInstantiation;
        "init_priority": GNU, VARIABLE | ONLY, 1..1 => it.ignore("is for C++")?;
        "layout_version": DECLSPEC, CXX, 1..1 if Windows => LayoutVersion(it.number(0)?);
        "lto_visibility_public": CLANG, RECORD, 0..0 => LTOVisibilityPublic;
        "novtable": DECLSPEC, CXX, 0..0 if Windows => MSNoVTable;
        "os_consumed": CLANG, CXX, 0..0 => OSConsumed;
        "os_consumes_this": CLANG, CXX, 0..0 => OSConsumesThis;
        "os_returns_not_retained": CLANG, CXX, 0..0 => OSReturnsNotRetained;
        "os_returns_retained": CLANG, CXX, 0..0 => OSReturnsRetained;
        "os_returns_retained_on_non_zero": CLANG, CXX, 0..0 => OSReturnsRetainedOnNonZero;
        "os_returns_retained_on_zero": CLANG, CXX, 0..0 => OSReturnsRetainedOnZero;
        "reinitializes": GNU, CXX | ONLY, 0..0 => Reinitializes;
        "set_typestate": GNU, CXX, 1..1 => SetTypestate(it.word_option(0)?);
        "test_typestate": GNU, CXX, 1..1 => TestTypestate(it.word_option(0)?);
        "uuid": DECLSPEC, TAG, 1..1 => it.refuse("is only for C++")?;
        "using_if_exists": GNU, CXX | ONLY, 0..0 => it.refuse("is only for C++")?;
        "vecreturn": GNU, CXX | ONLY, 0..0 => VecReturn;

        "ibaction": CLANG, OBJC, 0..0 => IBAction;
        "iboutlet": CLANG, OBJC, 0..0 => IBOutlet;
        "iboutletcollection": CLANG, OBJC, 0..1 => IBOutletCollection(it.optional(0, Reader::ty)??);
        "ns_error_domain": GNU, ENUM | ONLY, 1..1 => NSErrorDomain(it.identifier(0)?);
        "ns_consumes_self": CLANG, OBJC, 0..0 => NSConsumesSelf;
        "NSObject": CLANG, DECLARATION, 0..0 => it.ns_object()?;
        "objc_arc_weak_reference_unavailable": CLANG, OBJC | ONLY, 0..0 => ArcWeakrefUnavailable;
        "objc_boxable": CLANG, RECORD | ONLY, 0..0 => ObjCBoxable;
        "objc_bridge": CLANG, RECORD | TYPEDEF | ONLY, 1..1 => it.objc_bridge()?;
        "objc_bridge_mutable": CLANG, RECORD | ONLY, 1..1 => ObjCBridgeMutable(it.identifier(0)?);
        "objc_bridge_related": CLANG, RECORD | ONLY, 1..3 => it.objc_bridge_related()?;
        "objc_class_stub": CLANG, OBJC | ONLY, 0..0 => ObjCClassStub;
        "objc_designated_initializer": CLANG, OBJC | ONLY, 0..0 => ObjCDesignatedInitializer;
        "objc_exception": CLANG, OBJC | ONLY, 0..0 => ObjCException;
        "objc_method_family": CLANG, OBJC | ONLY, 1..1 => ObjCMethodFamily(it.word_option(0)?);
        "objc_precise_lifetime": CLANG, VARIABLE | ONLY, 0..0 => it.objc_precise_lifetime()?;
        "objc_protocol_requires_explicit_implementation": CLANG, OBJC | ONLY, 0..0 => ObjCExplicitProtocolImpl;
        "objc_requires_property_definitions": CLANG, OBJC | ONLY, 0..0 => ObjCRequiresPropertyDefs;
        "objc_requires_super": CLANG, OBJC | ONLY, 0..0 => ObjCRequiresSuper;
        "objc_returns_inner_pointer": CLANG, OBJC | ONLY, 0..0 => ObjCReturnsInnerPointer;
        "objc_root_class": CLANG, OBJC | ONLY, 0..0 => ObjCRootClass;
        "objc_runtime_name": CLANG, OBJC | ONLY, 1..1 => ObjCRuntimeName(it.string(0)?);
        "objc_runtime_visible": CLANG, OBJC | ONLY, 0..0 => ObjCRuntimeVisible;
        "objc_subclassing_restricted": CLANG, OBJC | ONLY, 0..0 => ObjCSubclassingRestricted;

        "swift_async_context": CLANG, PARAMETER, 0..0 => it.swift_parameter(SwiftAsyncContext)?;
        "swift_async_name": GNU, FUNCTION | ONLY, 1..1 => SwiftAsyncName(it.string(0)?);
        "swift_async": CLANG, FUNCTION, 1..2 => SwiftAsync(it.identifier(0)?);
        "swift_error": GNU, FUNCTION | ONLY, 1..1 => SwiftError(it.identifier(0)?);
        "swift_attr": GNU, DECLARATION, 1..1 => SwiftAttr(it.string(0)?);
        "swift_bridge": GNU, TAG | TYPEDEF | ONLY, 1..1 => SwiftBridge(it.string(0)?);
        "swift_bridged_typedef": GNU, TYPEDEF | ONLY, 0..0 => SwiftBridgedTypedef;
        "swift_context": CLANG, PARAMETER, 0..0 => it.swift_parameter(SwiftContext)?;
        "swift_error_result": CLANG, PARAMETER, 0..0 => it.swift_parameter(SwiftErrorResult)?;
        "swift_indirect_result": CLANG, PARAMETER, 0..0 => it.swift_parameter(SwiftIndirectResult)?;
        "swift_name": GNU, DECLARATION, 1..1 => SwiftName(it.string(0)?);
        "swift_newtype" | "swift_wrapper": GNU, TYPEDEF | ONLY, 1..1 => SwiftNewType(it.word_option(0)?);
        "swift_private": GNU, DECLARATION, 0..0 => SwiftPrivate;
    }

    types {
        "address_space": CLANG, DECLARATION, 1..1 => it.address_space(ty);
        "annotate_type": CLANG_SCOPE, DECLARATION, 1..MANY =>
            it.annotation().map(|text| it.attributed(ty, AnnotateType(text)));
        "btf_type_tag": CLANG, DECLARATION, 1..1 => it.string(0).map(|tag| it.attributed(ty, BTFTypeTag(tag)));
        "__clang_arm_mve_strict_polymorphism": CLANG, DECLARATION, 0..0 if Arm => it.strict_polymorphism(ty);
        "ext_vector_type": CLANG, DECLARATION, 1..1 => it.ext_vector_type(ty);
        "matrix_type": CLANG, TYPEDEF | ONLY, 2..2 => it.matrix_type(ty);
        "neon_vector_type" | "neon_polyvector_type": CLANG, DECLARATION, 1..1 => it.neon_vector_type(ty);
        "noderef": CLANG, DECLARATION, 0..0 => Some(it.attributed(ty, NoDeref));
        "objc_gc": CLANG, DECLARATION, 1..1 => it.identifier(0).map(|kind| it.attributed(ty, ObjCGC(kind)));
        "objc_ownership": CLANG, DECLARATION, 1..1 => it.objc_ownership(ty);
        "opencl_constant": CLANG, DECLARATION, 0..0 => it.in_space(ty, Space::Constant);
        "opencl_generic": CLANG, DECLARATION, 0..0 => it.in_space(ty, Space::Generic);
        "opencl_global" | "opencl_global_device" | "opencl_global_host": CLANG, DECLARATION, 0..0 =>
            it.in_space(ty, Space::Global);
        "opencl_local": CLANG, DECLARATION, 0..0 => it.in_space(ty, Space::Local);
        "opencl_private": CLANG, DECLARATION, 0..0 => it.in_space(ty, Space::Private);
        "arm_sve_vector_bits" | "riscv_rvv_vector_bits": GNU, TYPEDEF | ONLY, 1..1 => it.vector_bits(ty);
        "__vector": KEYWORD, DECLARATION, 0..0 => it.altivec_vector(ty);
        "vector_size": GCC, DECLARATION, 1..1 => it.vector_size(ty);
    }

    pointers {
        "_Nonnull": KEYWORD, DECLARATION, 0..0 => it.nullability(ty, TypeNonNull);
        "_Null_unspecified": KEYWORD, DECLARATION, 0..0 => it.nullability(ty, TypeNullUnspecified);
        "_Nullable": KEYWORD, DECLARATION, 0..0 => it.nullability(ty, TypeNullable);
        "_Nullable_result": KEYWORD, DECLARATION, 0..0 => it.nullability(ty, TypeNullableResult);
        "__ptr32": KEYWORD, DECLARATION, 0..0 => it.pointer_modifier(ty, Ptr32, Ptr64);
        "__ptr64": KEYWORD, DECLARATION, 0..0 => it.pointer_modifier(ty, Ptr64, Ptr32);
        "__sptr": KEYWORD, DECLARATION, 0..0 => it.pointer_modifier(ty, SPtr, UPtr);
        "__uptr": KEYWORD, DECLARATION, 0..0 => it.pointer_modifier(ty, UPtr, SPtr);
    }

    functions {
        "noreturn": GCC | DECLSPEC, CALLABLE, 0..0 => it.noreturn(function);
        "regparm": GCC, CALLABLE, 1..1 => it.regparm(function);
        "cmse_nonsecure_call": GNU, CALLABLE, 0..0 if Arm => it.convention(function, CmseNSCall).and(None);
        "allocating": CLANG, CALLABLE, 0..0 => it.effect(function, Allocating);
        "blocking": CLANG, CALLABLE, 0..0 => it.effect(function, Blocking);
        "nonallocating": CLANG, CALLABLE, 0..1 => it.effect(function, NonAllocating);
        "nonblocking": CLANG, CALLABLE, 0..1 => it.effect(function, NonBlocking);
        "cfi_salt": CLANG, CALLABLE, 1..1 => it.effect(function, CFISalt(it.string(0)?));
        "cfi_unchecked_callee": CLANG, CALLABLE, 0..0 =>
            it.expect(function.has_prototype, "needs a prototype").map(|()| CFIUncheckedCallee);

        "aarch64_sve_pcs": CLANG, CALLABLE, 0..0 => it.convention(function, AArch64SVEPcs);
        "aarch64_vector_pcs": CLANG, CALLABLE, 0..0 => it.convention(function, AArch64VectorPcs);
        "cdecl": GCC | KEYWORD, CALLABLE, 0..0 => it.convention(function, CDecl);
        "fastcall": GCC | KEYWORD, CALLABLE, 0..0 => it.convention(function, FastCall);
        "intel_ocl_bicc": GNU, CALLABLE, 0..0 => it.convention(function, IntelOclBicc);
        "ms_abi": GCC, CALLABLE, 0..0 => it.convention(function, MSABI);
        "pascal": CLANG | KEYWORD, CALLABLE, 0..0 => it.convention(function, Pascal);
        "pcs": GCC, CALLABLE, 1..1 => it.pcs(function);
        "preserve_all": CLANG, CALLABLE, 0..0 => it.convention(function, PreserveAll);
        "preserve_most": CLANG, CALLABLE, 0..0 => it.convention(function, PreserveMost);
        "preserve_none": CLANG, CALLABLE, 0..0 if PreserveNone => it.convention(function, PreserveNone);
        "regcall": GCC | KEYWORD, CALLABLE, 0..0 => it.convention(function, RegCall);
        "riscv_vector_cc": CLANG, CALLABLE, 0..0 if RiscV => it.convention(function, RISCVVectorCC);
        "stdcall": GCC | KEYWORD, CALLABLE, 0..0 => it.convention(function, StdCall);
        "swiftasynccall": CLANG, CALLABLE, 0..0 => it.convention(function, SwiftAsyncCall);
        "swiftcall": CLANG, CALLABLE, 0..0 => it.convention(function, SwiftCall);
        "sysv_abi": GCC, CALLABLE, 0..0 => it.convention(function, SysVABI);
        "thiscall": GCC | KEYWORD, CALLABLE, 0..0 => it.convention(function, ThisCall);
        "vectorcall": CLANG | KEYWORD, CALLABLE, 0..0 => it.convention(function, VectorCall);
    }

    other {
        "mode": GCC, VARIABLE | FIELD | TYPEDEF | ENUM | ONLY, 1..1 => Effect::Mode;
        "bounded" | "cudart_builtin" | "device_builtin": GNU, DECLARATION, 0..MANY => Effect::Nothing;
        "__w64": KEYWORD, DECLARATION, 0..0 => Effect::Nothing;
        "constant" | "device" | "device_builtin_surface_type" | "device_builtin_texture_type"
            | "global" | "grid_constant" | "host" | "launch_bounds" | "managed" | "shared":
            GNU, DECLARATION, 0..MANY => Effect::Foreign("CUDA");
        "sycl_kernel": CLANG, DECLARATION, 0..MANY => Effect::Foreign("SYCL");
        "require_constant_initialization" | "trivial_abi" | "standalone_debug" | "preferred_name"
            | "no_specializations": GNU, DECLARATION, 0..MANY => Effect::Foreign("C++");
        "objc_direct" | "objc_direct_members" | "objc_externally_retained" | "objc_independent_class"
            | "objc_non_runtime_protocol" | "objc_nonlazy_class": CLANG, DECLARATION, 0..MANY =>
            Effect::Foreign("Objective-C");
        "coro_wrapper" | "coro_return_type" | "coro_lifetimebound" | "coro_disable_lifetimebound"
            | "coro_only_destroy_when_complete" | "coro_await_elidable" | "coro_await_elidable_argument":
            CLANG, DECLARATION, 0..0 => Effect::Foreign("C++");
        "m68k_rtd": CLANG, DECLARATION, 0..0 => Effect::Foreign("the 68000");
    }
}
