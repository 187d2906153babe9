//! The messages for a call that no overload suits, or that several suit equally.

use std::cmp::Reverse;

use rcfe_ast::{Call, DeclId, Expr, Type};
use rcfe_base::{Diagnostic, Symbol, messages};

use super::nearest::Loss;
use super::overload::Candidate;
use super::ranking::{Argument, Rank};
use super::table;
use crate::Sema;

messages! {
    ARGUMENT_COUNT: Error "`{}` takes {}, but this call has {}";
    NO_MATCH: Error "no form of `{}` takes `({})`: argument {} does not fit";
    OTHER_RESULT: Error "the builtin `{}` takes these parameters and returns `{}`, not `{}`";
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
        let mut nearest = self.nearest_first(candidates, arguments, call);
        let fault = nearest.first().and_then(|&best| {
            let parameters = best.parameters.iter().zip(arguments).zip(&*call.arguments);
            let losses = parameters.map(|((&wanted, &given), expr)| self.loss(expr, given, wanted));
            let (index, _) = losses.enumerate().min_by_key(|&(_, loss)| Reverse(loss))?;
            Some((index, best.parameters[index]))
        });
        let mut diagnostic = if let Some((index, wanted)) = fault {
            let (argument, list) = (&call.arguments[index], self.spell_arguments(call, arguments));
            let diagnostic = NO_MATCH.with(call.callee.span, &[&name, &list, &(index + 1)]);
            let diagnostic = self.contrast(diagnostic, argument, arguments[index], wanted);
            let mut others = (0..arguments.len()).filter(|&at| at != index);
            let mut diagnostic =
                self.advise_conversion(diagnostic, argument, arguments[index], wanted);
            if others.any(|at| self.conversion_at(nearest[0], arguments, at).is_none()) {
                diagnostic.edits.clear();
            }
            diagnostic
        } else {
            nearest = candidates.iter().collect();
            let mut counts: Vec<_> = candidates.iter().map(|it| it.parameters.len()).collect();
            counts.sort_unstable();
            counts.dedup();
            ARGUMENT_COUNT
                .with(call.callee.span, &[&name, &argument_counts(&counts), &arguments.len()])
        };
        if let Some(advice) = self.other_way(name, candidates, arguments, call, unavailable) {
            (diagnostic.help, diagnostic.edits) = (Some(advice.help), advice.edits);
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
        let nearest = self.nearest_first(tied, arguments, call);
        let worst = self.worst_loss(nearest[0], arguments, call);
        let literals = self.literals_to_narrow(candidates, arguments, call);
        // Forms that would all destroy an argument don't suit the call at all.
        if worst >= Loss::Truncation && literals.is_empty() {
            return self.report_unmatched_call(name, candidates, arguments, call);
        }
        let unavailable = self.unavailable_match(name, arguments);
        let name = self.session.name(name);
        let list = self.spell_arguments(call, arguments);
        let mut diagnostic = AMBIGUOUS.with(call.callee.span, &[&name, &tied.len(), &list]);
        if let Some(advice) = self.other_way(name, candidates, arguments, call, unavailable) {
            (diagnostic.help, diagnostic.edits) = (Some(advice.help), advice.edits);
        } else if literals.is_empty() {
            diagnostic = self.advise_casts(diagnostic, nearest[0], arguments, call);
        } else {
            diagnostic = self.advise_suffixes(diagnostic, &literals);
        }
        self.report(self.list_candidates(diagnostic, "they include", name, &nearest));
    }

    /// A function with a builtin's name and parameters declares that builtin again.
    pub(crate) fn check_result_of_builtin(&mut self, id: DeclId) {
        let decl = self.decls[id];
        let (Some(name), Some(function), false) =
            (decl.name, self.types.as_function(decl.ty), decl.is_invalid)
        else {
            return;
        };
        let forms = self.family(name).overloads;
        let is_same = |(&own, &its): (&Type, &Type)| self.types.same_unqualified(own, its);
        let same = forms.iter().find(|form| {
            (form.parameters.len(), form.is_variadic)
                == (function.parameters.len(), function.is_variadic)
                && function.parameters.iter().zip(form.parameters).all(is_same)
        });
        if let Some(form) =
            same.filter(|form| !self.types.same_unqualified(form.result, function.result))
        {
            let (wanted, given) =
                (self.spell_briefly(form.result), self.spell_briefly(function.result));
            let diagnostic =
                OTHER_RESULT.with(decl.location, &[&self.name_of(id), &wanted, &given]);
            self.report(diagnostic.help("choose another name"));
        }
    }

    /// Points out an argument that isn't what the nearest form wants.
    pub(super) fn contrast(
        &self,
        diagnostic: Diagnostic,
        expr: &Expr<'a>,
        given: Argument,
        wanted: Type,
    ) -> Diagnostic {
        let (given, wanted) = (self.spell_argument(expr, given), self.spell_briefly(wanted));
        diagnostic.also(expr.span, format!("`{given}`, where the nearest form has `{wanted}`"))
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
    pub(super) fn spell_briefly(&self, ty: Type) -> String {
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
