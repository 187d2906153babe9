//! The names of clauses, and the fixed words inside them.

use crate::operator::spelled;

/// As `spelled!`, with the way back from the text.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($variant:ident $text:literal,)* }) => {
        spelled! { $(#[$meta])* $name { $($variant $text,)* } }

        impl $name {
            #[doc(hidden)]
            pub fn from_spelling(text: &str) -> Option<Self> {
                match text { $($text => Some(Self::$variant),)* _ => None }
            }
        }
    };
}

words! {
    /// The name of a clause.
    ClauseKind {
        If "if", Final "final", NumThreads "num_threads", Safelen "safelen", Simdlen "simdlen",
        Collapse "collapse", Ordered "ordered", Nowait "nowait", Untied "untied",
        Mergeable "mergeable", Default "default", ProcBind "proc_bind", Private "private",
        FirstPrivate "firstprivate", LastPrivate "lastprivate", Shared "shared",
        Reduction "reduction", TaskReduction "task_reduction", InReduction "in_reduction",
        Linear "linear", Aligned "aligned", Uniform "uniform", Nontemporal "nontemporal",
        CopyIn "copyin", CopyPrivate "copyprivate", Schedule "schedule",
        DistSchedule "dist_schedule", Order "order", Bind "bind", Read "read", Write "write",
        Update "update", Capture "capture", Compare "compare", Fail "fail", Weak "weak",
        SeqCst "seq_cst", AcqRel "acq_rel", Acquire "acquire", Release "release",
        Relaxed "relaxed", Hint "hint", Depend "depend", Affinity "affinity", Detach "detach",
        Priority "priority", Grainsize "grainsize", NumTasks "num_tasks", Nogroup "nogroup",
        Threads "threads", Simd "simd", Device "device", Map "map", To "to", From "from",
        Link "link", Enter "enter", DeviceType "device_type", Indirect "indirect",
        DefaultMap "defaultmap", UseDevicePtr "use_device_ptr", UseDeviceAddr "use_device_addr",
        IsDevicePtr "is_device_ptr", HasDeviceAddr "has_device_addr",
        UsesAllocators "uses_allocators", NumTeams "num_teams", ThreadLimit "thread_limit",
        Allocate "allocate", Allocator "allocator", Align "align", Inclusive "inclusive",
        Exclusive "exclusive", Filter "filter", Sizes "sizes", Full "full", Partial "partial",
        Init "init", Use "use", Destroy "destroy", Novariants "novariants", Nocontext "nocontext",
        At "at", Severity "severity", Message "message", InBranch "inbranch",
        NotInBranch "notinbranch", Match "match", Initializer "initializer",
        UnifiedAddress "unified_address", UnifiedSharedMemory "unified_shared_memory",
        ReverseOffload "reverse_offload", DynamicAllocators "dynamic_allocators",
        AtomicDefaultMemOrder "atomic_default_mem_order",
    }
}

words! {
    /// A fixed word in a clause, such as the `dynamic` of `schedule(dynamic, 4)`.
    Modifier {
        None "none", Shared "shared", Private "private", FirstPrivate "firstprivate",
        Master "master", Primary "primary", Close "close", Spread "spread", Static "static",
        Dynamic "dynamic", Guided "guided", Auto "auto", Runtime "runtime", Monotonic "monotonic",
        Nonmonotonic "nonmonotonic", Simd "simd", Conditional "conditional", Inscan "inscan",
        Task "task", Default "default", Val "val", Ref "ref", Uval "uval", Concurrent "concurrent",
        Reproducible "reproducible", Unconstrained "unconstrained", Teams "teams",
        Parallel "parallel", Thread "thread", SeqCst "seq_cst", AcqRel "acq_rel",
        Acquire "acquire", Relaxed "relaxed", In "in", Out "out", InOut "inout",
        Mutexinoutset "mutexinoutset", Inoutset "inoutset", Depobj "depobj", Source "source",
        Sink "sink", Strict "strict", Ancestor "ancestor", DeviceNum "device_num", To "to",
        From "from", ToFrom "tofrom", Alloc "alloc", Release "release", Delete "delete",
        Always "always", Present "present", Scalar "scalar", Aggregate "aggregate",
        Pointer "pointer", Host "host", Nohost "nohost", Any "any", Target "target",
        Targetsync "targetsync", Compilation "compilation", Execution "execution", Fatal "fatal",
        Warning "warning",
    }
}
