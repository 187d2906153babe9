//! The messages for a call that no overload suits, or that several suit equally.

use rcfe_ast::{AddressSpace, BuiltinType, Call, Expr, ExprKind, Type, TypeKind};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::{Diagnostic, Location, Symbol, messages};

use super::overload::{Candidate, Resolution};
use super::ranking::{Argument, Rank};
use super::table;
use crate::Sema;

messages! {
    ARGUMENT_COUNT: Error "`{}` takes {}, but this call has {}";
    NO_MATCH: Error "no form of `{}` takes `({})`: argument {} does not fit";
    AMBIGUOUS: Error "this call of `{}` is ambiguous: {} forms suit `({})` equally well";
}

/// How many signatures a message lists.
const SHOWN: usize = 4;

/// "1 argument", "2 or 4 arguments".
pub(super) fn argument_counts(counts: &[usize]) -> String {
    let list: Vec<_> = counts.iter().map(usize::to_string).collect();
    format!("{} argument{}", list.join(" or "), if counts == [1] { "" } else { "s" })
}

impl<'a> Sema<'_, 'a> {
    #[cold]
    pub(super) fn report_unmatched_call(
        &mut self,
        name: Symbol,
        candidates: &[Candidate<'a>],
        arguments: &[Argument],
        call: &Call<'a>,
    ) {
        let unavailable = self.unavailable_match(name, arguments);
        let name = self.session.name(name);
        let mut nearest: Vec<_> =
            candidates.iter().filter(|it| it.takes(arguments.len())).collect();
        nearest.sort_by_cached_key(|candidate| self.distance(candidate, arguments));
        let fault = nearest.first().and_then(|&best| {
            let index = (0..arguments.len())
                .find(|&at| self.conversion_at(best, arguments, at).is_none())?;
            Some((index, best.parameters[index]))
        });
        let mut diagnostic = if let Some((index, wanted)) = fault {
            let (argument, list) = (&call.arguments[index], self.spell_arguments(call, arguments));
            let given = self.spell_argument(argument, arguments[index]);
            let label =
                format!("`{given}`, where the nearest form has `{}`", self.spell_briefly(wanted));
            let diagnostic = NO_MATCH.with(call.callee.span, &[&name, &list, &(index + 1)]);
            self.advise_conversion(
                diagnostic.also(argument.span, label),
                argument,
                arguments[index].ty,
                wanted,
            )
        } else {
            nearest = candidates.iter().collect();
            let mut counts: Vec<_> = candidates.iter().map(|it| it.parameters.len()).collect();
            counts.sort_unstable();
            counts.dedup();
            ARGUMENT_COUNT
                .with(call.callee.span, &[&name, &argument_counts(&counts), &arguments.len()])
        };
        if let Some(help) = unavailable {
            diagnostic.edits.clear();
            diagnostic = diagnostic.help(help);
        }
        self.report(self.list_candidates(diagnostic, "the nearest forms are", name, &nearest));
    }

    #[cold]
    pub(super) fn report_ambiguous_call(
        &mut self,
        name: Symbol,
        tied: &[Candidate<'a>],
        candidates: &[Candidate<'a>],
        arguments: &[Argument],
        call: &Call<'a>,
    ) {
        let unavailable = self.unavailable_match(name, arguments);
        let name = self.session.name(name);
        let mut nearest: Vec<_> = tied.iter().collect();
        nearest.sort_by_cached_key(|candidate| self.distance(candidate, arguments));
        let list = self.spell_arguments(call, arguments);
        let mut diagnostic = AMBIGUOUS.with(call.callee.span, &[&name, &tied.len(), &list]);
        let literals = self.literals_to_narrow(candidates, arguments, call);
        if let Some(help) = unavailable {
            diagnostic = diagnostic.help(help);
        } else if literals.is_empty() {
            let mut casts = Vec::new();
            for (index, &wanted) in nearest[0].parameters.iter().enumerate() {
                if self
                    .conversion(arguments[index], wanted)
                    .is_some_and(|it| it.rank != Rank::Exact)
                {
                    let (argument, wanted) = (&call.arguments[index], self.spell_briefly(wanted));
                    let given = self.spell_argument(argument, arguments[index]);
                    let label = format!("`{given}`, where the nearest form has `{wanted}`");
                    diagnostic = wrap(
                        diagnostic.also(argument.span, label),
                        argument,
                        &format!("({wanted})"),
                    );
                    casts.push(format!("argument {} to `{wanted}`", index + 1));
                }
            }
            if !casts.is_empty() {
                diagnostic =
                    diagnostic.help(format!("choose a form: cast {}", casts.join(" and ")));
            }
        } else {
            diagnostic =
                diagnostic.help("add the suffix `f`, so that the arithmetic stays in `float`");
            for literal in literals {
                diagnostic =
                    diagnostic.also(literal, "a `double`").edit(EditPlace::After(literal), "f");
            }
        }
        self.report(self.list_candidates(diagnostic, "they include", name, &nearest));
    }

    /// Orders candidates by the arguments that don't convert, then by those that aren't exact.
    fn distance(&self, candidate: &Candidate<'a>, arguments: &[Argument]) -> impl Ord + use<> {
        let ranks: Vec<_> = (0..arguments.len())
            .map(|index| self.conversion_at(candidate, arguments, index).map(|it| it.rank))
            .collect();
        let inexact: Vec<bool> = ranks.iter().map(|&rank| rank != Some(Rank::Exact)).collect();
        let pairs = arguments.iter().zip(candidate.parameters);
        let unlike: u32 =
            pairs.map(|(argument, &parameter)| self.unlikeness(argument.ty, parameter)).sum();
        let failures = ranks.iter().filter(|rank| rank.is_none()).count();
        let worst = ranks.iter().flatten().max().copied();
        (failures, inexact.iter().filter(|&&it| it).count(), worst, unlike, inexact)
    }

    /// In how many respects two types differ: indirection, lanes, element type and its class.
    fn unlikeness(&self, first: Type, second: Type) -> u32 {
        let parts = |ty| {
            let value = self.types.pointee(ty).unwrap_or(ty);
            let (element, lanes) = self.types.vector(value).unwrap_or((value, 1));
            let class = (self.types.is_floating(element), self.types.size_of(element));
            (self.types.is_pointer(ty), lanes, self.types.canonical(element).index(), class)
        };
        let (first, second) = (parts(first), parts(second));
        let differences = [first.0 != second.0, first.2 != second.2, first.3 != second.3];
        differences.into_iter().map(u32::from).sum::<u32>() + 2 * u32::from(first.1 != second.1)
    }

    /// The `double` literals in the arguments, if the call would resolve were they `float`.
    fn literals_to_narrow(
        &self,
        candidates: &[Candidate<'a>],
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> Vec<Location> {
        let (mut literals, mut narrowed) = (Vec::new(), arguments.to_vec());
        for (argument, expr) in narrowed.iter_mut().zip(&*call.arguments) {
            if argument.ty == Type::DOUBLE
                && let Some(found) = self.double_literals(expr)
            {
                argument.ty = Type::FLOAT;
                literals.extend(found);
            }
        }
        match self.resolve(candidates, &narrowed) {
            Resolution::Chosen(_) => literals,
            _ => Vec::new(),
        }
    }

    /// The literals that make `expr` a `double`; `None` if something else does too.
    fn double_literals(&self, expr: &Expr<'a>) -> Option<Vec<Location>> {
        let (mut literals, mut pending) = (Vec::new(), vec![expr]);
        while let Some(expr) = pending.pop().map(Expr::without_implicit) {
            match &expr.kind {
                _ if self.types.builtin(expr.ty) != Some(BuiltinType::Double) => {}
                ExprKind::FloatingLiteral(_) => literals.push(expr.span.first),
                ExprKind::Unary { operand, .. } => pending.push(operand),
                ExprKind::Binary { left, right, .. } => pending.extend([&**right, &**left]),
                ExprKind::Conditional(it) => pending.extend([&*it.otherwise, &*it.then]),
                _ => return None,
            }
        }
        Some(literals)
    }

    /// Says how to get from the type `given` to `wanted`, where a way is known.
    fn advise_conversion(
        &self,
        diagnostic: Diagnostic,
        argument: &Expr<'a>,
        given: Type,
        wanted: Type,
    ) -> Diagnostic {
        let name = self.spell_briefly(wanted);
        match (self.types.kind(given), self.types.kind(wanted)) {
            (TypeKind::ExtVector { lanes, .. }, TypeKind::ExtVector { lanes: other, .. })
                if lanes == other && self.language.is_opencl() =>
            {
                wrap(diagnostic, argument, &format!("convert_{name}"))
                    .help(format!("vectors never convert implicitly: write `convert_{name}(...)`"))
            }
            (TypeKind::ExtVector { .. }, _)
                if self.types.is_vector(wanted) || self.types.is_real(wanted) =>
            {
                diagnostic.help(format!("select the components that make up a `{name}`"))
            }
            (TypeKind::Image(kind, _), TypeKind::Image(other, access)) if kind == other => {
                diagnostic.help(format!("declare the image `{}`", access.spelling()))
            }
            (TypeKind::Pointer(pointee), TypeKind::Pointer(_)) => {
                match self.types.address_space(pointee) {
                    AddressSpace::Generic => diagnostic.help(
                        "a pointer without an address space is `generic` from OpenCL C 2.0 on: \
                         declare it with the space that it points into",
                    ),
                    AddressSpace::Private => diagnostic.help(
                        "local variables are `private`, and before OpenCL C 2.0 so is the target of \
                         a pointer without an address space",
                    ),
                    _ => diagnostic.help("no conversion leads from one address space to another"),
                }
            }
            (_, TypeKind::Pointer(pointee)) if self.types.same_unqualified(given, pointee) => {
                diagnostic.help("pass its address, with `&`")
            }
            _ => diagnostic,
        }
    }

    /// What enables an overload that the device lacks and that takes exactly these arguments.
    fn unavailable_match(&mut self, name: Symbol, arguments: &[Argument]) -> Option<String> {
        let (session, language) = (self.session, self.language);
        language.opencl?;
        let mut lacking = Vec::new();
        for signature in table::signatures(session.name(name)) {
            signature.for_each_overload(&session.target, |overload| {
                let is_exact = |(&shape, &argument)| {
                    let parameter = self.type_of_shape(shape);
                    !parameter.is_error()
                        && self
                            .conversion(argument, parameter)
                            .is_some_and(|it| it.rank == Rank::Exact)
                };
                if !overload.requirement.is_met(language)
                    && overload.parameters.len() == arguments.len()
                    && overload.parameters.iter().zip(arguments).all(is_exact)
                {
                    lacking.push(overload.requirement.unmet(language));
                }
            });
        }
        let least = lacking.into_iter().min_by_key(|requirement| requirement.weight())?;
        Some(format!("the form for these arguments needs {}", least.advice(language)))
    }

    /// The type of a value, in OpenCL C with the short names that its builtins are known by.
    fn spell_briefly(&self, ty: Type) -> String {
        let text = self.spell(self.types.unqualified(ty));
        let shortened =
            |text: String, name| text.replace(&format!("unsigned {name}"), &format!("u{name}"));
        match self.language.is_opencl() {
            true => ["char", "short", "int", "long"].into_iter().fold(text, shortened),
            false => text,
        }
    }

    fn spell_argument(&self, expr: &Expr<'a>, argument: Argument) -> String {
        let keeps_its_type = self.types.same_unqualified(expr.ty, argument.ty);
        self.spell_briefly(if keeps_its_type { expr.ty } else { argument.ty })
    }

    fn spell_arguments(&self, call: &Call<'a>, arguments: &[Argument]) -> String {
        let each =
            call.arguments.iter().zip(arguments).map(|(expr, &it)| self.spell_argument(expr, it));
        each.collect::<Vec<_>>().join(", ")
    }

    fn list_candidates(
        &self,
        mut diagnostic: Diagnostic,
        heading: &str,
        name: &str,
        candidates: &[&Candidate<'a>],
    ) -> Diagnostic {
        let mut note = format!("{heading}:");
        for candidate in candidates.iter().take(SHOWN) {
            let spelled = candidate.parameters.iter().map(|&it| self.spell_briefly(it));
            let list: Vec<_> =
                spelled.chain(candidate.is_variadic.then(|| "...".to_owned())).collect();
            note += &format!(
                "\n  {} {name}({})",
                self.spell_briefly(candidate.result),
                list.join(", ")
            );
            if let Some(decl) = candidate.decl {
                diagnostic =
                    diagnostic.also(self.decls[decl].location, "one form is declared here");
            }
        }
        if candidates.len() > SHOWN && candidates.iter().any(|it| it.decl.is_none()) {
            note += &format!("\n`rcfe builtins show {name}` lists them all");
        }
        diagnostic.note(note)
    }
}

/// Suggests `prefix(argument)`.
fn wrap(diagnostic: Diagnostic, argument: &Expr<'_>, prefix: &str) -> Diagnostic {
    diagnostic
        .edit(EditPlace::Before(argument.span.first), format!("{prefix}("))
        .edit(EditPlace::After(argument.span.last), ")")
}
