//! Format strings of the `printf` and `scanf` families, held against their arguments.

mod argument;
mod conversion;
mod mend;
mod origin;
mod size;

use rcfe_ast::{AttributeKind, Call, DeclId, DeclKind, Expr, ExprKind, Linkage, Qualifiers};
use rcfe_base::{Diagnostic, Message, Span, Symbol, messages};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::argument::Expected;
use self::conversion::{Amount, Conversion, Fault};
use self::mend::Place;
use crate::Unit;

messages! {
    WRONG_ARGUMENT: Warning("format") "`{}` takes {}, but this argument is `{}`";
    MALFORMED: Warning("format") "`{}` {}";
    EMBEDDED_NULL: Warning("format") "the format ends early, at a `\\0`";
    MIXED_POSITIONS: Warning("format") "a format can't number some of its arguments, as in `%1$d`, and not others";
    UNKNOWN_CONVERSION: Warning("format-invalid-specifier") "`{}` is no conversion";
    MISSING_ARGUMENT: Warning("format-insufficient-args") "`{}` has no argument";
    EXTRA_ARGUMENT: Warning("format-extra-args") "the format has no conversion for this argument";
    EMPTY_FORMAT: Warning("format-zero-length") "the format is empty, so its arguments are lost";
    UNTERMINATED: Warning("format") "the array that holds this format has no room for its `\\0`";
    TRUTH_AS_CHARACTER: Warning("format") "`%c` prints this truth value as a control character";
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

/// The functions that were found to pass a format on. Their later calls are checked too.
#[derive(Default)]
pub(crate) struct Wrappers(FxHashMap<Symbol, Signature>);

fn signature(unit: Unit<'_, '_>, wrappers: &Wrappers, callee: DeclId) -> Option<Signature> {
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
    if !wrappers.0.is_empty()
        && let Some(&found) = wrappers.0.get(&decl.name?)
    {
        return Some(found);
    }
    if function.linkage == Linkage::Internal || !unit.symbols.bytes(decl.name?).ends_with(b"f") {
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
pub(crate) fn check_call<'a>(
    unit: Unit<'_, 'a>,
    wrappers: &mut Wrappers,
    caller: DeclId,
    call: &'a Call<'a>,
) {
    let (ExprKind::DeclRef(callee) | ExprKind::Member { field: callee, .. }) =
        call.callee.without_implicit().kind
    else {
        return;
    };
    let Some((family, format, first)) = signature(unit, wrappers, callee) else { return };
    let Some(format) = call.arguments.get((format as usize).wrapping_sub(1)) else { return };
    if call.arguments.iter().any(|argument| argument.ty.is_error()) {
        return;
    }
    let arguments = call.arguments.get((first as usize).wrapping_sub(1)..);
    let mut texts = Texts { literals: SmallVec::new(), is_complete: true, steps: 0 };
    texts.find(unit, format);
    if !texts.is_complete {
        origin::check_unseen(unit, wrappers, caller, family, format, arguments);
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
                if let Some(ExprKind::StringLiteral(text)) = variable.initializer.map(|it| &it.kind)
                    && is_const(ty)
                    && unit.types.size_of(ty).is_some_and(|size| size <= text.bytes.len() as u64)
                    && !text.bytes.contains(&0)
                {
                    unit.warn_at(&UNTERMINATED, expr.span.first, |message| message.at(expr.span));
                }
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
        if text.is_empty() && !self.is_used.is_empty() {
            self.warn(&EMPTY_FORMAT, |message, span| message.at(span));
            return None;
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
            let offset = text.len() - rest.len() + start;
            rest = &rest[start + length..];
            let mut take =
                |check: &mut Self, position: Option<usize>, expected, is_amount: bool| {
                    if *is_numbered.get_or_insert(position.is_some()) != position.is_some() {
                        check.warn(&MIXED_POSITIONS, |message, span| message.at(span));
                        return None;
                    }
                    next += 1;
                    let index = position.unwrap_or(next) - 1;
                    if check.arguments.is_some_and(|it| index >= it.len()) {
                        // Clang keeps the narrower name for a plain conversion that lacks its value.
                        let is_plain = position.is_none() && !is_amount;
                        let written = String::from_utf8_lossy(written);
                        match is_plain {
                            true => {
                                check.warn(&MISSING_ARGUMENT, |it, span| it.with(span, &[&written]))
                            }
                            false => check.warn(&MALFORMED, |it, span| {
                                it.with(span, &[&written, &"has no argument"])
                            }),
                        }
                        return None;
                    }
                    let value =
                        (!is_amount).then_some(Place { text, offset, conversion: &conversion });
                    check.argument(index, expected, written, value);
                    Some(())
                };
            if let Some(fault) = conversion.fault(self.family, self.unit) {
                self.report_fault(fault, written)?;
            }
            for amount in [conversion.width, conversion.precision] {
                if let Amount::Argument(position) = amount {
                    take(self, position, Some(Expected::STAR), true)?;
                }
            }
            if conversion.takes_argument(self.family) {
                take(
                    self,
                    conversion.position,
                    Expected::of(&conversion, self.family, self.unit),
                    false,
                )?;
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

    fn argument(
        &mut self,
        index: usize,
        expected: Option<Expected>,
        written: &[u8],
        place: Option<Place<'_>>,
    ) {
        let (unit, length, written) = (self.unit, written.len(), String::from_utf8_lossy(written));
        let Some(argument) = self.arguments.and_then(|it| it.get(index)) else { return };
        self.is_used[index] = true;
        if self.family == Family::Print && written.ends_with('c') && unit.is_truth_value(argument) {
            unit.warn_at(&TRUTH_AS_CHARACTER, argument.span.first, |message| {
                message.at(argument.span).help("write `%d`")
            });
        }
        if let Some(expected) = expected.filter(|expected| !expected.accepts(argument, unit)) {
            unit.warn_at(&WRONG_ARGUMENT, argument.span.first, |message| {
                let ty = argument::type_before_promotion(argument);
                let warning = message
                    .with(argument.span, &[&written, &expected.describe(unit), &unit.spell(ty)]);
                let Some(fitting) = argument::conversion_for(ty, self.family, unit) else {
                    return warning;
                };
                let mut warning = warning
                    .help(format!("`%{fitting}` is the conversion for `{}`", unit.spell(ty)));
                warning
                    .edits
                    .extend(place.and_then(|it| it.edit(unit, self.format, length, &fitting)));
                warning
            });
        }
    }
}
