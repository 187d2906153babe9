//! Which declaration each written name led to, kept only for the source index.

use rcfe_ast::{DeclId, Type};
use rcfe_base::{Location, Symbol};

use crate::Sema;

#[derive(Debug, Default)]
pub struct NameLog<'a> {
    /// The uses of ordinary identifiers, tags and labels.
    pub uses: Vec<(Location, DeclId)>,
    pub selections: Vec<Selection>,
    /// Each parameter list, by the place of its declarator's name. Where a declarator has several,
    /// the one nearest to the name comes last.
    pub prototypes: Vec<(Location, &'a [DeclId])>,
}

/// A name that selects from an object: after `.` or `->`, in a designator, or in `offsetof`. The
/// object may well have no such member.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    pub location: Location,
    pub name: Symbol,
    pub object: Type,
}

impl<'a> Sema<'_, 'a> {
    #[inline]
    pub(crate) fn log_use(&mut self, at: Location, decl: DeclId) {
        if let Some(log) = &mut self.log {
            push(&mut log.uses, (at, decl));
        }
    }

    #[inline]
    pub(crate) fn log_selection(&mut self, location: Location, name: Symbol, object: Type) {
        if let Some(log) = &mut self.log {
            push(&mut log.selections, Selection { location, name, object });
        }
    }

    #[inline]
    pub(crate) fn log_prototype(&mut self, owner: Location, parameters: &'a [DeclId]) {
        if let Some(log) = &mut self.log {
            push(&mut log.prototypes, (owner, parameters));
        }
    }
}

/// Out of line, so that a unit without a log pays one test.
#[cold]
#[inline(never)]
fn push<T>(list: &mut Vec<T>, item: T) {
    list.push(item);
}
