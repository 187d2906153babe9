//! Which clauses a directive takes, how often, and which it needs.

use rcfe_ast::ExprKind;
use rcfe_ast::openmp::{Clause, ClauseKind, Directive, DirectiveKind, Modifier};
use rcfe_base::{Span, messages};

use crate::Sema;

messages! {
    NOT_TAKEN: Error "`#pragma omp {}` takes no `{}` clause";
    REPEATED: Error "this directive can have only one `{}` clause";
    EXCLUDES: Error "`{}` can't be combined with `{}`";
    NEEDED: Error "`#pragma omp {}` needs {} clause";
    FOREIGN_CONDITION: Error "`{}` is no part of `#pragma omp {}` that can have a condition";
    MAP_TYPE: Error "`#pragma omp {}` can't map with `{}`";
    NO_MAP_TYPE: Error "`#pragma omp {}` must say how to map, as in `map({}: ...)`";
    TOO_MANY_LANES: Error "`simdlen` can't exceed `safelen`";
    TOO_FEW_ORDERED: Error "`ordered` must cover at least the loops that `collapse` does";
    USER_ERROR: Error "{}";
    USER_WARNING: Warning("#pragma-messages") "{}";
}

fn clauses_of(leaf: DirectiveKind) -> &'static [ClauseKind] {
    use {ClauseKind::*, DirectiveKind as D};
    match leaf {
        D::Parallel => &[
            If,
            NumThreads,
            Default,
            Private,
            FirstPrivate,
            Shared,
            CopyIn,
            Reduction,
            ProcBind,
            Allocate,
        ],
        D::For => &[
            Private,
            FirstPrivate,
            LastPrivate,
            Linear,
            Reduction,
            Schedule,
            Collapse,
            Ordered,
            Nowait,
            Allocate,
            Order,
        ],
        D::Simd => &[
            If,
            Safelen,
            Simdlen,
            Linear,
            Aligned,
            Nontemporal,
            Private,
            LastPrivate,
            Reduction,
            Collapse,
            Order,
            Allocate,
        ],
        D::Loop => &[Bind, Collapse, Order, Private, LastPrivate, Reduction],
        D::Sections => &[Private, FirstPrivate, LastPrivate, Reduction, Allocate, Nowait],
        D::Single => &[Private, FirstPrivate, CopyPrivate, Allocate, Nowait],
        D::Scope => &[Private, Reduction, Nowait],
        D::Masked => &[Filter],
        D::Critical => &[Hint],
        D::Atomic => &[
            Read, Write, Update, Capture, Compare, Fail, Weak, SeqCst, AcqRel, Acquire, Release,
            Relaxed, Hint,
        ],
        D::Ordered => &[Threads, Simd, Depend],
        D::Task => &[
            If,
            Final,
            Untied,
            Default,
            Mergeable,
            Private,
            FirstPrivate,
            Shared,
            InReduction,
            Depend,
            Priority,
            Allocate,
            Affinity,
            Detach,
        ],
        D::TaskLoop => &[
            If,
            Shared,
            Private,
            FirstPrivate,
            LastPrivate,
            Reduction,
            InReduction,
            Default,
            Grainsize,
            NumTasks,
            Collapse,
            Final,
            Priority,
            Untied,
            Mergeable,
            Nogroup,
            Allocate,
        ],
        D::Taskgroup => &[TaskReduction, Allocate],
        D::Taskwait => &[Depend, Nowait],
        D::Teams => &[
            If,
            NumTeams,
            ThreadLimit,
            Default,
            Private,
            FirstPrivate,
            Shared,
            Reduction,
            Allocate,
        ],
        D::Distribute => {
            &[Private, FirstPrivate, LastPrivate, Collapse, DistSchedule, Allocate, Order]
        }
        D::Target => &[
            If,
            Device,
            ThreadLimit,
            Private,
            FirstPrivate,
            InReduction,
            Map,
            IsDevicePtr,
            HasDeviceAddr,
            DefaultMap,
            Nowait,
            Depend,
            Allocate,
            UsesAllocators,
        ],
        D::TargetData => &[If, Device, Map, UseDevicePtr, UseDeviceAddr],
        D::TargetEnterData | D::TargetExitData => &[If, Device, Map, Depend, Nowait],
        D::TargetUpdate => &[If, Device, To, From, Depend, Nowait],
        D::Flush => &[AcqRel, Acquire, Release, SeqCst],
        D::Depobj => &[Depend, Destroy, Update],
        D::Scan => &[Inclusive, Exclusive],
        D::Cancel => &[If],
        D::Tile => &[Sizes],
        D::Unroll => &[Full, Partial],
        D::Interop => &[Init, Use, Destroy, Device, Depend, Nowait],
        D::Dispatch => &[Device, Depend, Nowait, Novariants, Nocontext, IsDevicePtr, HasDeviceAddr],
        D::Error => &[At, Severity, Message],
        D::Allocate => &[Allocator, Align],
        D::Requires => &[
            UnifiedAddress,
            UnifiedSharedMemory,
            ReverseOffload,
            DynamicAllocators,
            AtomicDefaultMemOrder,
        ],
        D::DeclareReduction => &[Initializer],
        D::DeclareMapper => &[Map],
        D::DeclareSimd => &[Simdlen, Linear, Aligned, Uniform, InBranch, NotInBranch],
        D::DeclareVariant => &[Match],
        D::DeclareTarget => &[To, Enter, Link, DeviceType, Indirect],
        D::BeginDeclareTarget => &[DeviceType, Indirect],
        _ => &[],
    }
}

/// The clauses of which a directive must have one.
fn needed_by(kind: DirectiveKind) -> &'static [ClauseKind] {
    use {ClauseKind::*, DirectiveKind as D};
    match kind {
        D::TargetData => &[Map, UseDevicePtr, UseDeviceAddr],
        D::TargetEnterData | D::TargetExitData => &[Map],
        D::TargetUpdate => &[To, From],
        D::Interop => &[Init, Use, Destroy],
        D::Depobj | D::Scan | D::Tile | D::Requires | D::DeclareMapper | D::DeclareVariant => {
            clauses_of(kind)
        }
        _ => &[],
    }
}

/// Of each of these groups, a directive has one clause at most.
const ALTERNATIVES: &[&[ClauseKind]] = {
    use ClauseKind::*;
    &[
        &[Read, Write, Update],
        &[Read, Write, Capture],
        &[Read, Write, Compare],
        &[SeqCst, AcqRel, Acquire, Release, Relaxed],
        &[Grainsize, NumTasks],
        &[Nogroup, Reduction],
        &[CopyPrivate, Nowait],
        &[Detach, Mergeable],
        &[Inclusive, Exclusive],
        &[Full, Partial],
        &[InBranch, NotInBranch],
        &[Threads, Depend],
        &[Order, Ordered],
    ]
};

fn may_repeat(clause: &Clause<'_>) -> bool {
    use ClauseKind::*;
    !clause.items.is_empty() && clause.kind != Sizes
        || matches!(clause.kind, DefaultMap | Use | Destroy)
}

impl<'a> Sema<'_, 'a> {
    /// Whether the directive takes all its clauses.
    pub(super) fn check_placement(&self, directive: &Directive<'a>, span: Span) -> bool {
        let (kind, errors) = (directive.kind, self.session.error_count());
        // One clause of each kind and identifier, so that a long list takes no quadratic time.
        let mut seen: Vec<&Clause<'a>> = Vec::new();
        for clause in directive.clauses {
            let name = clause.kind.spelling();
            // The end of a parallel region is a barrier that can't be lifted.
            let is_barred = clause.kind == ClauseKind::Nowait
                && kind.includes(DirectiveKind::Parallel)
                && !kind.includes(DirectiveKind::Target);
            let excludes = |other: &&&Clause<'a>| {
                let has_both =
                    |group: &&[_]| group.contains(&other.kind) && group.contains(&clause.kind);
                other.kind != clause.kind && ALTERNATIVES.iter().any(has_both)
            };
            let is_same = |other: &&&Clause<'a>| {
                other.kind == clause.kind
                    && (clause.kind != ClauseKind::If || other.identifier == clause.identifier)
            };
            if is_barred || !kind.leaves().any(|leaf| clauses_of(leaf).contains(&clause.kind)) {
                self.report(NOT_TAKEN.with(clause.span, &[&kind.spelling(), &name]));
            } else if let Some(other) = seen.iter().find(excludes) {
                let diagnostic = EXCLUDES.with(clause.span, &[&name, &other.kind.spelling()]);
                self.report(diagnostic.also(other.span, "the other clause"));
            } else if let Some(first) = seen.iter().find(is_same) {
                if !may_repeat(clause) {
                    self.report(REPEATED.with(clause.span, &[&name]).also(first.span, "the first"));
                }
                self.check_modifiers(kind, clause);
            } else if self.check_modifiers(kind, clause) {
                seen.push(clause);
            }
        }
        let needed = needed_by(kind);
        if !needed.is_empty() && !needed.iter().any(|&it| directive.clause(it).is_some()) {
            let names: Vec<_> = needed.iter().map(|it| format!("`{}`", it.spelling())).collect();
            self.report(
                NEEDED.with(span, &[&kind.spelling(), &format!("a {}", names.join(" or "))]),
            );
        }
        for (lesser, greater, message) in [
            (ClauseKind::Simdlen, ClauseKind::Safelen, &TOO_MANY_LANES),
            (ClauseKind::Collapse, ClauseKind::Ordered, &TOO_FEW_ORDERED),
        ] {
            let counts =
                self.clause_count(directive, lesser).zip(self.clause_count(directive, greater));
            if counts.is_some_and(|(lesser, greater)| lesser > greater) {
                self.report(message.at(span));
            }
        }
        if kind == DirectiveKind::Error {
            self.error_directive(directive, span);
        }
        self.session.error_count() == errors
    }

    /// The constant in a clause such as `collapse(2)`.
    pub(super) fn clause_count(&self, directive: &Directive<'a>, kind: ClauseKind) -> Option<i128> {
        self.fold_integer(directive.clause(kind)?.value?).filter(|&count| count > 0)
    }

    /// Whether the directive can do what the clause's words say.
    fn check_modifiers(&self, kind: DirectiveKind, clause: &Clause<'a>) -> bool {
        use Modifier::{Alloc, Delete, From, Release, To, ToFrom};
        let diagnostic = match (clause.kind, clause.identifier) {
            (ClauseKind::If, Some(named))
                if !kind.leaves().any(|leaf| leaf.spelling() == named) =>
            {
                FOREIGN_CONDITION.with(clause.span, &[&named, &kind.spelling()])
            }
            (ClauseKind::Map, _) => {
                let allowed: &[_] = match kind {
                    DirectiveKind::TargetEnterData => &[To, Alloc],
                    DirectiveKind::TargetExitData => &[From, Release, Delete],
                    _ => &[ToFrom, To, From, Alloc],
                };
                let types = [To, From, ToFrom, Alloc, Release, Delete];
                match clause.modifiers.iter().find(|word| types.contains(word)) {
                    Some(word) if !allowed.contains(word) => {
                        MAP_TYPE.with(clause.span, &[&kind.spelling(), &word.spelling()])
                    }
                    None if allowed[0] != ToFrom => {
                        NO_MAP_TYPE.with(clause.span, &[&kind.spelling(), &allowed[0].spelling()])
                    }
                    _ => return true,
                }
            }
            _ => return true,
        };
        self.report(diagnostic);
        false
    }

    fn error_directive(&self, directive: &Directive<'a>, span: Span) {
        let says =
            |kind, word| directive.clause(kind).is_some_and(|it| it.modifiers.contains(&word));
        if says(ClauseKind::At, Modifier::Execution) {
            return;
        }
        let text = directive.clause(ClauseKind::Message).and_then(|message| message.value);
        let text = match text.map(|text| &text.without_implicit().kind) {
            Some(ExprKind::StringLiteral(text)) => String::from_utf8_lossy(text.bytes),
            _ => "`#pragma omp error` was reached".into(),
        };
        let message =
            if says(ClauseKind::Severity, Modifier::Warning) { &USER_WARNING } else { &USER_ERROR };
        self.report(message.with(span, &[&text]));
    }
}
