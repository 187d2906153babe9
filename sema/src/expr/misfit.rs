//! The words for a value that doesn't suit the object, parameter or result that it is meant for.

use rcfe_ast::{DeclKind, Expr, ExprKind, Qualifiers, StorageClass, Type, ValueCategory};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::{Diagnostic, Location, messages};

use super::Purpose;
use super::assignable::Fit;
use crate::Sema;

// The first argument of each is a phrase such as "pass `int` as `char *`" or "passing ...".
messages! {
    INCOMPATIBLE: Error "cannot {}";
    NESTED_ADDRESS_SPACE: Error "cannot {}: the inner pointers' address spaces differ";
    INTEGER_TO_POINTER: DefaultError("int-conversion") "{} makes a pointer from an integer";
    POINTER_TO_INTEGER: DefaultError("int-conversion") "{} makes an integer from a pointer";
    INCOMPATIBLE_POINTER: DefaultError("incompatible-pointer-types")
        "{} mixes pointers to different types";
    INCOMPATIBLE_FUNCTION_POINTER: DefaultError("incompatible-function-pointer-types")
        "{} mixes functions of different types";
    POINTER_SIGN: Extension("pointer-sign") "{} changes the signedness of what is pointed to";
    DISCARDS_QUALIFIERS: Extension("incompatible-pointer-types-discards-qualifiers")
        "{} drops a qualifier";
    DISCARDS_NESTED_QUALIFIERS: Extension("incompatible-pointer-types-discards-qualifiers")
        "{} changes the qualifiers behind an inner pointer";
    FUNCTION_AND_VOID_POINTER: Pedantic("pedantic")
        "{} converts between a function pointer and `void *`, which is an extension";
    LAX_VECTOR: Off("vector-conversion") "{} reinterprets the bits of a vector";
}

impl<'a> Sema<'_, 'a> {
    #[cold]
    pub(super) fn report_misfit(
        &mut self,
        fit: Fit,
        value: &Expr<'a>,
        target: Type,
        purpose: Purpose,
        at: Location,
    ) {
        let message = match fit {
            Fit::Compatible => return,
            Fit::AddressSpace => {
                let (from, to) = (value.ty, self.plain_type(target));
                let diagnostic = self.address_space_misfit(value.span, from, to, purpose);
                return self.report(diagnostic.placed_at(at));
            }
            Fit::LaxVector => &LAX_VECTOR,
            Fit::FunctionAndVoidPointer => &FUNCTION_AND_VOID_POINTER,
            Fit::DiscardsQualifiers => &DISCARDS_QUALIFIERS,
            Fit::DiscardsNestedQualifiers => &DISCARDS_NESTED_QUALIFIERS,
            Fit::PointerSign => &POINTER_SIGN,
            Fit::IncompatiblePointer => &INCOMPATIBLE_POINTER,
            Fit::IncompatibleFunctionPointer => &INCOMPATIBLE_FUNCTION_POINTER,
            Fit::IntegerToPointer => &INTEGER_TO_POINTER,
            Fit::PointerToInteger => &POINTER_TO_INTEGER,
            Fit::NestedAddressSpace => &NESTED_ADDRESS_SPACE,
            Fit::Incompatible => &INCOMPATIBLE,
        };
        if !self.session.is_enabled(message, at) {
            return;
        }
        let (from, to) = (self.spell_value(value.ty), self.spell_value(target));
        let (verbs, objects) = match purpose {
            Purpose::Assignment => (["assign", "assigning"], format!("`{from}` to `{to}`")),
            Purpose::Initialization => {
                (["initialize", "initializing"], format!("`{to}` with `{from}`"))
            }
            Purpose::Return => (["return", "returning"], format!("`{from}` as `{to}`")),
            Purpose::Argument { .. } => (["pass", "passing"], format!("`{from}` as `{to}`")),
        };
        let phrase = format!("{} {objects}", verbs[usize::from(!fit.is_refused())]);
        let mut diagnostic =
            message.with(value.span, &[&phrase]).placed_at(at).label(format!("`{from}`"));
        if let Purpose::Argument { parameter: Some(parameter) } = purpose {
            diagnostic = diagnostic.also(self.decls[parameter].span, "the parameter");
        }
        self.report(self.with_way_out(diagnostic, fit, value, target, purpose));
    }

    /// Whether `&` before `value`, an object, gives a pointer that converts to one to `wanted`.
    fn address_suits(&self, value: &Expr<'a>, wanted: Type) -> bool {
        let object = value.without_implicit();
        let has_address = match object.kind {
            ExprKind::DeclRef(decl) | ExprKind::Member { field: decl, .. } => {
                match self.decls[decl].kind {
                    DeclKind::Variable(it) | DeclKind::Parameter(it) => {
                        it.storage_class != Some(StorageClass::Register)
                    }
                    DeclKind::Field(field) => field.width.is_none(),
                    _ => false,
                }
            }
            ExprKind::Subscript { ref base, .. } => !self.types.is_vector(base.ty),
            _ => false,
        };
        let (inner, outer) = (self.types.qualifiers(object.ty), self.types.qualifiers(wanted));
        has_address
            && outer.contains(inner)
            && self.space_encloses(outer.address_space(), inner.address_space())
    }

    fn with_way_out(
        &self,
        about: Diagnostic,
        fit: Fit,
        value: &Expr<'a>,
        to: Type,
        purpose: Purpose,
    ) -> Diagnostic {
        let (source, wanted) = (self.types.pointee(value.ty), self.types.pointee(to));
        let start = EditPlace::Before(value.span.first);
        let is_object = value.without_implicit().category == ValueCategory::LValue;
        if let Some(wanted) =
            wanted.filter(|&ty| is_object && self.types.same_unqualified(ty, value.ty))
        {
            let about = about.help("write `&` before it to take its address");
            // The object may not outlive a `return`.
            let is_safe = !matches!(purpose, Purpose::Return) && self.address_suits(value, wanted);
            return if is_safe { about.edit(start, "&") } else { about };
        }
        if source.is_some_and(|ty| self.types.same_unqualified(ty, to)) {
            return about.help("write `*` before it to use what it points to");
        }
        if let (Fit::DiscardsQualifiers, Some(source), Some(wanted)) = (fit, source, wanted) {
            let dropped = self.types.qualifiers(source).without(self.types.qualifiers(wanted));
            let name = match dropped {
                _ if dropped.contains(Qualifiers::CONST) => "const",
                _ if dropped.contains(Qualifiers::VOLATILE) => "volatile",
                _ => "restrict",
            };
            return about.help(format!("add `{name}` to what the destination points to"));
        }
        if self.types.is_void(value.ty) {
            return about.help("a `void` expression has no value to use");
        }
        if let (Purpose::Argument { parameter: Some(parameter) }, Some(source), Some(wanted)) =
            (purpose, source, wanted)
            && self.language.is_opencl()
            && self.decls[parameter].is_implicit
            && !fit.is_refused()
            && let Some(help) = self.advice_on_builtin_pointer(source, wanted)
        {
            return about.help(help);
        }
        if !fit.is_refused() {
            let to = self.spell_value(to);
            return about.help(format!("if this is meant, say so with the cast `({to})`"));
        }
        match self.vector_conversion_help(value.ty, to) {
            Some(help) => about.help(help),
            None => about,
        }
    }
}
