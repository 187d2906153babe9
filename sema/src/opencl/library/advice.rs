//! The ways out of a faulty call of an overloaded function.
//!
//! An edit is offered only where it loses no value and reinterprets no memory. Otherwise the help
//! names the right function, or leaves the choice to the user.

use rcfe_ast::{
    AddressSpace, BuiltinType, Call, Expr, ExprKind, Qualifiers, Speller, Type, TypeKind,
};
use rcfe_base::Diagnostic;
use rcfe_base::diagnostics::{Edit, EditPlace};

use super::nearest::Loss;
use super::overload::{Candidate, Resolution};
use super::ranking::{Argument, Rank};
use crate::Sema;

/// Functions of integers, and what does their job for floating-point values.
const FOR_FLOATS: [(&str, &str); 9] = [
    ("abs", "fabs"),
    ("abs_diff", "fabs(x - y)"),
    ("mad24", "mad"),
    ("mad_sat", "mad"),
    ("mul24", "x * y"),
    ("add_sat", "x + y"),
    ("sub_sat", "x - y"),
    ("hadd", "mix(x, y, 0.5f)"),
    ("rhadd", "mix(x, y, 0.5f)"),
];

/// The reverse.
const FOR_INTEGERS: [(&str, &str); 6] = [
    ("fabs", "abs"),
    ("fmax", "max"),
    ("fmin", "min"),
    ("fmod", "x % y"),
    ("fma", "x * y + z"),
    ("mad", "x * y + z"),
];

const FOR_ATOMIC_FLOATS: &str = "it works only on integers: loop on a compare-and-exchange of the \
    value's bits, or use `atomic_fetch_add` and its like from `cl_ext_float_atomics`";

pub(super) struct Advice {
    pub(super) help: String,
    pub(super) edits: Vec<Edit>,
}

impl Advice {
    fn new(help: String, edits: impl IntoIterator<Item = (EditPlace, String)>) -> Self {
        Self { help, edits: edits.into_iter().map(|(place, text)| Edit { place, text }).collect() }
    }
}

impl<'a> Sema<'_, 'a> {
    /// The way out, where that is no conversion of an argument. `unavailable` tells what would enable
    /// a form that takes the arguments as they are.
    pub(super) fn other_way(
        &mut self,
        name: &str,
        candidates: &[Candidate<'a>],
        arguments: &[Argument],
        call: &Call<'a>,
        unavailable: Option<String>,
    ) -> Option<Advice> {
        let is_builtin = candidates.iter().all(|it| it.decl.is_none());
        (unavailable.map(|help| Advice::new(help, [])))
            .or_else(|| self.gathered_coordinates(candidates, arguments, call))
            .or_else(|| self.right_function(name, arguments, call).filter(|_| is_builtin))
    }

    /// For a builtin that is given a pointer to `given`, where a cast to `wanted` would pass but
    /// would reinterpret the memory.
    pub(crate) fn advice_on_builtin_pointer(
        &self,
        given: Type,
        wanted: Type,
    ) -> Option<&'static str> {
        let types = &self.types;
        // Only the atomic functions take pointers to `volatile`.
        let is_atomic = types.qualifiers(wanted).contains(Qualifiers::VOLATILE);
        let differs = types.size_of(given) != types.size_of(wanted)
            || types.is_floating(given) != types.is_floating(wanted);
        differs.then_some(match is_atomic {
            true if types.is_floating(given) => FOR_ATOMIC_FLOATS,
            true if types.is_integer(given) && types.size_of(given) == Some(8) => {
                "for 64 bits, call its `atom_` form with operands of that type, from `cl_khr_int64_base_atomics`"
            }
            _ => "make the other arguments suit what it points to: casting it would reinterpret the memory",
        })
    }

    fn right_function(
        &mut self,
        name: &str,
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> Option<Advice> {
        let types = &self.types;
        let lane = |it: &Argument| types.vector(it.ty).map_or(it.ty, |(element, _)| element);
        let on_floats =
            types.pointee(arguments.first()?.ty).is_some_and(|it| types.is_floating(it));
        if on_floats && (name.starts_with("atomic_") || name.starts_with("atom_")) {
            return Some(Advice::new(FOR_ATOMIC_FLOATS.to_owned(), []));
        }
        let (table, sort) = if arguments.iter().all(|it| types.is_integer(lane(it))) {
            (&FOR_INTEGERS[..], "integers")
        } else if arguments.iter().any(|it| types.is_floating(lane(it))) {
            (&FOR_FLOATS[..], "floating-point values")
        } else {
            return None;
        };
        let &(_, right) = table.iter().find(|row| row.0 == name)?;
        // Only `fabs` gives the very value that was meant, in the argument's own type.
        let symbol = self.session.intern(right);
        let forms = if name == "abs" && self.scopes.ordinary(symbol).is_none() {
            self.family(symbol).overloads
        } else {
            &[]
        };
        let is_same = matches!(self.resolve(forms, arguments), Resolution::Chosen(_));
        let edit = is_same.then(|| (EditPlace::Replace(call.callee.span), right.to_owned()));
        Some(Advice::new(format!("for {sort}, write `{right}`"), edit))
    }

    /// `read_imagef(image, x, y)` has its coordinates apart, where they must be one vector.
    fn gathered_coordinates(
        &mut self,
        candidates: &[Candidate<'a>],
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> Option<Advice> {
        let TypeKind::Image(..) = self.types.kind(arguments.first()?.ty) else { return None };
        let is_sampler = |it: &Argument| self.types.builtin(it.ty) == Some(BuiltinType::Sampler);
        let start = 1 + usize::from(arguments.get(1).is_some_and(is_sampler));
        let first = *arguments.get(start).filter(|it| self.types.is_real(it.ty))?;
        let most = arguments[start..].iter().take(4).take_while(|it| it.ty == first.ty).count();
        let (vector, end) = (2..=most).rev().find_map(|count| {
            let ty =
                self.types.intern(TypeKind::ExtVector { element: first.ty, lanes: count as u32 });
            let mut gathered = [&arguments[..=start], &arguments[start + count..]].concat();
            gathered[start].ty = ty;
            let Resolution::Chosen(index) = self.resolve(candidates, &gathered) else {
                return None;
            };
            Some((*candidates[index].parameters.get(start)?, start + count))
        })?;
        let (parts, vector) = (&call.arguments[start..end], self.spell_briefly(vector));
        let symbols = self.session.symbols.borrow();
        let speller = Speller::new(&self.types, &self.decls, &symbols, self.language);
        let list = parts.iter().map(|part| speller.expression(part)).collect::<Vec<_>>().join(", ");
        let edits = [
            (EditPlace::Before(parts.first()?.span.first), format!("({vector})(")),
            (EditPlace::After(parts.last()?.span.last), ")".to_owned()),
        ];
        Some(Advice::new(
            format!("the coordinates are one vector: write `({vector})({list})`"),
            edits,
        ))
    }

    /// Suggests the casts that choose `form`.
    pub(super) fn advise_casts(
        &self,
        mut diagnostic: Diagnostic,
        form: &Candidate<'a>,
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> Diagnostic {
        let is_safe = self.worst_loss(form, arguments, call) == Loss::None;
        let mut casts = Vec::new();
        for (index, &wanted) in form.parameters.iter().enumerate() {
            if self.conversion(arguments[index], wanted).is_some_and(|it| it.rank != Rank::Exact) {
                let (argument, name) = (&call.arguments[index], self.spell_briefly(wanted));
                diagnostic = self.contrast(diagnostic, argument, arguments[index], wanted);
                if is_safe {
                    diagnostic = wrap(diagnostic, argument, &format!("({name})"));
                }
                casts.push(format!("argument {} to `{name}`", index + 1));
            }
        }
        if casts.is_empty() {
            return diagnostic;
        }
        let proviso = if is_safe { "" } else { ", if the value fits" };
        diagnostic.help(format!("choose a form: cast {}{proviso}", casts.join(" and ")))
    }

    /// Suggests the suffix `f` on these `double` literals.
    pub(super) fn advise_suffixes(
        &self,
        mut diagnostic: Diagnostic,
        literals: &[&Expr<'a>],
    ) -> Diagnostic {
        let is_safe = literals.iter().all(|literal| self.is_exact_constant(literal, Type::FLOAT));
        for literal in literals {
            diagnostic = diagnostic.also(literal.span, "a `double`");
            if is_safe {
                diagnostic = diagnostic.edit(EditPlace::After(literal.span.last), "f");
            }
        }
        diagnostic.help("add the suffix `f`, so that the arithmetic stays in `float`")
    }

    /// The `double` literals in the arguments, if the call would resolve were they `float`.
    pub(super) fn literals_to_narrow<'c>(
        &self,
        candidates: &[Candidate<'a>],
        arguments: &[Argument],
        call: &'c Call<'a>,
    ) -> Vec<&'c Expr<'a>> {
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
    fn double_literals<'c>(&self, expr: &'c Expr<'a>) -> Option<Vec<&'c Expr<'a>>> {
        let (mut literals, mut pending) = (Vec::new(), vec![expr]);
        while let Some(expr) = pending.pop().map(Expr::without_implicit) {
            match &expr.kind {
                _ if self.types.builtin(expr.ty) != Some(BuiltinType::Double) => {}
                ExprKind::FloatingLiteral(_) => literals.push(expr),
                ExprKind::Unary { operand, .. } => pending.push(operand),
                ExprKind::Binary { left, right, .. } => pending.extend([&**right, &**left]),
                ExprKind::Conditional(it) => pending.extend([&*it.otherwise, &*it.then]),
                _ => return None,
            }
        }
        Some(literals)
    }

    /// Says how to get from the type `given` to `wanted`, where a way is known.
    pub(super) fn advise_conversion(
        &self,
        diagnostic: Diagnostic,
        argument: &Expr<'a>,
        given: Argument,
        wanted: Type,
    ) -> Diagnostic {
        let (name, given) = (self.spell_briefly(wanted), given.ty);
        match (self.types.kind(given), self.types.kind(wanted)) {
            (TypeKind::ExtVector { lanes, .. }, TypeKind::ExtVector { lanes: other, .. })
                if lanes == other && self.language.is_opencl() =>
            {
                let help = format!("vectors never convert implicitly: write `convert_{name}(...)`");
                match self.numeric_loss(argument, given, wanted) {
                    Loss::None => wrap(diagnostic, argument, &format!("convert_{name}")).help(help),
                    _ => diagnostic.help(format!("{help}, if its values fit")),
                }
            }
            (TypeKind::ExtVector { .. }, _)
                if self.types.is_vector(wanted) || self.types.is_real(wanted) =>
            {
                diagnostic.help(format!("select the components that make up a `{name}`"))
            }
            _ if self.types.is_floating(given) && self.types.is_integer(wanted) => {
                diagnostic.help("it takes integers: a cast would drop the fraction")
            }
            (TypeKind::Image(kind, _), TypeKind::Image(other, access)) if kind == other => {
                diagnostic.help(format!("declare the image `{}`", access.spelling()))
            }
            (TypeKind::Pointer(pointee), TypeKind::Pointer(other))
                if !self.space_encloses(self.types.address_space(other), self.types.address_space(pointee)) =>
            {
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
}

/// Suggests `prefix(argument)`.
fn wrap(diagnostic: Diagnostic, argument: &Expr<'_>, prefix: &str) -> Diagnostic {
    diagnostic
        .edit(EditPlace::Before(argument.span.first), format!("{prefix}("))
        .edit(EditPlace::After(argument.span.last), ")")
}
