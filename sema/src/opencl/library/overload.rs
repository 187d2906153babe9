//! Overload resolution, for OpenCL C's builtins and for the user's `overloadable` functions.
//!
//! A function's overloads get their types when it is first called, each call's choice is kept for
//! the next with the same argument types, and only a chosen overload is declared.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use rcfe_ast::{
    Attribute, AttributeKind, Call, DeclId, DeclKind, Expr, ExprKind, Function, FunctionType,
    Linkage, Type, ValueCategory, Variable,
};
use rcfe_base::{Span, Symbol};
use smallvec::SmallVec;

use super::ranking::{Argument, Conversion, Rank};
use super::table::{self, Effects};
use crate::Sema;
use crate::decl::OverloadSet;

/// Each candidate is compared with at most this many. One that finds so many unbeaten is not the
/// best, and is only asked at the end whether it makes the call ambiguous.
const MOST_RIVALS: usize = 64;

pub(super) type Arguments = SmallVec<[Argument; 4]>;
pub(super) type Conversions = SmallVec<[Conversion; 4]>;

#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub result: Type,
    pub parameters: &'a [Type],
    pub is_variadic: bool,
    effects: Effects,
    /// The user's declaration; a builtin has none.
    pub decl: Option<DeclId>,
}

impl Candidate<'_> {
    pub(super) fn takes(&self, count: usize) -> bool {
        count == self.parameters.len() || self.is_variadic && count > self.parameters.len()
    }
}

/// The builtins of one name.
#[derive(Clone, Copy, Default)]
pub(super) struct Family<'a> {
    pub overloads: &'a [Candidate<'a>],
    /// Whether the choice can depend on an argument's being a constant.
    values_matter: bool,
    /// Whether a rule of its own types its calls.
    pub is_custom: bool,
}

pub(super) enum Resolution {
    Chosen(usize),
    /// The viable candidates that no other beats.
    Ambiguous(Vec<usize>),
    NoMatch,
}

impl<'a> Sema<'_, 'a> {
    /// The builtins that `name` denotes in this unit's language.
    pub(super) fn family(&mut self, name: Symbol) -> Family<'a> {
        if !self.language.is_opencl() {
            return Family::default();
        }
        let known = self.opencl_library.families.get(&name).copied();
        known.unwrap_or_else(|| self.read_family(name))
    }

    #[inline(never)]
    fn read_family(&mut self, name: Symbol) -> Family<'a> {
        let (session, language) = (self.session, self.language);
        let (mut family, mut overloads) = (Family::default(), Vec::with_capacity(24));
        for signature in table::signatures(session.name(name)) {
            if !signature.requirement().is_met(language) {
                continue;
            }
            family.is_custom |= signature.is_custom;
            signature.for_each_overload(&session.target, |overload| {
                if language.opencl_library && overload.is_candidate_in(language) {
                    let types = overload.parameters.iter().map(|&shape| self.type_of_shape(shape));
                    let parameters = &*session.alloc_slice(types);
                    family.values_matter |= parameters.iter().any(|&ty| self.takes_constants(ty));
                    let result = self.type_of_shape(overload.result);
                    let (is_variadic, effects) = (overload.is_variadic, overload.effects);
                    overloads.push(Candidate {
                        result,
                        parameters,
                        is_variadic,
                        effects,
                        decl: None,
                    });
                }
            });
        }
        family.overloads = session.alloc_slice(overloads);
        self.opencl_library.families.insert(name, family);
        family
    }

    /// Resolves and types a call. `expr` is the call: its arguments are typed but not converted,
    /// and its callee is still the name. The candidates are `declared`, the user's `overloadable`
    /// functions, and in OpenCL C the builtins of that name.
    pub(crate) fn overloaded_call(
        &mut self,
        name: Symbol,
        declared: Option<&OverloadSet<'a>>,
        expr: &mut Expr<'a>,
    ) {
        let span = expr.span;
        let ExprKind::Call(call) = &mut expr.kind else { return };
        let family = self.family(name);
        let ty = if call.arguments.iter().any(|argument| argument.ty.is_error()) {
            None
        } else if family.is_custom && declared.is_none() {
            self.custom_call(name, call, span)
        } else {
            let function = self.choose_function(name, declared, family, call);
            function.map(|function| self.call_function(function, call, span))
        };
        (expr.ty, expr.category) = (ty.unwrap_or(Type::ERROR), ValueCategory::RValue);
        if ty.is_none() {
            expr.kind = ExprKind::Recovery(std::mem::take(&mut call.arguments));
        }
    }

    fn choose_function(
        &mut self,
        name: Symbol,
        set: Option<&OverloadSet<'a>>,
        family: Family<'a>,
        call: &Call<'a>,
    ) -> Option<DeclId> {
        let declared = set.map_or(&[][..], |set| &set.members);
        // A lone function is called as any other is, with C's conversions and complaints.
        match (declared, family.overloads) {
            (&[only], []) => return Some(only),
            ([], [only]) => return Some(self.declare_overload(name, only)),
            _ => {}
        }
        let values_matter = family.values_matter || !declared.is_empty();
        let arguments: Arguments =
            call.arguments.iter().map(|it| self.describe_argument(it, values_matter)).collect();
        if let Some(set) = set.filter(|set| set.has_variants) {
            return self.choose_variant(name, set, family, &arguments, call);
        }
        let key = (name, set.and_then(|set| set.latest), arguments);
        if let Some(&function) = self.opencl_library.choices.get(&key) {
            return Some(function);
        }
        let exact = set.and_then(|set| {
            self.exact_member(set, &key.2).or_else(|| self.member_by_records(set, &key.2))
        });
        let function = exact.or_else(|| self.resolve_call(name, declared, family, &key.2, call))?;
        self.opencl_library.choices.insert(key, function);
        Some(function)
    }

    /// Chooses one of `functions`, which nothing has declared yet, and declares it.
    pub(crate) fn choose_among(
        &mut self,
        name: Symbol,
        functions: &[&FunctionType<'a>],
        call: &Call<'a>,
    ) -> Option<(usize, DeclId)> {
        let candidate = |&&FunctionType { result, parameters, is_variadic, .. }| Candidate {
            result,
            parameters,
            is_variadic,
            effects: Effects::Any,
            decl: None,
        };
        let all: Vec<_> = functions.iter().map(candidate).collect();
        let arguments: Arguments =
            call.arguments.iter().map(|it| self.describe_argument(it, true)).collect();
        match self.resolve(&all, &arguments) {
            Resolution::Chosen(index) => {
                return Some((index, self.declare_overload(name, &all[index])));
            }
            Resolution::Ambiguous(tied) => {
                let tied: Vec<_> = tied.into_iter().map(|index| all[index]).collect();
                self.report_ambiguous_call(name, &tied, &all, &arguments, call);
            }
            Resolution::NoMatch => self.report_unmatched_call(name, &all, &arguments, call),
        }
        None
    }

    /// The user's function whose parameters have the arguments' own types, found without a search.
    fn exact_member(&self, set: &OverloadSet<'a>, arguments: &[Argument]) -> Option<DeclId> {
        let types: SmallVec<[Type; 8]> = arguments.iter().map(|argument| argument.ty).collect();
        let likely: BTreeSet<usize> = set.likely_positions(&types).collect();
        let candidates: Vec<_> =
            likely.iter().filter_map(|&it| self.user_candidate(set.members[it])).collect();
        candidates[self.exact_candidate(&candidates, arguments)?].decl
    }

    /// The best of the user's functions, if the records among the arguments narrow the search.
    fn member_by_records(&self, set: &OverloadSet<'a>, arguments: &[Argument]) -> Option<DeclId> {
        let types: SmallVec<[Type; 8]> = arguments.iter().map(|argument| argument.ty).collect();
        let members = self.members_for_records(set, &types)?;
        let candidates: Vec<_> =
            members.into_iter().filter_map(|it| self.user_candidate(it)).collect();
        let Resolution::Chosen(index) = self.resolve(&candidates, arguments) else { return None };
        // One that draws a complaint has rivals among the other members.
        let is_sound = |at| {
            self.conversion_at(&candidates[index], arguments, at)
                .is_some_and(|it| it.rank != Rank::IncompatiblePointer)
        };
        candidates[index].decl.filter(|_| (0..arguments.len()).all(is_sound))
    }

    /// Chooses where `enable_if` or `pass_object_size` take part, and so the arguments' values.
    fn choose_variant(
        &mut self,
        name: Symbol,
        set: &OverloadSet<'a>,
        family: Family<'a>,
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> Option<DeclId> {
        let members = set.members.iter().zip(&set.variants);
        let members =
            members.filter_map(|(&decl, variant)| Some((self.user_candidate(decl)?, variant)));
        let (enabled, disabled): (Vec<_>, Vec<_>) = members.partition(|(it, _)| {
            it.decl.is_some_and(|decl| self.is_enabled_for(decl, call.arguments))
        });
        let candidates =
            |list: &[(Candidate<'a>, _)]| list.iter().map(|it| it.0).collect::<Vec<_>>();
        let wins = |&index: &usize, tied: &[usize]| {
            tied.iter()
                .all(|&other| other == index || enabled[index].1.is_preferred_to(enabled[other].1))
        };
        match self.resolve(&candidates(&enabled), arguments) {
            Resolution::Ambiguous(tied)
                if let Some(&index) = tied.iter().find(|index| wins(index, &tied)) =>
            {
                return enabled[index].0.decl;
            }
            // The call of a disabled function reports the condition's own message.
            Resolution::NoMatch
                if matches!(self.resolve(family.overloads, arguments), Resolution::NoMatch) =>
            {
                match self.resolve(&candidates(&disabled), arguments) {
                    Resolution::Chosen(index) => return disabled[index].0.decl,
                    Resolution::Ambiguous(tied) => return disabled[tied[0]].0.decl,
                    Resolution::NoMatch => {
                        return self.resolve_call(name, &set.members, family, arguments, call);
                    }
                }
            }
            _ => {}
        }
        let enabled: Vec<_> = enabled.iter().filter_map(|it| it.0.decl).collect();
        self.resolve_call(name, &enabled, family, arguments, call)
    }

    /// The candidate that converts nothing, unless a variadic one or a variant ties with it.
    fn exact_candidate(
        &self,
        candidates: &[Candidate<'a>],
        arguments: &[Argument],
    ) -> Option<usize> {
        let is_exact = |candidate: &Candidate<'a>| {
            let bare = |&it| self.types.canonical(it).without_local_qualifiers();
            candidate.parameters.len() == arguments.len()
                && candidate.parameters.iter().map(bare).eq(arguments.iter().map(|it| it.ty))
        };
        let index = candidates.iter().position(is_exact)?;
        let ties = |(at, it): (usize, &Candidate<'a>)| {
            (it.is_variadic || it.decl.is_some() && at != index) && is_exact(it)
        };
        (!candidates.iter().enumerate().any(ties)).then_some(index)
    }

    fn resolve_call(
        &mut self,
        name: Symbol,
        declared: &[DeclId],
        family: Family<'a>,
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> Option<DeclId> {
        let mut all: Vec<_> = declared.iter().filter_map(|&it| self.user_candidate(it)).collect();
        // The user's functions hide the builtins, unless none of them suits the call.
        if let Resolution::Chosen(index) = self.resolve(&all, arguments) {
            return all[index].decl;
        }
        let candidates = if all.is_empty() {
            family.overloads
        } else {
            all.extend(family.overloads);
            &all
        };
        match self.resolve(candidates, arguments) {
            Resolution::Chosen(index) => {
                let chosen = &candidates[index];
                return Some(chosen.decl.unwrap_or_else(|| self.declare_overload(name, chosen)));
            }
            // The overload that was meant may be the one whose declaration had an error.
            _ if declared.iter().any(|&decl| self.decls[decl].is_invalid) => {}
            Resolution::Ambiguous(tied) => {
                let tied: Vec<_> = tied.into_iter().map(|index| candidates[index]).collect();
                self.report_ambiguous_call(name, &tied, candidates, arguments, call);
            }
            Resolution::NoMatch => self.report_unmatched_call(name, candidates, arguments, call),
        }
        None
    }

    fn user_candidate(&self, decl: DeclId) -> Option<Candidate<'a>> {
        let function = self.types.as_function(self.decls[decl].ty)?;
        let is_sound = !function.parameters.iter().any(|parameter| parameter.is_error());
        is_sound.then_some(Candidate {
            result: function.result,
            parameters: function.parameters,
            is_variadic: function.is_variadic || !function.has_prototype,
            effects: Effects::Any,
            decl: Some(decl),
        })
    }

    /// The conversion of the argument at `index` for a candidate that takes that many.
    pub(super) fn conversion_at(
        &self,
        candidate: &Candidate<'a>,
        arguments: &[Argument],
        index: usize,
    ) -> Option<Conversion> {
        match candidate.parameters.get(index) {
            Some(&parameter) => self.conversion(arguments[index], parameter),
            None => Some(Conversion::ELLIPSIS),
        }
    }

    /// The best candidate converts no argument worse than another does, and some argument better.
    pub(super) fn resolve(
        &self,
        candidates: &[Candidate<'a>],
        arguments: &[Argument],
    ) -> Resolution {
        if let Some(index) = self.exact_candidate(candidates, arguments) {
            return Resolution::Chosen(index);
        }
        // One that would draw a complaint loses to any that would not.
        let is_faulty =
            |list: &Conversions| list.iter().any(|it| it.rank == Rank::IncompatiblePointer);
        let beats = |first: &Conversions, second: &Conversions| {
            let mut orders =
                first.iter().zip(second).map(|(&a, &b)| self.compare_conversions(a, b));
            match (is_faulty(first), is_faulty(second)) {
                (false, true) => true,
                (true, false) => false,
                _ => orders.clone().any(Ordering::is_lt) && orders.all(Ordering::is_le),
            }
        };
        let is_outdone = |index: usize, conversions: &Conversions, by: &[(usize, Conversions)]| {
            by.iter().any(|(other, theirs)| {
                beats(theirs, conversions)
                    || self.is_same_overload(&candidates[*other], &candidates[index])
            })
        };
        let mut unbeaten: SmallVec<[(usize, Conversions); 8]> = SmallVec::new();
        let mut waiting = Vec::new();
        for (index, candidate) in candidates.iter().enumerate() {
            if !candidate.takes(arguments.len()) {
                continue;
            }
            let each = (0..arguments.len()).map(|at| self.conversion_at(candidate, arguments, at));
            let Some(conversions) = each.collect::<Option<Conversions>>() else { continue };
            if !is_outdone(index, &conversions, &unbeaten) {
                unbeaten.retain(|(_, theirs)| !beats(&conversions, theirs));
                match unbeaten.len() < MOST_RIVALS {
                    true => unbeaten.push((index, conversions)),
                    false => waiting.push((index, conversions)),
                }
            }
        }
        waiting.retain(|(index, conversions)| !is_outdone(*index, conversions, &unbeaten));
        unbeaten.extend(waiting);
        match *unbeaten {
            [] => Resolution::NoMatch,
            [(index, _)] => Resolution::Chosen(index),
            _ => Resolution::Ambiguous(unbeaten.iter().map(|(index, _)| *index).collect()),
        }
    }

    /// The user may declare a builtin again, and two rows may meet where `size_t` is `uint`.
    fn is_same_overload(&self, first: &Candidate<'a>, second: &Candidate<'a>) -> bool {
        let mut pairs = first.parameters.iter().zip(second.parameters);
        (first.decl.is_none() || second.decl.is_none())
            && (first.parameters.len(), first.is_variadic)
                == (second.parameters.len(), second.is_variadic)
            && pairs.all(|(&first, &second)| self.types.same_unqualified(first, second))
    }

    fn declare_overload(&mut self, name: Symbol, overload: &Candidate<'a>) -> DeclId {
        let prototype =
            FunctionType::prototype(overload.result, overload.parameters, overload.is_variadic);
        let kinds = [
            // `printf` is the only variadic function, and is not overloaded.
            Some(match overload.is_variadic {
                true => AttributeKind::Format { type_: "printf", format_idx: 1, first_arg: 2 },
                false => AttributeKind::Overloadable,
            }),
            match overload.effects {
                Effects::Any => None,
                Effects::Pure => Some(AttributeKind::Pure),
                Effects::Const => Some(AttributeKind::Const),
            },
        ];
        self.declare_library_function(name, prototype, kinds.into_iter().flatten())
    }

    /// The one declaration of a builtin with this type. Its name stays unbound, so that the next
    /// call chooses afresh.
    pub(super) fn declare_library_function(
        &mut self,
        name: Symbol,
        prototype: FunctionType<'a>,
        attributes: impl Iterator<Item = AttributeKind<'a>>,
    ) -> DeclId {
        let session = self.session;
        let ty = self.types.function(prototype, &session.allocator);
        if let Some(&decl) = self.opencl_library.functions.get(&(name, ty)) {
            return decl;
        }
        let parameter = DeclKind::Parameter(Variable::default());
        let parameters =
            prototype.parameters.iter().map(|&ty| self.add_implicit(parameter, None, ty));
        let mut function = Function::default();
        (function.linkage, function.parameters) =
            (Linkage::External, session.alloc_slice(parameters));
        let decl = self.add_implicit(DeclKind::Function(function), Some(name), ty);
        let attributes: SmallVec<[_; 2]> =
            attributes.map(|it| Attribute::new(it, Span::NONE)).collect();
        self.decls[decl].attributes = session.alloc_slice(attributes);
        self.top_level.push(decl);
        self.opencl_library.functions.insert((name, ty), decl);
        decl
    }
}
