//! Every attribute, with its payload.

use super::choice::*;
use super::field::{Children, Field, Fields, Payload};
use super::payload::*;
use crate::{AccessQualifier, DeclId, Expr, Type};

/// A row is `Variant "usual spelling" payload`, then `= "Name"` where clang 22 has another name.
macro_rules! attribute_kinds {
    (schema { $($schema:tt)* } later { $($later:tt)* }) => {
        attribute_kinds!(@define $($schema)* $($later)*);
        attribute_kinds!(@schema $($schema)*);
    };
    (@schema $(
        $(#[$doc:meta])* $variant:ident $text:literal $(($($lone:tt)*))? $({$($fields:tt)*})?
        $(= $clang:literal)?,
    )*) => {
        impl AttributeKind<'_> {
            /// The names of the attributes that the schemas of clangml and Infer have.
            pub const SCHEMA_NAMES: &'static [&'static str] = &[$(stringify!($variant),)*];

            /// Whether the schemas have this attribute. The others came to clang later.
            pub const fn is_in_schema(&self) -> bool {
                matches!(self, $(Self::$variant { .. })|*)
            }
        }
    };
    (@define $(
        $(#[$doc:meta])* $variant:ident $text:literal
        $(($lone:ident: $lone_type:ty))? $({ $($field:ident: $type:ty),* })? $(= $clang:literal)?,
    )*) => {
        /// The attributes, under clang's names.
        ///
        /// Parameters are counted from 1, as they are written. A string that isn't written is empty.
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub enum AttributeKind<'a> {$(
            #[doc = concat!("`", $text, "`.")]
            $(#[$doc])*
            $variant $(($lone_type))? $({$(
                #[doc = concat!("Its `", stringify!($field), "`.")]
                $field: $type,
            )*})?,
        )*}

        impl<'a> AttributeKind<'a> {
            /// The variant's name, which is the schemas' name for it: `Aligned`.
            pub const fn schema_name(&self) -> &'static str {
                match self { $(Self::$variant { .. } => stringify!($variant),)* }
            }

            /// The name of clang 22's node: `AlignedAttr`.
            pub const fn clang_name(&self) -> &'static str {
                match self {$(
                    Self::$variant { .. } => const {
                        [$(concat!($clang, "Attr"),)? concat!(stringify!($variant), "Attr")][0]
                    },
                )*}
            }

            /// The word or pragma that it is usually written with: `aligned`, `_Nonnull`.
            pub const fn spelling(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $text,)* }
            }

            /// The names and values of the payload's fields, in order.
            pub fn fields(&self) -> Fields<'a> {
                match *self {$(
                    Self::$variant $(($lone))? $({ $($field),* })? => attribute_kinds!(
                        @first $($lone.fields(stringify!($lone)),)?
                        $(vec![$((stringify!($field), $field.value())),*],)? Vec::new(),
                    ),
                )*}
            }

            /// The expressions in the payload, in order.
            pub fn children(&self) -> impl Iterator<Item = &'a Expr<'a>> + use<'a> {
                let mut children = Children::new();
                match *self {$(
                    Self::$variant $(($lone))? $({ $($field),* })? => {
                        $(children = $lone.children();)?
                        $($($field.add_children(&mut children);)*)?
                    }
                )*}
                children.into_iter()
            }
        }
    };
    (@first $first:expr, $($rest:expr,)*) => { $first };
}

type Argument<'a> = &'a Expr<'a>;
type Arguments<'a> = &'a [&'a Expr<'a>];

attribute_kinds! {
    schema {
        // Layout and types.
        AddressSpace "address_space" (number: u32),
        AlignMac68k "#pragma options align=mac68k",
        AlignValue "align_value" (alignment: Argument<'a>),
        /// `bytes` is the alignment, however it is written; 0 asks for nothing.
        Aligned "aligned" { spelling: AlignedSpelling, alignment_expr: Option<Argument<'a>>, bytes: u32 },
        EnumExtensibility "enum_extensibility" (extensibility: Extensibility),
        FlagEnum "flag_enum",
        /// The limit is in bits.
        MaxFieldAlignment "#pragma pack" (alignment: u32),
        MayAlias "may_alias",
        Mode "mode" (mode: &'a str),
        MSStruct "ms_struct",
        NoDeref "noderef",
        Packed "packed",
        TransparentUnion "transparent_union",
        TypeNonNull "_Nonnull",
        TypeNullUnspecified "_Null_unspecified",
        TypeNullable "_Nullable",

        // Calling conventions.
        AArch64VectorPcs "aarch64_vector_pcs",
        CDecl "cdecl",
        FastCall "fastcall",
        IntelOclBicc "intel_ocl_bicc",
        MSABI "ms_abi",
        Pascal "pascal",
        Pcs "pcs" (pcs: CallStandard),
        PreserveAll "preserve_all",
        PreserveMost "preserve_most",
        RegCall "regcall",
        StdCall "stdcall",
        SwiftCall "swiftcall",
        SwiftContext "swift_context",
        SwiftErrorResult "swift_error_result",
        SwiftIndirectResult "swift_indirect_result",
        SysVABI "sysv_abi",
        ThisCall "thiscall",
        VectorCall "vectorcall",

        // What a function does, takes and returns.
        AllocAlign "alloc_align" (param_index: u32),
        AllocSize "alloc_size" { elem_size: u32, num_elems: Option<u32> },
        AnalyzerNoReturn "analyzer_noreturn",
        ArgumentWithTypeTag "argument_with_type_tag" { spelling: TypeTagSpelling, argument_kind: &'a str, argument_idx: u32, type_tag_idx: u32, is_pointer: bool },
        AssumeAligned "assume_aligned" { alignment: Argument<'a>, offset: Option<Argument<'a>> },
        /// It marks the declarations of builtin functions.
        Builtin "__builtin",
        C11NoReturn "_Noreturn",
        /// The callee's position, then those of its arguments; -1 for one that is unknown.
        Callback "callback" (encoding: &'a [i32]),
        CarriesDependency "carries_dependency",
        Const "const",
        CXX11NoReturn "[[noreturn]]",
        DiagnoseIf "diagnose_if" { cond: Argument<'a>, message: &'a str, severity: DiagnoseSeverity },
        EnableIf "enable_if" { cond: Argument<'a>, message: &'a str },
        /// `type_` has no surrounding underscores. `first_arg` is 0 where a `va_list` is taken.
        Format "format" { type_: &'a str, format_idx: u32, first_arg: u32 },
        FormatArg "format_arg" (format_idx: u32),
        LifetimeBound "lifetimebound",
        NoEscape "noescape",
        /// Without positions, it covers every pointer parameter, or the parameter that it is on.
        NonNull "nonnull" (args: &'a [u32]),
        /// Written on a function, it becomes a part of the function's type instead.
        NoReturn "noreturn",
        NoThrow "nothrow",
        Overloadable "overloadable",
        PassObjectSize "pass_object_size" { spelling: ObjectSizeSpelling, type_: u32 },
        Pure "pure",
        Restrict "malloc" (spelling: RestrictSpelling),
        ReturnsNonNull "returns_nonnull",
        ReturnsTwice "returns_twice",
        Sentinel "sentinel" { sentinel: u32, null_pos: u32 },
        TypeTagForDatatype "type_tag_for_datatype" { argument_kind: &'a str, matching_ctype: Type, layout_compatible: bool, must_be_null: bool },
        WarnUnusedResult "warn_unused_result" { spelling: UnusedResultSpelling, message: &'a str },

        // Code generation and instrumentation.
        AlwaysInline "always_inline" (spelling: AlwaysInlineSpelling),
        Artificial "artificial",
        CFICanonicalJumpTable "cfi_canonical_jump_table",
        Cold "cold",
        Convergent "convergent",
        DisableTailCalls "disable_tail_calls",
        Flatten "flatten",
        GNUInline "gnu_inline",
        Hot "hot",
        MinSize "minsize",
        MinVectorWidth "min_vector_width" (vector_width: u32),
        Naked "naked",
        NoBuiltin "no_builtin" (builtin_names: &'a [&'a str]),
        NoDebug "nodebug",
        NoDuplicate "noduplicate",
        NoInline "noinline",
        NoInstrumentFunction "no_instrument_function",
        NoMerge "nomerge",
        NoSanitize "no_sanitize" (sanitizers: &'a [&'a str]),
        NoSpeculativeLoadHardening "no_speculative_load_hardening",
        NoSplitStack "no_split_stack",
        NoStackProtector "no_stack_protector",
        NotTailCalled "not_tail_called",
        OptimizeNone "optnone",
        PatchableFunctionEntry "patchable_function_entry" { count: u32, offset: u32 },
        SpeculativeLoadHardening "speculative_load_hardening",
        Target "target" (features: &'a str),
        XRayInstrument "xray_always_instrument" (spelling: XRaySpelling),
        XRayLogArgs "xray_log_args" (argument_count: u32),

        // Symbols and their versions.
        AbiTag "abi_tag" (tags: &'a [&'a str]),
        Alias "alias" (aliasee: &'a str),
        Annotate "annotate" (annotation: &'a str),
        AsmLabel "asm" { label: &'a str, is_literal_label: bool },
        Availability "availability" (availability: &'a Availability<'a>),
        Common "common",
        Constructor "constructor" (priority: u32),
        Deprecated "deprecated" { message: &'a str, replacement: &'a str },
        Destructor "destructor" (priority: u32),
        ExternalSourceSymbol "external_source_symbol" { language: &'a str, defined_in: &'a str, generated_declaration: bool },
        IFunc "ifunc" (resolver: &'a str),
        InternalLinkage "internal_linkage",
        LoaderUninitialized "loader_uninitialized",
        NoCommon "nocommon",
        PragmaClangBSSSection "#pragma clang section bss" (name: &'a str),
        PragmaClangDataSection "#pragma clang section data" (name: &'a str),
        PragmaClangRelroSection "#pragma clang section relro" (name: &'a str),
        PragmaClangRodataSection "#pragma clang section rodata" (name: &'a str),
        PragmaClangTextSection "#pragma clang section text" (name: &'a str),
        Section "section" { spelling: SectionSpelling, name: &'a str },
        SelectAny "selectany",
        TLSModel "tls_model" (model: &'a str),
        TypeVisibility "type_visibility" (visibility: VisibilityKind),
        Unavailable "unavailable" (message: &'a str),
        Unused "unused" (spelling: UnusedSpelling),
        Used "used",
        Visibility "visibility" (visibility: VisibilityKind),
        WarnUnused "warn_unused",
        Weak "weak",
        WeakImport "weak_import",
        WeakRef "weakref" (aliasee: &'a str),

        // Local variables and statements.
        Blocks "__block" (type_: BlockCapture),
        Cleanup "cleanup" (function: DeclId),
        FallThrough "fallthrough",
        LoopHint "#pragma clang loop" { spelling: LoopHintSpelling, option: LoopOption, state: LoopState, value: Option<Argument<'a>> },
        Suppress "suppress" (diagnostic_identifiers: &'a [&'a str]),
        Uninitialized "uninitialized",

        // Locks.
        AcquireCapability "acquire_capability" { spelling: AcquireSpelling, args: Arguments<'a> },
        AcquiredAfter "acquired_after" (args: Arguments<'a>),
        AcquiredBefore "acquired_before" (args: Arguments<'a>),
        AssertCapability "assert_capability" { spelling: AssertSpelling, args: Arguments<'a> },
        AssertExclusiveLock "assert_exclusive_lock" (args: Arguments<'a>) = "AssertCapability",
        AssertSharedLock "assert_shared_lock" (args: Arguments<'a>) = "AssertCapability",
        Capability "capability" { spelling: CapabilitySpelling, name: &'a str },
        ExclusiveTrylockFunction "exclusive_trylock_function" { success_value: Argument<'a>, args: Arguments<'a> } = "TryAcquireCapability",
        GuardedBy "guarded_by" (arg: Argument<'a>),
        GuardedVar "guarded_var",
        LockReturned "lock_returned" (arg: Argument<'a>),
        LocksExcluded "locks_excluded" (args: Arguments<'a>),
        NoThreadSafetyAnalysis "no_thread_safety_analysis",
        PtGuardedBy "pt_guarded_by" (arg: Argument<'a>),
        PtGuardedVar "pt_guarded_var",
        ReleaseCapability "release_capability" { spelling: ReleaseSpelling, args: Arguments<'a> },
        RequiresCapability "requires_capability" { spelling: RequiresSpelling, args: Arguments<'a> },
        ScopedLockable "scoped_lockable",
        SharedTrylockFunction "shared_trylock_function" { success_value: Argument<'a>, args: Arguments<'a> } = "TryAcquireCapability",
        TryAcquireCapability "try_acquire_capability" { spelling: TryAcquireSpelling, success_value: Argument<'a>, args: Arguments<'a> },

        // Ownership of resources.
        AcquireHandle "acquire_handle" (handle_type: &'a str),
        CFAuditedTransfer "cf_audited_transfer",
        CFConsumed "cf_consumed",
        CFReturnsNotRetained "cf_returns_not_retained",
        CFReturnsRetained "cf_returns_retained",
        CFUnknownTransfer "cf_unknown_transfer",
        MIGServerRoutine "mig_server_routine",
        NSConsumed "ns_consumed",
        NSReturnsAutoreleased "ns_returns_autoreleased",
        NSReturnsNotRetained "ns_returns_not_retained",
        NSReturnsRetained "ns_returns_retained",
        Ownership "ownership_holds" { spelling: OwnershipSpelling, module_: &'a str, args: &'a [u32] },
        ParamTypestate "param_typestate" (param_state: ConsumedState),
        ReleaseHandle "release_handle" (handle_type: &'a str),
        ReturnTypestate "return_typestate" (state: ConsumedState),
        UseHandle "use_handle" (handle_type: &'a str),

        // OpenCL C.
        AMDGPUFlatWorkGroupSize "amdgpu_flat_work_group_size" { min: Argument<'a>, max: Argument<'a> },
        AMDGPUNumSGPR "amdgpu_num_sgpr" (count: u32),
        AMDGPUNumVGPR "amdgpu_num_vgpr" (count: u32),
        AMDGPUWavesPerEU "amdgpu_waves_per_eu" { min: Argument<'a>, max: Option<Argument<'a>> },
        OpenCLAccess "read_only" (spelling: AccessQualifier),
        OpenCLConstantAddressSpace "opencl_constant" (spelling: AddressSpaceSpelling),
        OpenCLGenericAddressSpace "opencl_generic" (spelling: AddressSpaceSpelling),
        OpenCLGlobalAddressSpace "opencl_global" (spelling: AddressSpaceSpelling),
        OpenCLLocalAddressSpace "opencl_local" (spelling: AddressSpaceSpelling),
        OpenCLPrivateAddressSpace "opencl_private" (spelling: AddressSpaceSpelling),
        OpenCLIntelReqdSubGroupSize "intel_reqd_sub_group_size" (sub_group_size: u32),
        OpenCLKernel "kernel" = "DeviceKernel",
        /// The factor is 0 where it is left to the compiler.
        OpenCLUnrollHint "opencl_unroll_hint" (unroll_hint: u32),
        ReqdWorkGroupSize "reqd_work_group_size" { x_dim: u32, y_dim: u32, z_dim: u32 },
        VecTypeHint "vec_type_hint" (type_hint: Type),
        WorkGroupSizeHint "work_group_size_hint" { x_dim: u32, y_dim: u32, z_dim: u32 },

        // OpenMP.
        OMPAllocateDecl "#pragma omp allocate" { allocator_type: AllocatorKind, allocator: Option<Argument<'a>> },
        /// Clang makes it only to lower a construct.
        OMPCaptureKind "#pragma omp" (capture_kind: u32),
        /// Clang makes it only to lower a construct.
        OMPCaptureNoInit "#pragma omp",
        OMPDeclareSimdDecl "#pragma omp declare simd" (clauses: &'a DeclareSimd<'a>),
        OMPDeclareTargetDecl "#pragma omp declare target" (map_type: TargetMapping),
        OMPDeclareVariant "#pragma omp declare variant" (clauses: &'a DeclareVariant<'a>),
        /// Clang makes it only to lower a construct.
        OMPReferencedVar "#pragma omp" (reference: Argument<'a>),
        OMPThreadPrivateDecl "#pragma omp threadprivate",
        /// Clang makes it only to lower a construct.
        CapturedRecord "#pragma omp",

        // Particular processors.
        AnyX86Interrupt "interrupt",
        AnyX86NoCallerSavedRegisters "no_caller_saved_registers",
        AnyX86NoCfCheck "nocf_check",
        ArmBuiltinAlias "__clang_arm_builtin_alias" (builtin_name: &'a str),
        ARMInterrupt "interrupt" (interrupt: ArmInterruptKind),
        ArmMveAlias "__clang_arm_mve_alias" (builtin_name: &'a str) = "ArmBuiltinAlias",
        ArmMveStrictPolymorphism "__clang_arm_mve_strict_polymorphism",
        AVRInterrupt "interrupt",
        AVRSignal "signal",
        BPFPreserveAccessIndex "preserve_access_index",
        CmseNSCall "cmse_nonsecure_call",
        CmseNSEntry "cmse_nonsecure_entry",
        CPUDispatch "cpu_dispatch" (cpus: &'a [&'a str]),
        CPUSpecific "cpu_specific" (cpus: &'a [&'a str]),
        MicroMips "micromips",
        Mips16 "mips16",
        MipsInterrupt "interrupt" (interrupt: MipsInterruptKind),
        MipsLongCall "long_call" (spelling: LongCallSpelling),
        MipsShortCall "short_call" (spelling: ShortCallSpelling),
        MSP430Interrupt "interrupt" (number: u32),
        NoMicroMips "nomicromips",
        NoMips16 "nomips16",
        RISCVInterrupt "interrupt" (interrupt: RiscVInterruptKind),
        WebAssemblyExportName "export_name" (export_name: &'a str),
        WebAssemblyImportModule "import_module" (import_module: &'a str),
        WebAssemblyImportName "import_name" (import_name: &'a str),
        X86ForceAlignArgPointer "force_align_arg_pointer",

        // Microsoft.
        CFGuard "guard" (guard: GuardOption),
        CodeSeg "code_seg" (name: &'a str),
        DLLExport "dllexport",
        DLLImport "dllimport",
        InitSeg "#pragma init_seg" (section: &'a str),
        MSAllocator "allocator",
        MSVtorDisp "#pragma vtordisp" (mode: u32),
        NoAlias "noalias",
        Ptr32 "__ptr32",
        Ptr64 "__ptr64",
        SPtr "__sptr",
        Thread "thread",
        UPtr "__uptr",

        // Meant for C++.
        AlwaysDestroy "always_destroy",
        CallableWhen "callable_when" (callable_states: &'a [ConsumedState]),
        ConstInit "require_constant_initialization" (spelling: ConstInitSpelling),
        Consumable "consumable" (default_state: ConsumedState),
        ConsumableAutoCast "consumable_auto_cast_state",
        ConsumableSetOnRead "consumable_set_state_on_read",
        DLLExportStaticLocal "dllexport",
        DLLImportStaticLocal "dllimport",
        EmptyBases "empty_bases",
        ExcludeFromExplicitInstantiation "exclude_from_explicit_instantiation",
        Final "final" (spelling: FinalSpelling),
        InitPriority "init_priority" (priority: u32),
        LayoutVersion "layout_version" (version: u32),
        LTOVisibilityPublic "lto_visibility_public",
        MSInheritance "__single_inheritance" { spelling: InheritanceSpelling, best_case: bool },
        MSNoVTable "novtable",
        NoDestroy "no_destroy",
        NoUniqueAddress "no_unique_address",
        OSConsumed "os_consumed",
        OSConsumesThis "os_consumes_this",
        OSReturnsNotRetained "os_returns_not_retained",
        OSReturnsRetained "os_returns_retained",
        OSReturnsRetainedOnNonZero "os_returns_retained_on_non_zero",
        OSReturnsRetainedOnZero "os_returns_retained_on_zero",
        Override "override",
        Owner "Owner" (deref_type: Type),
        Pointer "Pointer" (deref_type: Type),
        Reinitializes "reinitializes",
        SetTypestate "set_typestate" (new_state: ConsumedState),
        TestTypestate "test_typestate" (test_state: ConsumedState),
        TrivialABI "trivial_abi",
        Uuid "uuid" (guid: &'a str),
        VecReturn "vecreturn",

        // Meant for Objective-C.
        ArcWeakrefUnavailable "objc_arc_weak_reference_unavailable",
        IBAction "ibaction",
        IBOutlet "iboutlet",
        IBOutletCollection "iboutletcollection" (interface: Type),
        NSConsumesSelf "ns_consumes_self",
        ObjCBoxable "objc_boxable",
        ObjCBridge "objc_bridge" (bridged_type: &'a str),
        ObjCBridgeMutable "objc_bridge_mutable" (bridged_type: &'a str),
        ObjCBridgeRelated "objc_bridge_related" (related: &'a BridgeRelated<'a>),
        ObjCClassStub "objc_class_stub",
        ObjCDesignatedInitializer "objc_designated_initializer",
        ObjCDirect "objc_direct",
        ObjCDirectMembers "objc_direct_members",
        ObjCException "objc_exception",
        ObjCExplicitProtocolImpl "objc_protocol_requires_explicit_implementation",
        ObjCExternallyRetained "objc_externally_retained",
        ObjCGC "objc_gc" (kind: &'a str),
        ObjCIndependentClass "objc_independent_class",
        ObjCInertUnsafeUnretained "__unsafe_unretained",
        ObjCKindOf "__kindof",
        ObjCMethodFamily "objc_method_family" (family: MethodFamily),
        ObjCNonLazyClass "objc_nonlazy_class",
        ObjCNSObject "NSObject",
        ObjCOwnership "objc_ownership" (kind: &'a str),
        ObjCPreciseLifetime "objc_precise_lifetime",
        ObjCRequiresPropertyDefs "objc_requires_property_definitions",
        ObjCRequiresSuper "objc_requires_super",
        ObjCReturnsInnerPointer "objc_returns_inner_pointer",
        ObjCRootClass "objc_root_class",
        ObjCRuntimeName "objc_runtime_name" (metadata_name: &'a str),
        ObjCRuntimeVisible "objc_runtime_visible",
        ObjCSubclassingRestricted "objc_subclassing_restricted",

        // Meant for CUDA, SYCL and RenderScript.
        CUDAConstant "constant",
        CUDADevice "device",
        CUDADeviceBuiltinSurfaceType "device_builtin_surface_type",
        CUDADeviceBuiltinTextureType "device_builtin_texture_type",
        CUDAGlobal "global",
        CUDAHost "host",
        /// Clang adds it to a function that neither side can call.
        CUDAInvalidTarget "device",
        CUDALaunchBounds "launch_bounds" { max_threads: Argument<'a>, min_blocks: Option<Argument<'a>> },
        CUDAShared "shared",
        RenderScriptKernel "kernel",
        SYCLKernel "sycl_kernel",
    }
    later {
        /// Any attribute that rcfe doesn't know.
        Unknown "__attribute__((...))" (attribute: &'a UnknownAttribute<'a>),
        AArch64SVEPcs "aarch64_sve_pcs",
        Allocating "allocating",
        AMDGPUMaxNumWorkGroups "amdgpu_max_num_work_groups" (counts: Arguments<'a>),
        AnnotateType "annotate_type" (annotation: &'a str),
        AvailableOnlyInDefaultEvalMethod "available_only_in_default_eval_method",
        Blocking "blocking",
        BPFFastCall "bpf_fastcall",
        BPFPreserveStaticOffset "preserve_static_offset",
        BTFDeclTag "btf_decl_tag" (tag: &'a str),
        BTFTypeTag "btf_type_tag" (tag: &'a str),
        BuiltinAlias "builtin_alias" (builtin_name: &'a str),
        CalledOnce "called_once",
        CFISalt "cfi_salt" (salt: &'a str),
        CFIUncheckedCallee "cfi_unchecked_callee",
        CodeAlign "code_align" (alignment: u32),
        CodeModel "model" (model: &'a str),
        CountedBy "counted_by" { spelling: CountedBySpelling, count: DeclId },
        CXXAssume "assume" (assumption: Argument<'a>),
        DiagnoseAsBuiltin "diagnose_as_builtin" { function: DeclId, arg_indices: &'a [u32] },
        DisableSanitizerInstrumentation "disable_sanitizer_instrumentation",
        EnforceTCB "enforce_tcb" (name: &'a str),
        EnforceTCBLeaf "enforce_tcb_leaf" (name: &'a str),
        Error "error" { spelling: ErrorSpelling, message: &'a str },
        FormatMatches "format_matches" { type_: &'a str, format_idx: u32, expected_format: &'a str },
        FunctionReturnThunks "function_return" (thunk: ReturnThunk),
        GCCStruct "gcc_struct",
        Leaf "leaf",
        LifetimeCaptureBy "lifetime_capture_by" (params: &'a [&'a str]),
        Likely "likely",
        MallocSpan "malloc_span",
        MaybeUndef "maybe_undef",
        ModularFormat "modular_format" { function: &'a str, implementation: &'a str },
        MustTail "musttail",
        NSErrorDomain "ns_error_domain" (error_domain: &'a str),
        NoConvergent "noconvergent",
        NonAllocating "nonallocating",
        NonBlocking "nonblocking",
        NonString "nonstring",
        NoProfileFunction "no_profile_instrument_function",
        NoRandomizeLayout "no_randomize_layout",
        NoTrivialAutoVarInit "no_trivial_auto_var_init",
        NoUwtable "nouwtable",
        PreferredType "preferred_type" (type_: Type),
        PreserveNone "preserve_none",
        RandomizeLayout "randomize_layout",
        ReentrantCapability "reentrant_capability",
        Retain "retain",
        RISCVVectorCC "riscv_vector_cc",
        StrictGuardStackCheck "strict_gs_check",
        SwiftAsync "swift_async" (kind: &'a str),
        SwiftAsyncCall "swiftasynccall",
        SwiftAsyncContext "swift_async_context",
        SwiftAsyncName "swift_async_name" (name: &'a str),
        SwiftAttr "swift_attr" (attribute: &'a str),
        SwiftBridge "swift_bridge" (swift_type: &'a str),
        SwiftBridgedTypedef "swift_bridged_typedef",
        SwiftError "swift_error" (convention: &'a str),
        SwiftName "swift_name" (name: &'a str),
        SwiftNewType "swift_newtype" (kind: SwiftWrapper),
        SwiftPrivate "swift_private",
        TargetClones "target_clones" (features: &'a [&'a str]),
        TargetVersion "target_version" (features: &'a str),
        TypeNullableResult "_Nullable_result",
        Unlikely "unlikely",
        UnsafeBufferUsage "unsafe_buffer_usage",
        ZeroCallUsedRegs "zero_call_used_regs" (registers: ZeroedRegisters),
    }
}
