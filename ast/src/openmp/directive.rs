//! The directives of OpenMP 5.1.

/// What a directive applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// The statement after it.
    Block,
    /// The `for` loop after it.
    Loop,
    /// Nothing: it is a statement by itself.
    Nothing,
    /// Declarations, or the whole unit.
    Declarations,
}

macro_rules! directives {
    ($($variant:ident $text:literal $subject:ident $schema:literal,)*) => {
        /// The name of a directive.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DirectiveKind {
            $(#[doc = concat!("`#pragma omp ", $text, "`")] $variant,)*
        }

        impl DirectiveKind {
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The words after `omp`.
            pub const fn spelling(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }

            /// What it applies to, unless a clause makes it stand alone.
            pub const fn subject(self) -> Subject {
                match self { $(Self::$variant => Subject::$subject,)* }
            }

            /// The node's name in clang's dumps and in the schemas.
            pub const fn schema_name(self) -> &'static str {
                match self { $(Self::$variant => $schema,)* }
            }
        }
    };
}

directives! {
    Parallel "parallel" Block "OMPParallelDirective",
    ParallelMaster "parallel master" Block "OMPParallelMasterDirective",
    ParallelMasked "parallel masked" Block "OMPParallelMaskedDirective",
    ParallelSections "parallel sections" Block "OMPParallelSectionsDirective",
    Sections "sections" Block "OMPSectionsDirective",
    Section "section" Block "OMPSectionDirective",
    Single "single" Block "OMPSingleDirective",
    Scope "scope" Block "OMPScopeDirective",
    Master "master" Block "OMPMasterDirective",
    Masked "masked" Block "OMPMaskedDirective",
    Critical "critical" Block "OMPCriticalDirective",
    Atomic "atomic" Block "OMPAtomicDirective",
    Ordered "ordered" Block "OMPOrderedDirective",
    Task "task" Block "OMPTaskDirective",
    Taskgroup "taskgroup" Block "OMPTaskgroupDirective",
    Teams "teams" Block "OMPTeamsDirective",
    Target "target" Block "OMPTargetDirective",
    TargetData "target data" Block "OMPTargetDataDirective",
    TargetParallel "target parallel" Block "OMPTargetParallelDirective",
    TargetTeams "target teams" Block "OMPTargetTeamsDirective",
    Dispatch "dispatch" Block "OMPDispatchDirective",
    Assume "assume" Block "OMPAssumeDirective",
    For "for" Loop "OMPForDirective",
    Simd "simd" Loop "OMPSimdDirective",
    ForSimd "for simd" Loop "OMPForSimdDirective",
    Loop "loop" Loop "OMPGenericLoopDirective",
    ParallelFor "parallel for" Loop "OMPParallelForDirective",
    ParallelForSimd "parallel for simd" Loop "OMPParallelForSimdDirective",
    ParallelLoop "parallel loop" Loop "OMPParallelGenericLoopDirective",
    TaskLoop "taskloop" Loop "OMPTaskLoopDirective",
    TaskLoopSimd "taskloop simd" Loop "OMPTaskLoopSimdDirective",
    MasterTaskLoop "master taskloop" Loop "OMPMasterTaskLoopDirective",
    MasterTaskLoopSimd "master taskloop simd" Loop "OMPMasterTaskLoopSimdDirective",
    MaskedTaskLoop "masked taskloop" Loop "OMPMaskedTaskLoopDirective",
    MaskedTaskLoopSimd "masked taskloop simd" Loop "OMPMaskedTaskLoopSimdDirective",
    ParallelMasterTaskLoop "parallel master taskloop" Loop "OMPParallelMasterTaskLoopDirective",
    ParallelMasterTaskLoopSimd "parallel master taskloop simd" Loop "OMPParallelMasterTaskLoopSimdDirective",
    ParallelMaskedTaskLoop "parallel masked taskloop" Loop "OMPParallelMaskedTaskLoopDirective",
    ParallelMaskedTaskLoopSimd "parallel masked taskloop simd" Loop "OMPParallelMaskedTaskLoopSimdDirective",
    Distribute "distribute" Loop "OMPDistributeDirective",
    DistributeSimd "distribute simd" Loop "OMPDistributeSimdDirective",
    DistributeParallelFor "distribute parallel for" Loop "OMPDistributeParallelForDirective",
    DistributeParallelForSimd "distribute parallel for simd" Loop "OMPDistributeParallelForSimdDirective",
    TeamsLoop "teams loop" Loop "OMPTeamsGenericLoopDirective",
    TeamsDistribute "teams distribute" Loop "OMPTeamsDistributeDirective",
    TeamsDistributeSimd "teams distribute simd" Loop "OMPTeamsDistributeSimdDirective",
    TeamsDistributeParallelFor "teams distribute parallel for" Loop "OMPTeamsDistributeParallelForDirective",
    TeamsDistributeParallelForSimd "teams distribute parallel for simd" Loop "OMPTeamsDistributeParallelForSimdDirective",
    TargetSimd "target simd" Loop "OMPTargetSimdDirective",
    TargetParallelFor "target parallel for" Loop "OMPTargetParallelForDirective",
    TargetParallelForSimd "target parallel for simd" Loop "OMPTargetParallelForSimdDirective",
    TargetParallelLoop "target parallel loop" Loop "OMPTargetParallelGenericLoopDirective",
    TargetTeamsLoop "target teams loop" Loop "OMPTargetTeamsGenericLoopDirective",
    TargetTeamsDistribute "target teams distribute" Loop "OMPTargetTeamsDistributeDirective",
    TargetTeamsDistributeSimd "target teams distribute simd" Loop "OMPTargetTeamsDistributeSimdDirective",
    TargetTeamsDistributeParallelFor "target teams distribute parallel for" Loop "OMPTargetTeamsDistributeParallelForDirective",
    TargetTeamsDistributeParallelForSimd "target teams distribute parallel for simd" Loop "OMPTargetTeamsDistributeParallelForSimdDirective",
    Tile "tile" Loop "OMPTileDirective",
    Unroll "unroll" Loop "OMPUnrollDirective",
    Barrier "barrier" Nothing "OMPBarrierDirective",
    Taskwait "taskwait" Nothing "OMPTaskwaitDirective",
    Taskyield "taskyield" Nothing "OMPTaskyieldDirective",
    Flush "flush" Nothing "OMPFlushDirective",
    Depobj "depobj" Nothing "OMPDepobjDirective",
    Scan "scan" Nothing "OMPScanDirective",
    Cancel "cancel" Nothing "OMPCancelDirective",
    CancellationPoint "cancellation point" Nothing "OMPCancellationPointDirective",
    TargetEnterData "target enter data" Nothing "OMPTargetEnterDataDirective",
    TargetExitData "target exit data" Nothing "OMPTargetExitDataDirective",
    TargetUpdate "target update" Nothing "OMPTargetUpdateDirective",
    Interop "interop" Nothing "OMPInteropDirective",
    Error "error" Nothing "OMPErrorDirective",
    ThreadPrivate "threadprivate" Declarations "OMPThreadPrivateDecl",
    Allocate "allocate" Declarations "OMPAllocateDecl",
    Requires "requires" Declarations "OMPRequiresDecl",
    DeclareReduction "declare reduction" Declarations "OMPDeclareReductionDecl",
    DeclareMapper "declare mapper" Declarations "OMPDeclareMapperDecl",
    DeclareSimd "declare simd" Declarations "OMPDeclareSimdDecl",
    DeclareVariant "declare variant" Declarations "OMPDeclareVariantDecl",
    DeclareTarget "declare target" Declarations "OMPDeclareTargetDecl",
    BeginDeclareTarget "begin declare target" Declarations "OMPDeclareTargetDecl",
    EndDeclareTarget "end declare target" Declarations "OMPDeclareTargetDecl",
}

impl DirectiveKind {
    /// The directives that a combined one is made of, outermost first. Any other is its own.
    pub fn leaves(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let leaf = |word| Self::ALL.iter().copied().find(|kind| kind.spelling() == word);
        let words = self.spelling().split(' ');
        let is_combined = words.clone().all(|word| leaf(word).is_some());
        let parts = words.filter_map(leaf).filter(move |_| is_combined);
        parts.chain((!is_combined).then_some(self))
    }

    /// Whether Infer's schema has a node for it.
    pub fn is_in_schema(self) -> bool {
        use DirectiveKind::*;
        let is_later = |leaf| {
            matches!(
                leaf,
                Masked | Loop | Scope | Dispatch | Assume | Tile | Unroll | Interop | Error
            )
        };
        !self.leaves().any(is_later)
    }

    /// Whether this is `leaf`, or is combined from it.
    pub fn includes(self, leaf: Self) -> bool {
        self.leaves().any(|part| part == leaf)
    }
}
