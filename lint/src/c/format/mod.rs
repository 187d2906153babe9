//! Format strings of the `printf` and `scanf` families, held against their arguments.

mod argument;
mod conversion;
mod origin;
mod size;

use rcfe_ast::{AttributeKind, Call, DeclId, DeclKind, Expr, ExprKind, Linkage, Qualifiers};
use rcfe_base::{Diagnostic, Message, Span, messages};
use smallvec::SmallVec;

use self::argument::Expected;
use self::conversion::{Amount, Conversion, Fault};
use crate::Unit;

messages! {
    WRONG_ARGUMENT: Warning("format") "`{}` takes {}, but this argument is `{}`";
    MALFORMED: Warning("format") "`{}` {}";
    EMBEDDED_NULL: Warning("format") "the format ends early, at a `\\0`";
    MIXED_POSITIONS: Warning("format") "a format can't number some of its arguments, as in `%1$d`, and not others";
    UNKNOWN_CONVERSION: Warning("format-invalid-specifier") "`{}` is no conversion";
    MISSING_ARGUMENT: Warning("format-insufficient-args") "`{}` has no argument";
    EXTRA_ARGUMENT: Warning("format-extra-args") "the format has no conversion for this argument";
    EMPTY_FORMAT: Off("format-zero-length") "the format is empty";
    SCANS_TOO_MUCH: Warning("fortify-source") "`{}` may store {} bytes, but there is room for only {}";
}

/// How many variables, conditionals and calls are followed to find a format's text.
const GREATEST_STEPS: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Print,
    Scan,
}

/// A function's family and the positions, from 1, of its format and of the first argument for it.
/// The latter is 0 where the arguments come in a `va_list`.
type Signature = (Family, u32, u32);

fn signature(unit: Unit<'_, '_>, callee: DeclId) -> Option<Signature> {
    let decl = &unit.decls[callee];
    for attribute in decl.attributes {
        if let AttributeKind::Format { type_, format_idx, first_arg } = attribute.kind {
            return match type_.trim_matches('_') {
                "printf" | "printf0" | "gnu_printf" | "syslog" => {
                    Some((Family::Print, format_idx, first_arg))
                }
                "scanf" | "gnu_scanf" => Some((Family::Scan, format_idx, first_arg)),
                _ => None,
            };
        }
    }
    let DeclKind::Function(function) = decl.kind else { return None };
    if !unit.symbols.bytes(decl.name?).ends_with(b"f") {
        return None;
    }
    let name = unit.name(callee);
    let (stem, family) = match name.strip_suffix("printf") {
        Some(stem) => (stem, Family::Print),
        None => (name.strip_suffix("scanf")?, Family::Scan),
    };
    let is_known = function.linkage == Linkage::External
        && (unit.language.library_builtins || unit.language.opencl_library);
    let stem = stem.strip_prefix("__builtin_").or(is_known.then_some(stem))?;
    let format = match stem.strip_prefix('v').unwrap_or(stem) {
        "" => 1,
        "f" | "s" => 2,
        "sn" => 3,
        _ => return None,
    };
    Some((family, format, if stem.starts_with('v') { 0 } else { format + 1 }))
}

#[inline(never)]
pub(crate) fn check_call<'a>(unit: Unit<'_, 'a>, caller: DeclId, call: &'a Call<'a>) {
    let (ExprKind::DeclRef(callee) | ExprKind::Member { field: callee, .. }) =
        call.callee.without_implicit().kind
    else {
        return;
    };
    let Some((family, format, first)) = signature(unit, callee) else { return };
    let Some(format) = call.arguments.get((format as usize).wrapping_sub(1)) else { return };
    if call.arguments.iter().any(|argument| argument.ty.is_error()) {
        return;
    }
    let arguments = call.arguments.get((first as usize).wrapping_sub(1)..);
    let mut texts = Texts { literals: SmallVec::new(), is_complete: true, steps: 0 };
    texts.find(unit, format);
    if !texts.is_complete {
        origin::check_unseen(unit, caller, family, format, arguments);
    }
    let mut check =
        Check { unit, family, arguments, format: format.span, is_used: SmallVec::new() };
    check.is_used.resize(arguments.map_or(0, <[_]>::len), false);
    let understood = texts.literals.iter().filter(|text| check.text(text).is_some()).count();
    if texts.is_complete
        && understood == texts.literals.len().max(1)
        && let Some((extra, _)) =
            arguments.unwrap_or_default().iter().zip(&check.is_used).find(|(_, is_used)| !**is_used)
    {
        unit.warn_at(&EXTRA_ARGUMENT, extra.span.first, |message| message.at(extra.span));
    }
}

/// The texts that a format can have.
struct Texts<'a> {
    literals: SmallVec<[&'a [u8]; 2]>,
    /// Whether it has no others.
    is_complete: bool,
    steps: u32,
}

impl<'a> Texts<'a> {
    fn find(&mut self, unit: Unit<'_, 'a>, expr: &'a Expr<'a>) {
        self.steps += 1;
        let is_const = |ty| {
            unit.types.qualifiers(ty).contains(Qualifiers::CONST)
                || unit.types.address_space(ty) == rcfe_ast::AddressSpace::Constant
        };
        let source = match &expr.without_casts().kind {
            _ if self.steps > GREATEST_STEPS => None,
            ExprKind::StringLiteral(string) if string.unit_size == 1 => {
                return self.literals.push(string.bytes);
            }
            ExprKind::IntegerLiteral(_)
            | ExprKind::NullPointerLiteral
            | ExprKind::Predefined { .. } => return,
            ExprKind::Conditional(it) => match unit.fold_condition(it.condition) {
                Some(holds) => Some(if holds { &*it.then } else { &*it.otherwise }),
                None => {
                    self.find(unit, it.then);
                    Some(&*it.otherwise)
                }
            },
            ExprKind::DeclRef(decl)
                if let DeclKind::Variable(variable) = unit.decls[*decl].kind =>
            {
                let ty = unit.decls[*decl].ty;
                variable
                    .initializer
                    .filter(|_| is_const(ty) && unit.types.pointee(ty).is_none_or(is_const))
            }
            // A translation, such as `gettext`'s, keeps the conversions.
            ExprKind::Call(call) if let Some(callee) = call.named_callee() => {
                unit.decls[callee].attributes.iter().find_map(|attribute| match attribute.kind {
                    AttributeKind::FormatArg(position) => {
                        call.arguments.get((position as usize).wrapping_sub(1))
                    }
                    _ => None,
                })
            }
            _ => None,
        };
        match source {
            Some(source) => self.find(unit, source),
            None => self.is_complete = false,
        }
    }
}

struct Check<'c, 'a> {
    unit: Unit<'c, 'a>,
    family: Family,
    /// `None` for a `va_list`.
    arguments: Option<&'a [Expr<'a>]>,
    format: Span,
    is_used: SmallVec<[bool; 16]>,
}

impl Check<'_, '_> {
    fn warn(
        &self,
        message: &'static Message,
        make: impl FnOnce(&'static Message, Span) -> Diagnostic,
    ) {
        self.unit.warn_at(message, self.format.first, |message| make(message, self.format));
    }

    /// `None` when a fault leaves it unclear which arguments the rest of the text uses.
    fn text(&mut self, text: &[u8]) -> Option<()> {
        if text.is_empty() && self.is_used.is_empty() {
            self.warn(&EMPTY_FORMAT, |message, span| message.at(span));
        }
        let (mut rest, mut next, mut is_numbered) = (text, 0, None);
        while let Some(start) = rest.iter().position(|byte| b"%\0".contains(byte)) {
            if rest[start] == 0 {
                self.warn(&EMBEDDED_NULL, |message, span| message.at(span));
                return None;
            }
            let (conversion, length) =
                Conversion::parse(&rest[start..], self.family, self.unit.language.is_opencl());
            let written = &rest[start..start + length];
            rest = &rest[start + length..];
            let mut take = |check: &mut Self, position: Option<usize>, expected| {
                if *is_numbered.get_or_insert(position.is_some()) != position.is_some() {
                    check.warn(&MIXED_POSITIONS, |message, span| message.at(span));
                    return None;
                }
                next += 1;
                check.argument(position.unwrap_or(next) - 1, expected, written)
            };
            if let Some(fault) = conversion.fault(self.family, self.unit) {
                self.report_fault(fault, written)?;
            }
            for amount in [conversion.width, conversion.precision] {
                if let Amount::Argument(position) = amount {
                    take(self, position, Some(Expected::STAR))?;
                }
            }
            if conversion.takes_argument(self.family) {
                take(self, conversion.position, Expected::of(&conversion, self.family, self.unit))?;
                if self.family == Family::Scan {
                    self.check_room(conversion.position.unwrap_or(next) - 1, &conversion, written);
                }
            }
        }
        Some(())
    }

    fn check_room(&self, index: usize, conversion: &Conversion<'_>, written: &[u8]) {
        if let (Some(arguments), Some(size)) = (self.arguments, conversion.most_stored())
            && let Some(room) =
                self.unit.room_at(&arguments[index]).filter(|&room| room < size as i128)
        {
            let (span, written) = (arguments[index].span, String::from_utf8_lossy(written));
            self.unit.warn_at(&SCANS_TOO_MUCH, span.first, |it| {
                it.with(span, &[&written, &size, &room])
            });
        }
    }

    /// Returns whether the conversion can still be matched with an argument.
    fn report_fault(&self, fault: Fault, written: &[u8]) -> Option<()> {
        let written = String::from_utf8_lossy(written).escape_debug().to_string();
        let (reason, goes_on) = match fault {
            Fault::Unknown => {
                self.warn(&UNKNOWN_CONVERSION, |message, span| {
                    message.with(span, &[&written]).help("write `%%` for a percent sign")
                });
                return None;
            }
            Fault::Broken(reason) => (reason.to_owned(), false),
            Fault::Meaningless(reason) => (reason, true),
        };
        self.warn(&MALFORMED, |message, span| message.with(span, &[&written, &reason]));
        goes_on.then_some(())
    }

    fn argument(&mut self, index: usize, expected: Option<Expected>, written: &[u8]) -> Option<()> {
        let (unit, written) = (self.unit, String::from_utf8_lossy(written));
        let Some(arguments) = self.arguments else { return Some(()) };
        let Some(argument) = arguments.get(index) else {
            self.warn(&MISSING_ARGUMENT, |message, span| message.with(span, &[&written]));
            return None;
        };
        self.is_used[index] = true;
        if let Some(expected) = expected.filter(|expected| !expected.accepts(argument, unit)) {
            unit.warn_at(&WRONG_ARGUMENT, argument.span.first, |message| {
                let ty = argument::type_before_promotion(argument);
                let warning = message
                    .with(argument.span, &[&written, &expected.describe(unit), &unit.spell(ty)]);
                match argument::conversion_for(ty, self.family, unit) {
                    Some(fitting) => warning
                        .help(format!("`%{fitting}` is the conversion for `{}`", unit.spell(ty))),
                    None => warning,
                }
            });
        }
        Some(())
    }
}
