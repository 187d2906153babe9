//! Conversions between address spaces (OpenCL C 6.7.9).
//!
//! The named spaces are disjoint. `generic` encloses all of them but `constant`.

use rcfe_ast::{AddressSpace, Expr, Type};
use rcfe_base::{Diagnostic, Location, Span, messages};
use rcfe_platform::{Extension, OpenClVersion};

use crate::Sema;
use crate::expr::Purpose;

messages! {
    WRONG_SPACE: Error "cannot {} {} pointer {} {} one";
    DISJOINT_OPERANDS: Error "cannot {} pointers into different address spaces: {} pointer and {} one";
    NESTED_CAST: Extension("incompatible-pointer-types-discards-qualifiers")
        "casting `{}` to `{}` changes the address space behind an inner pointer";
}

fn space_name(space: AddressSpace) -> String {
    match space {
        AddressSpace::Private => "private".into(),
        AddressSpace::Global => "global".into(),
        AddressSpace::Local => "local".into(),
        AddressSpace::Constant => "constant".into(),
        AddressSpace::Generic => "generic".into(),
        AddressSpace::Numbered(number) => format!("address_space({number})"),
        _ => String::new(),
    }
}

/// What stands before "pointer" in a message: "a `global`".
fn described(space: AddressSpace) -> String {
    match space {
        _ if space.is_plain() => "a plain".into(),
        AddressSpace::Numbered(_) => format!("an `{}`", space_name(space)),
        _ => format!("a `{}`", space_name(space)),
    }
}

impl<'a> Sema<'_, 'a> {
    /// Whether a pointer into `inner` converts implicitly to a pointer into `outer`.
    #[inline]
    pub(crate) fn space_encloses(&self, outer: AddressSpace, inner: AddressSpace) -> bool {
        outer == inner
            || (outer == AddressSpace::Generic && inner != AddressSpace::Constant)
            || outer.is_plain() && inner.is_plain()
    }

    /// The one of two spaces that encloses the other.
    pub(crate) fn enclosing_space(&self, a: AddressSpace, b: AddressSpace) -> Option<AddressSpace> {
        let (a, b) = if b == AddressSpace::Default { (b, a) } else { (a, b) };
        [(a, b), (b, a)]
            .into_iter()
            .find(|&(a, b)| self.space_encloses(a, b))
            .map(|(outer, _)| outer)
    }

    /// The space that a pointer points into when its declaration names none.
    pub(crate) fn unwritten_pointee_space(&self) -> AddressSpace {
        match self.language.opencl {
            None => AddressSpace::Default,
            Some(_) if self.language.supports(Extension::GenericAddressSpace) => {
                AddressSpace::Generic
            }
            Some(_) => AddressSpace::Private,
        }
    }

    fn target_space(&self, pointer: Type) -> AddressSpace {
        self.types.address_space(self.types.pointee(pointer).unwrap_or(pointer))
    }

    /// Reports an error unless two pointers could point to the same object.
    pub(crate) fn require_shared_space(
        &self,
        action: &str,
        at: Location,
        left: &Expr<'a>,
        right: &Expr<'a>,
    ) -> bool {
        let (first, second) = (self.target_space(left.ty), self.target_space(right.ty));
        if self.enclosing_space(first, second).is_some() {
            return true;
        }
        self.report(
            DISJOINT_OPERANDS
                .with(at, &[&action, &described(first), &described(second)])
                .also(left.span, format!("`{}`", self.spell_value(left.ty)))
                .also(right.span, format!("`{}`", self.spell_value(right.ty)))
                .note("the two spaces have no memory in common"),
        );
        false
    }

    /// Checks a cast between pointer types. It may go into or out of `generic`, but not across.
    pub(crate) fn check_address_space_cast(
        &mut self,
        operand: &Expr<'a>,
        to: Type,
        span: Span,
    ) -> bool {
        let from = operand.ty;
        let (source, target) = (self.target_space(from), self.target_space(to));
        if self.enclosing_space(source, target).is_none() {
            let help = match self.is_null_pointer_constant(operand) {
                true => "a null pointer needs no cast; or cast `0`".into(),
                false => format!(
                    "cast it to `{}`{}",
                    self.pointer_into(to, source),
                    self.generic_advice(source, target)
                ),
            };
            let diagnostic = WRONG_SPACE
                .with(span, &[&"cast", &described(source), &"to", &described(target)])
                .label(format!("from `{}`", self.spell_value(from)))
                .help(help);
            self.report(self.with_default_space_note(diagnostic, target));
            return false;
        }
        let pointees = |(a, b)| self.types.pointee(a).zip(self.types.pointee(b));
        let mut nested =
            std::iter::successors(pointees((from, to)), |&pair| pointees(pair)).skip(1);
        if nested.any(|(a, b)| self.types.address_space(a) != self.types.address_space(b)) {
            self.report(NESTED_CAST.with(span, &[&self.spell_value(from), &self.spell_value(to)]));
        }
        true
    }

    /// The error for an implicit conversion to a pointer whose space doesn't enclose the source's.
    #[cold]
    pub(crate) fn address_space_misfit(
        &mut self,
        span: Span,
        from: Type,
        to: Type,
        purpose: Purpose,
    ) -> Diagnostic {
        let (source, target) = (self.target_space(from), self.target_space(to));
        let (given, wanted) = (described(source), described(target));
        let words: [&dyn std::fmt::Display; 4] = match purpose {
            Purpose::Assignment => [&"assign", &given, &"to", &wanted],
            Purpose::Initialization => [&"initialize", &wanted, &"with", &given],
            Purpose::Return => [&"return", &given, &"as", &wanted],
            Purpose::Argument { .. } => [&"pass", &given, &"as", &wanted],
        };
        let diagnostic =
            WRONG_SPACE.with(span, &words).label(format!("`{}`", self.spell_value(from)));
        if self.space_encloses(source, target) {
            let cast = self.spell_value(to);
            return diagnostic.help(format!("if it does point there, cast it with `({cast})`"));
        }
        let (mended, advice) = (self.pointer_into(to, source), self.generic_advice(source, target));
        match purpose {
            Purpose::Argument { parameter: Some(parameter) }
                if !self.decls[parameter].location.is_none() =>
            {
                let reason = self.default_space_reason(target);
                let name = self.name_of(parameter);
                diagnostic
                    .also(self.decls[parameter].span, reason.unwrap_or("the parameter".into()))
                    .help(format!("declare it `{mended}{name}`{advice}"))
            }
            Purpose::Argument { .. } => diagnostic,
            _ => {
                let what = if let Purpose::Return = purpose { "result" } else { "destination" };
                let help = format!("declare the {what} `{mended}`{advice}");
                self.with_default_space_note(diagnostic.help(help), target)
            }
        }
    }

    /// How `pointer` would be written if it pointed into `space`.
    fn pointer_into(&mut self, pointer: Type, space: AddressSpace) -> String {
        let pointee = self.types.pointee(pointer).unwrap_or(pointer);
        let moved = self.types.requalified(pointee, self.types.qualifiers(pointee).in_space(space));
        let pointer = self.types.pointer_to(moved);
        self.spell(pointer)
    }

    /// Why a pointer is into `space`, if that is the space that a pointer has by default.
    fn default_space_reason(&self, space: AddressSpace) -> Option<String> {
        let version = self.language.opencl? as u32;
        let (name, major, minor) = (space_name(space), version / 100, version / 10 % 10);
        (space == self.unwritten_pointee_space())
            .then(|| format!("no address space means `{name}` in OpenCL C {major}.{minor}"))
    }

    fn with_default_space_note(&self, diagnostic: Diagnostic, space: AddressSpace) -> Diagnostic {
        match self.default_space_reason(space) {
            Some(reason) => diagnostic.note(format!("on a pointer, {reason}")),
            None => diagnostic,
        }
    }

    /// The flag under which a pointer without an address space could point into `source`.
    fn generic_advice(&self, source: AddressSpace, target: AddressSpace) -> &'static str {
        let would_help = target == AddressSpace::Private
            && target == self.unwritten_pointee_space()
            && source != AddressSpace::Constant;
        match self.language.opencl {
            _ if !would_help => "",
            Some(OpenClVersion::V3_0 | OpenClVersion::V3_1) => {
                ", or use -cl-ext=+__opencl_c_generic_address_space"
            }
            _ => ", or use -cl-std=CL2.0",
        }
    }
}
