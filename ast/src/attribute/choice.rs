//! The spellings of attributes that have several, and the words that their arguments choose from.

use super::FieldValue;
use super::field::Field;
use crate::AccessQualifier;
use crate::operator::spelled;

/// An enumeration of the words that may stand in one place.
#[doc(hidden)]
pub trait Choice: Copy + 'static {
    const WORDS: &'static [(&'static str, Self)];

    fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|&&(text, _)| text == word).map(|&(_, choice)| choice)
    }
}

impl<'a> Field<'a> for AccessQualifier {
    fn value(self) -> FieldValue<'a> {
        FieldValue::Choice(self.spelling())
    }
}

macro_rules! choices {
    ($($(#[$meta:meta])* $name:ident { $($variant:ident $text:literal),* $(,)? })*) => {$(
        spelled! { $(#[$meta])* $name { $($variant $text,)* } }

        impl Choice for $name {
            const WORDS: &'static [(&'static str, Self)] = &[$(($text, Self::$variant),)*];
        }

        impl<'a> Field<'a> for $name {
            fn value(self) -> FieldValue<'a> {
                FieldValue::Choice(self.spelling())
            }
        }
    )*};
}

choices! {
    /// The names of `Aligned`.
    AlignedSpelling { Aligned "aligned", Align "align", Alignas "_Alignas" }
    /// The names of `AlwaysInline`.
    AlwaysInlineSpelling { AlwaysInline "always_inline", ForceInline "__forceinline" }
    /// The names of `ArgumentWithTypeTag`.
    TypeTagSpelling { Argument "argument_with_type_tag", Pointer "pointer_with_type_tag" }
    /// The names of `AcquireCapability`.
    AcquireSpelling {
        Capability "acquire_capability", SharedCapability "acquire_shared_capability",
        ExclusiveLock "exclusive_lock_function", SharedLock "shared_lock_function",
    }
    /// The names of `AssertCapability`.
    AssertSpelling { Capability "assert_capability", SharedCapability "assert_shared_capability" }
    /// The names of `Capability`.
    CapabilitySpelling { Capability "capability", Shared "shared_capability", Lockable "lockable" }
    /// The names of `ReleaseCapability`.
    ReleaseSpelling {
        Capability "release_capability", SharedCapability "release_shared_capability",
        GenericCapability "release_generic_capability", Unlock "unlock_function",
    }
    /// The names of `RequiresCapability`.
    RequiresSpelling {
        Capability "requires_capability", SharedCapability "requires_shared_capability",
        ExclusiveLocks "exclusive_locks_required", SharedLocks "shared_locks_required",
    }
    /// The names of `TryAcquireCapability`.
    TryAcquireSpelling {
        Capability "try_acquire_capability", SharedCapability "try_acquire_shared_capability",
    }
    /// The names of `ConstInit`.
    ConstInitSpelling { Constinit "constinit", Require "require_constant_initialization" }
    /// The names of `CountedBy`.
    CountedBySpelling {
        CountedBy "counted_by", CountedByOrNull "counted_by_or_null",
        SizedBy "sized_by", SizedByOrNull "sized_by_or_null",
    }
    /// The names of `Error`.
    ErrorSpelling { Error "error", Warning "warning" }
    /// The names of `Final`.
    FinalSpelling { Final "final", Sealed "sealed" }
    /// The pragmas that give a `LoopHint`.
    LoopHintSpelling {
        Loop "loop", Unroll "unroll", NoUnroll "nounroll",
        UnrollAndJam "unroll_and_jam", NoUnrollAndJam "nounroll_and_jam",
    }
    /// The names of `MipsLongCall`.
    LongCallSpelling { LongCall "long_call", Far "far" }
    /// The names of `MipsShortCall`.
    ShortCallSpelling { ShortCall "short_call", Near "near" }
    /// The names of `MSInheritance`.
    InheritanceSpelling {
        Single "__single_inheritance", Multiple "__multiple_inheritance",
        Virtual "__virtual_inheritance", Unspecified "__unspecified_inheritance",
    }
    /// The ways to name an OpenCL address space.
    AddressSpaceSpelling { Keyword "keyword", Attribute "attribute" }
    /// The names of `Ownership`.
    OwnershipSpelling { Holds "ownership_holds", Returns "ownership_returns", Takes "ownership_takes" }
    /// The names of `PassObjectSize`.
    ObjectSizeSpelling { Static "pass_object_size", Dynamic "pass_dynamic_object_size" }
    /// The names of `Restrict`.
    RestrictSpelling { Malloc "malloc", Restrict "restrict" }
    /// The names of `Section`.
    SectionSpelling { Section "section", Allocate "allocate" }
    /// The names of `Unused`.
    UnusedSpelling { Unused "unused", MaybeUnused "maybe_unused" }
    /// The names of `WarnUnusedResult`.
    UnusedResultSpelling { WarnUnusedResult "warn_unused_result", NoDiscard "nodiscard" }
    /// The names of `XRayInstrument`.
    XRaySpelling { Always "xray_always_instrument", Never "xray_never_instrument" }

    /// What an Arm interrupt handler serves.
    ArmInterruptKind { Irq "IRQ", Fiq "FIQ", Swi "SWI", Abort "ABORT", Undef "UNDEF", Generic "" }
    /// What a MIPS interrupt handler serves.
    MipsInterruptKind {
        Sw0 "vector=sw0", Sw1 "vector=sw1", Hw0 "vector=hw0", Hw1 "vector=hw1", Hw2 "vector=hw2",
        Hw3 "vector=hw3", Hw4 "vector=hw4", Hw5 "vector=hw5", Eic "eic",
    }
    /// The mode that a RISC-V interrupt handler runs in.
    RiscVInterruptKind { Supervisor "supervisor", Machine "machine" }
    /// How a block captures a variable.
    BlockCapture { ByRef "byref" }
    /// What `guard` turns off.
    GuardOption { NoCf "nocf" }
    /// The state of an object whose use is tracked.
    ConsumedState { Unknown "unknown", Consumed "consumed", Unconsumed "unconsumed" }
    /// How `diagnose_if` reports.
    DiagnoseSeverity { Error "error", Warning "warning" }
    /// Whether an enumeration has values besides its enumerators.
    Extensibility { Closed "closed", Open "open" }
    /// The transformation that a loop hint steers.
    LoopOption {
        Vectorize "vectorize", VectorizeWidth "vectorize_width",
        Interleave "interleave", InterleaveCount "interleave_count",
        Unroll "unroll", UnrollCount "unroll_count",
        UnrollAndJam "unroll_and_jam", UnrollAndJamCount "unroll_and_jam_count",
        PipelineDisabled "pipeline", PipelineInitiationInterval "pipeline_initiation_interval",
        Distribute "distribute", VectorizePredicate "vectorize_predicate",
    }
    /// What a loop hint asks of its transformation.
    LoopState {
        Enable "enable", Disable "disable", Numeric "numeric", FixedWidth "fixed",
        ScalableWidth "scalable", AssumeSafety "assume_safety", Full "full",
    }
    /// The family of an Objective-C method.
    MethodFamily { None "none", Alloc "alloc", Copy "copy", Init "init", MutableCopy "mutableCopy", New "new" }
    /// Arm's procedure call standards.
    CallStandard { Aapcs "aapcs", AapcsVfp "aapcs-vfp" }
    /// How a function returns on x86.
    ReturnThunk { Keep "keep", Extern "thunk-extern" }
    /// The Swift type that a typedef is imported as.
    SwiftWrapper { Struct "struct", Enum "enum" }
    /// Who can see a symbol outside its library.
    VisibilityKind { Default "default", Hidden "hidden", Protected "protected" }
    /// The registers that a function clears when it returns.
    ZeroedRegisters {
        Skip "skip", UsedGprArg "used-gpr-arg", UsedGpr "used-gpr", UsedArg "used-arg", Used "used",
        AllGprArg "all-gpr-arg", AllGpr "all-gpr", AllArg "all-arg", All "all",
    }

    /// OpenMP's predefined allocators.
    AllocatorKind {
        Null "omp_null_allocator", Default "omp_default_mem_alloc",
        LargeCapacity "omp_large_cap_mem_alloc", Constant "omp_const_mem_alloc",
        HighBandwidth "omp_high_bw_mem_alloc", LowLatency "omp_low_lat_mem_alloc",
        ContentionGroup "omp_cgroup_mem_alloc", Team "omp_pteam_mem_alloc",
        Thread "omp_thread_mem_alloc", UserDefined "user-defined",
    }
    /// Whether a SIMD function is called under a condition.
    BranchState { InBranch "inbranch", NotInBranch "notinbranch" }
    /// What is linear about a parameter.
    LinearModifier { Val "val", Ref "ref", UVal "uval" }
    /// The clause of `declare target` that names an entity.
    TargetMapping { To "to", Enter "enter", Link "link" }
}
