//! Warnings about valid code, made in one walk of each file-scope declaration once it is typed.
//!
//! The walk only matches patterns. What costs more (folding, value ranges, the flow graph) is done
//! once a pattern has matched and its warning is known to be on.

use std::cell::OnceCell;

use rcfe_analysis::Cfgs;
use rcfe_ast::visit::Node;
use rcfe_ast::{BinaryOperator, DeclId, DeclKind, EnumId, Expr, ExprKind};
use rcfe_base::{Diagnostic, Location, Message};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::c::gates::Gates;
use crate::c::switch::Values;
use crate::c::unused::Uses;
use crate::c::{conversion, format};
use crate::{Unit, flow, walk};

/// What lasts from one declaration to the next.
#[derive(Default)]
pub(crate) struct State<'a> {
    /// The number of types when the last declaration had been checked.
    pub(crate) earlier_types: usize,
    /// The number of declarations before the current one at file scope.
    pub(crate) earlier_decls: usize,
    /// By declaration, counted from there.
    pub(crate) uses: Vec<Uses>,
    /// The variables, typedefs and labels that the current body declares.
    pub(crate) locals: Vec<DeclId>,
    /// The operands that the walk has yet to enter, the next one last.
    pub(crate) waiting: Vec<walk::Operand<'a>>,
    pub(crate) gates: Gates,
    pub(crate) format_wrappers: format::Wrappers,
    pub(crate) cfgs: Cfgs<'a>,
    pub(crate) conversions: conversion::State<'a>,
    /// The variables that the open full expressions change.
    pub(crate) changed: Vec<DeclId>,
    /// By enumerator, for the enumerations among the first `searched_types` types that are finished.
    pub(crate) enumerations: FxHashMap<DeclId, EnumId>,
    pub(crate) searched_types: usize,
    pub(crate) unfinished_enumerations: Vec<EnumId>,
    pub(crate) switched: FxHashMap<EnumId, Values>,
    /// The functions that are declared inside a body.
    pub(crate) local_functions: FxHashSet<DeclId>,
    /// What has been named under `sizeof`, or in its own definition.
    pub(crate) perhaps_unneeded: Vec<DeclId>,
}

impl<'a> State<'a> {
    /// Checks what one file-scope declaration has declared.
    pub(crate) fn check(&mut self, unit: Unit<'_, 'a>, declared: &[DeclId], has_errors: bool) {
        self.gates.update(unit);
        for &id in declared {
            if !has_errors {
                unit.check_definition(id, true);
            }
            if self.gates.prototypes {
                self.check_export(unit, id);
            }
            let root = match unit.decls[id].kind {
                DeclKind::Function(function) => function.body.map(Node::from),
                DeclKind::Variable(variable) => variable.initializer.map(Node::from),
                _ => None,
            };
            if let Some(root) = root
                && !unit.sources.is_in_system_header(unit.decls[id].location)
            {
                self.uses.resize(unit.decls.count() - self.earlier_decls, Uses::default());
                let mut checker = Checker {
                    unit,
                    state: self,
                    declared: id,
                    sightings: flow::Sightings::default(),
                    returning: id,
                    has_errors,
                    is_shared_inline: unit.is_shared_inline(id),
                    is_unevaluated: false,
                    is_in_loop_head: false,
                    excused_address: None,
                    first_changes: OnceCell::new(),
                    if_reachable: Vec::new(),
                };
                checker.check(id, root);
            }
            self.earlier_types = unit.types.all().size_hint().0;
        }
        self.earlier_decls = unit.decls.count();
        self.uses.clear();
    }
}

/// Checks one body or initializer. Each rule adds its methods from its own file.
pub(crate) struct Checker<'c, 'a> {
    pub(crate) unit: Unit<'c, 'a>,
    pub(crate) state: &'c mut State<'a>,
    /// The function or variable at file scope.
    pub(crate) declared: DeclId,
    pub(crate) sightings: flow::Sightings,
    /// The function or block that a `return` leaves.
    pub(crate) returning: DeclId,
    pub(crate) has_errors: bool,
    pub(crate) is_shared_inline: bool,
    /// Whether the walk is under `sizeof` or its like.
    pub(crate) is_unevaluated: bool,
    /// Whether it is in the first or third part of a `for`, where commas are at home.
    pub(crate) is_in_loop_head: bool,
    /// A packed member whose address is about to be converted to something that doesn't mind.
    pub(crate) excused_address: Option<&'a Expr<'a>>,
    /// Found only if a `nonnull` parameter is tested.
    pub(crate) first_changes: OnceCell<FxHashMap<DeclId, Location>>,
    /// Warnings about what an expression does when it runs, which hold only if it can.
    pub(crate) if_reachable: Vec<(&'a Expr<'a>, Diagnostic)>,
}

impl<'a> Checker<'_, 'a> {
    fn check(&mut self, decl: DeclId, root: Node<'a>) {
        self.state.locals.clear();
        self.check_variable(decl);
        self.walk(root);
        self.finish_conversions(decl);
        // What an error removed from the tree may have been a use or a `return`.
        if !self.has_errors {
            self.check_unused_locals(decl);
            self.check_paths(decl);
        }
    }

    /// As [`Unit::warn_at`], but silent if `expr` is never evaluated.
    pub(crate) fn warn_if_reachable(
        &mut self,
        expr: &'a Expr<'a>,
        message: &'static Message,
        at: Location,
        make: impl FnOnce(&'static Message) -> Diagnostic,
    ) {
        if self.unit.is_enabled(message, at) {
            self.if_reachable.push((expr, make(message).placed_at(at)));
        }
    }
}

/// The parts that a binary operator and a compound assignment share.
#[derive(Clone, Copy)]
pub(crate) struct Operation<'a> {
    pub(crate) operator: BinaryOperator,
    pub(crate) at: Location,
    pub(crate) left: &'a Expr<'a>,
    pub(crate) right: &'a Expr<'a>,
}

impl<'a> Operation<'a> {
    pub(crate) fn binary(expr: &'a Expr<'a>) -> Option<Self> {
        let ExprKind::Binary { operator, at, left, right } = &expr.kind else { return None };
        Some(Self { operator: *operator, at: *at, left, right })
    }

    pub(crate) fn compound(expr: &'a Expr<'a>) -> Option<Self> {
        let ExprKind::CompoundAssign(it) = &expr.kind else { return None };
        Some(Self { operator: it.operator, at: it.at, left: it.left, right: it.right })
    }
}

/// The expression as written, parentheses included, without the conversions around it.
pub(crate) fn as_written<'a>(mut expr: &'a Expr<'a>) -> &'a Expr<'a> {
    while let ExprKind::ImplicitCast { operand, .. } | ExprKind::WithCleanups(operand) = &expr.kind
    {
        expr = operand;
    }
    expr
}
