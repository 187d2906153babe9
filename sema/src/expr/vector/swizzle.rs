//! Vector components (OpenCL C 6.3.7).

use rcfe_ast::syntax::Member;
use rcfe_ast::{Expr, ExprKind, Type, ValueCategory};
use rcfe_base::{Span, messages};
use rcfe_platform::OpenClVersion;
use smallvec::SmallVec;

use crate::Sema;

messages! {
    NO_SUCH_COMPONENT: Error "`{}` has no component `{}`";
    MIXED_NAMES: Error "`.{}` mixes different ways of naming components";
    WRONG_COUNT: Error "`.{}` selects {} components, and no vector type has that many";
    COLOR_NAMES: Extension("opencl-unsupported-rgba") "the component names `rgba` need OpenCL C 3.0";
}

type Lanes = SmallVec<[u32; 16]>;

/// The lane that a letter names, in the set of names that starts with `first`.
fn lane(first: u8, letter: u8) -> Option<u32> {
    let position = |names: &[u8]| names.iter().position(|&name| name == letter).map(|at| at as u32);
    match first {
        b'x' | b'y' | b'z' | b'w' => position(b"xyzw"),
        b'r' | b'g' | b'b' | b'a' => position(b"rgba"),
        b's' | b'S' => char::from(letter).to_digit(16),
        _ => None,
    }
}

/// `.lo`, `.hi`, `.even` and `.odd`, which treat three lanes as four.
fn half(accessor: &[u8], lanes: u32) -> Option<Lanes> {
    let count = lanes.div_ceil(2);
    let (start, step) = match accessor {
        b"lo" => (0, 1),
        b"hi" => (count, 1),
        b"even" => (0, 2),
        b"odd" => (1, 2),
        _ => return None,
    };
    Some((0..count).map(|index| start + index * step).collect())
}

impl<'a> Sema<'_, 'a> {
    /// Selects from the typed base of `member`, which is or points to `vector`.
    pub(in crate::expr) fn swizzle(
        &mut self,
        member: &'a mut Member<'a>,
        vector: Type,
        span: Span,
    ) -> Expr<'a> {
        let Some((lanes, ty, category)) = self.selection(member, vector, span) else {
            return self.recovery_around(member.base, span);
        };
        let Member { base, name: accessor, is_arrow, .. } = member;
        let kind = ExprKind::Swizzle { base, accessor: *accessor, lanes, is_arrow: *is_arrow };
        Expr::new(kind, span, ty, category)
    }

    /// The lanes that an accessor selects, and the type and category of the result.
    fn selection(
        &mut self,
        member: &Member<'a>,
        vector: Type,
        span: Span,
    ) -> Option<(u64, Type, ValueCategory)> {
        let (element, count) = self.types.vector(vector)?;
        let accessor = self.bytes_of(member.name);
        let qualifiers = self.types.qualifiers(member.base.ty);
        let category = if member.is_arrow { ValueCategory::LValue } else { member.base.category };
        if let &[letter @ b'w'..=b'z'] = accessor
            && let Some(only) = lane(letter, letter).filter(|&lane| lane < count)
        {
            return Some((only.into(), element.qualified(qualifiers), category));
        }
        let lanes =
            half(accessor, count).or_else(|| self.named_lanes(member, accessor, vector, span))?;
        let ty = match lanes.len() {
            1 => element,
            count => self.extended_vector(element, count as u32),
        };
        let mut seen = 0u64;
        let has_repeats = lanes.iter().filter(|&&lane| lane < 64).any(|lane| {
            let before = seen;
            seen |= 1 << lane;
            seen == before
        });
        let category = if has_repeats { ValueCategory::RValue } else { category };
        let lanes =
            lanes.iter().take(16).rfold(0, |packed, &lane| packed << 4 | u64::from(lane & 15));
        Some((lanes, ty.qualified(qualifiers), category))
    }

    fn named_lanes(
        &self,
        member: &Member<'a>,
        accessor: &[u8],
        vector: Type,
        span: Span,
    ) -> Option<Lanes> {
        let (_, count) = self.types.vector(vector)?;
        let (&first, rest) = accessor.split_first()?;
        let letters =
            if matches!(first, b's' | b'S') && !rest.is_empty() { rest } else { accessor };
        // Clang also takes hexadecimal digits without their `s`.
        let set = if matches!(first, b'c'..=b'f' | b'A'..=b'F') { b's' } else { first };
        let lanes: Option<Lanes> = letters.iter().map(|&letter| lane(set, letter)).collect();
        let text = || self.session.name(member.name);
        let diagnostic = match lanes {
            Some(lanes) if lanes.iter().all(|&lane| lane < count) => {
                let Some(version) = self.language.opencl else { return Some(lanes) };
                if matches!(lanes.len(), 1..=4 | 8 | 16) {
                    if version < OpenClVersion::V3_0 && b"rgba".contains(&first) {
                        self.report(COLOR_NAMES.at(span.last).help("use `xyzw`"));
                    }
                    return Some(lanes);
                }
                WRONG_COUNT
                    .with(span.last, &[&text(), &lanes.len()])
                    .help("select 1, 2, 3, 4, 8 or 16")
            }
            None if accessor.iter().all(|letter| b"xyzwrgbas0123456789".contains(letter))
                && accessor.len() > 1 =>
            {
                MIXED_NAMES
                    .with(span.last, &[&text()])
                    .help("use only `xyzw`, only `rgba`, or `s` and digits")
            }
            _ => {
                let names = match count {
                    0..=4 => format!("`{}`", ["x", "y", "z", "w"][..count as usize].join("`, `")),
                    _ => format!("`s0` to `s{:x}`", count.min(16) - 1),
                };
                NO_SUCH_COMPONENT
                    .with(span.last, &[&self.spell_value(vector), &text()])
                    .help(format!("its components are {names}"))
            }
        };
        self.report(diagnostic.placed_at(member.operator_at));
        None
    }
}
