//! Which constructs may stand directly inside which (OpenMP 5.1, 2.22).

use rcfe_ast::openmp::{ClauseKind, DirectiveKind, Modifier};
use rcfe_base::messages;

use super::Region;
use crate::Sema;

messages! {
    BADLY_NESTED: Error "`#pragma omp {}` can't stand directly inside `#pragma omp {}`";
    OUT_OF_PLACE: Error "`#pragma omp {}` must stand directly inside {}";
    SAME_CRITICAL: Error "this waits for the critical section `{}`, which it is already in";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn check_nesting(&self, inner: &Region<'a>, cancelled: Option<DirectiveKind>) {
        use DirectiveKind::*;
        let (regions, name) = (&self.openmp.regions, inner.kind.spelling());
        let first = inner.kind.leaves().next().unwrap_or(inner.kind);
        if let Some(section) = inner.name
            && let Some(outer) = regions.iter().find(|outer| outer.name == inner.name)
        {
            return self.report(
                SAME_CRITICAL.with(inner.span, &[&section]).also(outer.span, "entered here"),
            );
        }
        let outer = regions.iter().rfind(|outer| !matches!(outer.kind, Tile | Unroll | Assume));
        let last = outer.and_then(|outer| outer.kind.leaves().next_back());
        let is_inside = |kinds: &[DirectiveKind]| last.is_some_and(|last| kinds.contains(&last));
        let scans = |outer: &Region<'a>| {
            outer.clauses.iter().any(|it| it.modifiers.contains(&Modifier::Inscan))
        };
        let needed = match (first, cancelled) {
            (Section, _) if !is_inside(&[Sections]) => Some("`sections`"),
            (Scan, _) if !outer.is_some_and(scans) => Some("a loop with `reduction(inscan, ...)`"),
            (_, Some(Parallel)) if !is_inside(&[Parallel]) => Some("`parallel`"),
            (_, Some(For)) if !is_inside(&[For]) => Some("`for`"),
            (_, Some(Sections)) if !is_inside(&[Sections, Section]) => Some("`sections`"),
            (_, Some(Taskgroup)) if !is_inside(&[Task, TaskLoop]) => Some("`task` or `taskloop`"),
            (Distribute, _) if last.is_some_and(|last| last != Teams) => Some("`teams`"),
            (Teams, _) if last.is_some_and(|last| last != Target) => {
                Some("`target`, or no construct")
            }
            (Ordered, _)
                if !inner.has(ClauseKind::Simd)
                    && outer.is_some_and(|it| !it.has(ClauseKind::Ordered)) =>
            {
                Some("a loop with an `ordered` clause")
            }
            _ => None,
        };
        if let Some(needed) = needed {
            return self.report(OUT_OF_PLACE.with(inner.span, &[&name, &needed]));
        }
        let Some(outer) = outer else { return };
        let is_shared_out = is_inside(&[For, Sections, Section, Single, Task, TaskLoop]);
        let is_forbidden = match first {
            Tile | Unroll | Assume | Error => false,
            _ if is_inside(&[Atomic]) => true,
            Ordered if is_inside(&[Simd]) => !inner.has(ClauseKind::Simd),
            _ if is_inside(&[Simd]) => !matches!(first, Simd | Atomic | Scan | Loop),
            _ if is_inside(&[Teams]) => !matches!(first, Distribute | Parallel | Loop | Atomic),
            For | Sections | Single | Barrier => {
                is_shared_out || is_inside(&[Critical, Ordered, Master, Masked])
            }
            Master | Masked => is_shared_out,
            _ => false,
        };
        if is_forbidden {
            let diagnostic = BADLY_NESTED.with(inner.span, &[&name, &outer.kind.spelling()]);
            self.report(diagnostic.also(outer.span, "the construct around it"));
        }
    }
}
