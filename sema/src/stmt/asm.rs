//! GNU's `asm` statement: its operands against their constraints, and its template against both.

use rcfe_ast::{Asm, AsmOperand, CastKind, DeclKind, Expr, ExprKind, ValueCategory};
use rcfe_base::{Span, messages};

use super::asm_constraint::{self, Constraint};
use crate::Sema;

messages! {
    INVALID_CONSTRAINT: Error "`{}` is no {} constraint on this target";
    NOT_AN_OBJECT: Error "the constraint `{}` needs an object, but this is only a value";
    CAST_OBJECT: DefaultError("invalid-gnu-asm-cast") "the constraint `{}` needs an object, which this cast hides";
    WIDE_REGISTER: Warning("asm-operand-widths") "`%{}` names a 64-bit register, but this operand has {} bits";
    VOID_OPERAND: Error "an `asm` input cannot have type `void`";
    UNKNOWN_REGISTER: Error "this target has no register `{}`";
    UNKNOWN_OPERAND: Error "the `asm` template refers to `%{}`, but there is no such operand";
    INVALID_ESCAPE: Error "`%` in an `asm` template must be followed by an operand, or doubled";
    ALTERNATIVES: Error "this constraint has {} alternatives, but the first operand's has {}";
    CLOBBERED_OPERAND: Error "`{}` holds an operand, so it cannot be clobbered too";
    BIT_FIELD_IN_MEMORY: Error "a bit-field has no address, so it cannot be a memory operand";
    OUT_OF_RANGE: Error "this constraint takes a value from {} to {}, not {}";
    MISMATCHED_TIE: Error "an input of type `{}` cannot share its place with an output of type `{}`";
    REPEATED_NAME: Error "two `asm` operands are named `{}`";
}

fn text_of<'a>(literal: &Expr<'a>) -> &'a [u8] {
    match literal.kind {
        ExprKind::StringLiteral(text) => text.bytes,
        _ => b"",
    }
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn asm(&mut self, asm: &mut Asm<'a>, span: Span) {
        let errors = self.session.error_count();
        self.expr(asm.template);
        let mut outputs = Vec::new();
        for output in &mut *asm.outputs {
            let name = output.name.map_or("", |name| self.session.name(name));
            outputs.push((name, self.asm_output(output)));
        }
        for input in &mut *asm.inputs {
            self.asm_input(input, &outputs, asm.outputs);
        }
        let assembly = self.types.target.assembly();
        for clobber in &mut *asm.clobbers {
            self.expr(clobber);
            let name = String::from_utf8_lossy(text_of(clobber));
            if !clobber.ty.is_error() && !assembly.is_clobber(&name) {
                self.report(UNKNOWN_REGISTER.with(clobber.span, &[&name]));
            }
            let holds = |operand: &AsmOperand<'a>| {
                asm_constraint::only_letter(operand.constraint.bytes)
                    .is_some_and(|letter| assembly.is_letter_of(letter, &name))
            };
            if asm.outputs.iter().chain(&*asm.inputs).any(holds) {
                self.report(CLOBBERED_OPERAND.with(clobber.span, &[&name]));
            }
        }
        asm.labels.iter_mut().for_each(|label| self.expr(label));
        self.check_alternatives(asm);
        if !asm.is_basic && self.session.error_count() == errors {
            self.check_template(asm, span);
        }
    }

    fn check_alternatives(&self, asm: &Asm<'a>) {
        let count =
            |operand: &AsmOperand<'a>| operand.constraint.bytes.split(|&byte| byte == b',').count();
        let mut operands = asm.outputs.iter().chain(&*asm.inputs);
        if let Some(first) = operands.next()
            && let Some(odd) = operands.find(|operand| count(operand) != count(first))
        {
            self.report(ALTERNATIVES.with(odd.constraint_at, &[&count(odd), &count(first)]));
        }
    }

    fn report_constraint(&self, operand: &AsmOperand<'a>, direction: &str) {
        let text = String::from_utf8_lossy(operand.constraint.bytes);
        self.report(INVALID_CONSTRAINT.with(operand.constraint_at, &[&text, &direction]));
    }

    fn require_object(&self, operand: &AsmOperand<'a>, constraint: Constraint) -> bool {
        let value = &operand.value;
        if let ExprKind::Member { field, .. } = value.without_parens().kind
            && constraint.is_memory_only()
            && matches!(self.decls[field].kind, DeclKind::Field(field) if field.width.is_some())
        {
            self.report(BIT_FIELD_IN_MEMORY.at(value.span));
        }
        let is_object = value.category == ValueCategory::LValue;
        if !is_object && !value.ty.is_error() {
            // Old GCC let a cast that changes no bit stand for its object.
            let inner = value.without_casts();
            let is_cast_object = inner.category == ValueCategory::LValue
                && self.types.size_of(inner.ty) == self.types.size_of(value.ty);
            let message = if is_cast_object { &CAST_OBJECT } else { &NOT_AN_OBJECT };
            self.report(
                message.with(value.span, &[&String::from_utf8_lossy(operand.constraint.bytes)]),
            );
        }
        is_object
    }

    fn asm_output(&mut self, output: &mut AsmOperand<'a>) -> Constraint {
        self.expr(output.value);
        let constraint = match output.constraint.bytes {
            [b'=' | b'+', rest @ ..] => {
                asm_constraint::parse(rest, self.types.target.assembly(), None)
            }
            _ => None,
        };
        let Some(constraint) = constraint else {
            self.report_constraint(output, "output");
            return Constraint::default();
        };
        let ty = output.value.ty;
        if self.require_object(output, constraint)
            && !self.types.is_array(ty)
            && !self.types.is_void(ty)
        {
            self.require_modifiable(output.value);
        }
        constraint
    }

    fn asm_input(
        &mut self,
        input: &mut AsmOperand<'a>,
        constraints: &[(&str, Constraint)],
        outputs: &[AsmOperand<'a>],
    ) {
        self.expr(input.value);
        let assembly = self.types.target.assembly();
        let Some(constraint) =
            asm_constraint::parse(input.constraint.bytes, assembly, Some(constraints))
        else {
            return self.report_constraint(input, "input");
        };
        if constraint.is_memory_only() {
            self.require_object(input, constraint);
            return;
        }
        self.to_value(input.value);
        if self.types.is_void(input.value.ty) && !constraint.allows_memory {
            self.report(VOID_OPERAND.at(input.value.span));
        }
        if let Some(range) =
            asm_constraint::only_letter(input.constraint.bytes).and_then(|it| assembly.range(it))
            && let Some(value) =
                self.fold_integer(input.value).filter(|value| !range.contains(value))
        {
            self.report(OUT_OF_RANGE.with(input.value.span, &[range.start(), range.end(), &value]));
        }
        let Some(output) = constraint.tied_to.map(|index| outputs[index].value.ty) else { return };
        let given = input.value.ty;
        if self.types.is_real(output)
            && self.types.is_real(given)
            && self.types.is_floating(output) != self.types.is_floating(given)
            && self.types.size_of(output) == self.types.size_of(given)
        {
            self.report(
                MISMATCHED_TIE.with(input.value.span, &[&self.spell(given), &self.spell(output)]),
            );
        }
        // A constant that shares a narrower output's register is cut to fit it.
        if self.types.is_integer(output)
            && self.types.size_of(output) < self.types.size_of(input.value.ty)
            && self.fold_integer(input.value).is_some()
        {
            self.implicit_cast(input.value, CastKind::IntegralCast, self.types.unqualified(output));
        }
    }

    /// On AArch64 an operand without a modifier is an `x` register, whatever its type.
    fn check_register_width(&self, asm: &Asm<'a>, name: Option<&str>, digits: &str) {
        let mut operands = asm.outputs.iter().chain(&*asm.inputs);
        let operand = match name {
            Some(_) => operands.find(|it| it.name.map(|it| self.session.name(it)) == name),
            None => digits.parse().ok().and_then(|index| operands.nth(index)),
        };
        if let Some(AsmOperand { constraint, value, .. }) = operand
            && let Some(b'r' | b'z') = constraint.bytes.iter().find(|it| !b"=+&".contains(it))
            && let Some(size @ ..8) = self.types.size_of(value.ty)
        {
            let written = name.map_or(digits.to_owned(), |name| format!("[{name}]"));
            let warning = WIDE_REGISTER.with(value.span, &[&written, &(8 * size)]);
            self.report(warning.help(format!("write `%w{written}`")));
        }
    }

    fn check_template(&self, asm: &Asm<'a>, span: Span) {
        let operands = asm.outputs.iter().chain(&*asm.inputs).map(|operand| operand.name);
        let labels = asm.labels.iter().map(|label| match label.kind {
            ExprKind::LabelAddress(label) => self.decls[label].name,
            _ => None,
        });
        let mut names: Vec<&str> =
            operands.chain(labels).flatten().map(|name| self.session.name(name)).collect();
        names.sort_unstable();
        if let Some([name, _]) = names.array_windows().find(|[first, second]| first == second) {
            return self.report(REPEATED_NAME.with(span, &[name]));
        }
        // An output that is also read counts twice.
        let updated =
            asm.outputs.iter().filter(|output| output.constraint.bytes.starts_with(b"+")).count();
        let count = asm.outputs.len() + updated + asm.inputs.len() + asm.labels.len();

        let template = String::from_utf8_lossy(text_of(asm.template));
        let mut rest = &*template;
        while let Some((_, after)) = rest.split_once('%') {
            if let Some(after) = after.strip_prefix(['%', '=', '{', '|', '}']) {
                rest = after;
                continue;
            }
            rest = after
                .strip_prefix(|modifier: char| modifier.is_ascii_alphabetic())
                .unwrap_or(after);
            let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
            let named = rest.strip_prefix('[').and_then(|named| named.split_once(']'));
            if rest.len() == after.len() && self.types.target.triple.has_architecture("aarch64") {
                self.check_register_width(asm, named.map(|it| it.0), digits);
            }
            let problem = match named {
                Some((name, _)) if names.binary_search(&name).is_ok() => continue,
                Some((name, _)) => {
                    UNKNOWN_OPERAND.with(asm.template.span, &[&format_args!("[{name}]")])
                }
                None if digits.is_empty() => INVALID_ESCAPE.at(asm.template.span),
                None if digits.parse().is_ok_and(|index: usize| index < count) => continue,
                None => UNKNOWN_OPERAND.with(asm.template.span, &[&digits]),
            };
            return self.report(problem);
        }
    }
}
