//! Array declarators (C23 6.7.7.3).

use rcfe_ast::{ArraySize, Expr, Identity, Type, TypeKind};
use rcfe_base::{Location, Span, messages};
use rcfe_platform::Standard;

use crate::Sema;
use crate::scope::ScopeKind;

messages! {
    INCOMPLETE_ELEMENT: Error "the elements of an array cannot have the incomplete type `{}`";
    ARRAY_OF_FUNCTIONS: Error "an array cannot hold functions, such as `{}`";
    FLEXIBLE_ELEMENT: Pedantic("flexible-array-extensions") "`{}` has a flexible array member, so an array of it is an extension";
    OVERALIGNED_ELEMENT: Error "the size of `{}` is not a multiple of its alignment, so it cannot be an array's element";
    SIZE_NOT_INTEGER: Error "the size of an array must be an integer, not `{}`";
    NEGATIVE_SIZE: Error "the size of this array is negative: {}";
    ZERO_SIZE: Pedantic("zero-length-array") "an array of size zero is an extension";
    TOO_LARGE: Error "an array of {} elements is too large for this target";
    STAR_OUTSIDE_PROTOTYPE: Error "`[*]` is allowed only in a function prototype";
    FOLDED_SIZE: Extension("gnu-folding-constant") "this size is not an integer constant expression, but it folds to a constant";
    VARIABLE_LENGTH: Off("vla") "this array has a variable length";
    VARIABLE_LENGTH_C89: Pedantic("vla-extension") "variable length arrays are an extension before C99";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn array_declarator(
        &mut self,
        element: Type,
        size: Option<&mut Expr<'a>>,
        at: Location,
    ) -> Type {
        let Some(expr) = size else {
            let element = self.array_element(element, at);
            return self.types.intern(TypeKind::Array { element, size: ArraySize::Incomplete });
        };
        self.expr(expr);
        self.to_value(expr);
        let expr = self.keep_operand(expr);
        let element = self.array_element(element, at);
        if expr.ty.is_error() || element.is_error() {
            return Type::ERROR;
        }
        if !self.types.is_integer(expr.ty) {
            return self.reject_type(SIZE_NOT_INTEGER.with(expr.span, &[&self.spell(expr.ty)]));
        }
        if let Some(count) = self.integer_constant(expr) {
            return self.sized_array(element, count, expr.span);
        }
        if self.language.is_opencl() {
            let Some(count) = self.fold_integer(expr) else {
                return self.refuse_opencl_variable_length(expr.span, at);
            };
            return self.sized_array(element, count, expr.span);
        }
        let message = if self.language.standard == Standard::C89 {
            &VARIABLE_LENGTH_C89
        } else {
            &VARIABLE_LENGTH
        };
        self.report(message.at(expr.span));
        let size = ArraySize::Variable(Identity(expr));
        self.types.intern(TypeKind::Array { element, size })
    }

    pub(super) fn star_array_declarator(&mut self, element: Type, at: Location) -> Type {
        if self.scopes.kind() != ScopeKind::Prototype {
            return self.reject_type(STAR_OUTSIDE_PROTOTYPE.at(at));
        }
        if self.language.is_opencl() {
            return self.refuse_opencl_variable_length(at.into(), at);
        }
        self.report(VARIABLE_LENGTH.at(at));
        let element = self.array_element(element, at);
        self.types.intern(TypeKind::Array { element, size: ArraySize::Star })
    }

    /// `element`, or the error type if no array can hold it.
    fn array_element(&self, element: Type, at: Location) -> Type {
        let spelled = || self.spell(element);
        match self.types.kind(element) {
            TypeKind::Function(_) => {
                return self.reject_type(
                    ARRAY_OF_FUNCTIONS
                        .with(at, &[&spelled()])
                        .help("make it an array of pointers to them"),
                );
            }
            _ if !self.types.has_size(element) => {
                return self.reject_type(
                    self.explain_incomplete(INCOMPLETE_ELEMENT.with(at, &[&spelled()]), element),
                );
            }
            TypeKind::Record(record) if self.types.record(record).has_flexible_array => {
                self.report(FLEXIBLE_ELEMENT.with(at, &[&spelled()]));
            }
            _ => {}
        }
        if self.types.layout(element).is_some_and(|layout| {
            layout.size % u64::from(layout.align) != 0 && !self.types.is_array(element)
        }) {
            return self.reject_type(OVERALIGNED_ELEMENT.with(at, &[&spelled()]));
        }
        self.opencl_array_element(element, at)
    }

    fn sized_array(&mut self, element: Type, count: i128, span: Span) -> Type {
        if count < 0 {
            return self.reject_type(NEGATIVE_SIZE.with(span, &[&count]));
        }
        if count == 0 {
            self.report(ZERO_SIZE.at(span));
        }
        // A size must fit in `size_t`, and its number of bits in 64.
        let limit = 1 << (8 * u32::from(self.types.target.pointer.size)).min(61);
        let bytes = count.saturating_mul(self.types.size_of(element).unwrap_or(1).into());
        match u64::try_from(count) {
            Ok(count) if bytes < limit => {
                self.types.intern(TypeKind::Array { element, size: ArraySize::Constant(count) })
            }
            _ => self.reject_type(TOO_LARGE.with(span, &[&count])),
        }
    }

    /// Where a variably modified type is not allowed, GNU C takes one whose sizes all fold.
    pub(super) fn fold_variable_lengths(&mut self, ty: Type, at: Location) -> Option<Type> {
        let folded = self.with_folded_lengths(ty)?;
        if !folded.is_error() {
            self.report(FOLDED_SIZE.at(at));
        }
        Some(folded)
    }

    fn with_folded_lengths(&mut self, ty: Type) -> Option<Type> {
        if !self.types.is_variably_modified(ty) {
            return Some(ty);
        }
        let folded = match self.types.kind(ty) {
            TypeKind::Pointer(pointee) => {
                let pointee = self.with_folded_lengths(pointee)?;
                self.types.pointer_to(pointee)
            }
            TypeKind::Array { element, size } => {
                let element = self.with_folded_lengths(element)?;
                match size {
                    ArraySize::Variable(expr) => {
                        self.sized_array(element, self.fold_integer(&expr)?, expr.span)
                    }
                    ArraySize::Star => return None,
                    size => self.types.intern(TypeKind::Array { element, size }),
                }
            }
            _ => return None,
        };
        Some(if folded.is_error() {
            folded
        } else {
            folded.qualified(self.types.desugared(ty).local_qualifiers())
        })
    }
}
