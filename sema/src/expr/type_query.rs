//! `sizeof` and `alignof` (C23 6.5.4.4), and the other operators that ask about a type.

use rcfe_ast::syntax::TypeName;
use rcfe_ast::{Expr, ExprKind, Type, TypeQuery};
use rcfe_base::{Span, messages};

use super::rvalue;
use crate::Sema;

messages! {
    BIT_FIELD: Error "`{}` cannot take a bit-field";
    WRONG_TYPE: Error "`{}` needs {}, but this is `{}`";
    SIZELESS: Pedantic("pointer-arith") "`{}` of `{}` is a GNU extension";
    ALIGNMENT_OF_EXPRESSION: Extension("gnu-alignof-expression")
        "`alignof` of an expression, rather than a type, is a GNU extension";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn type_query(
        &mut self,
        query: TypeQuery,
        name: &mut TypeName<'a>,
        span: Span,
    ) -> Expr<'a> {
        let argument = self.type_name(name);
        let ty = self.answer_type(query, argument, span);
        rvalue(ExprKind::TypeQuery { query, argument, operand: None }, span, ty)
    }

    pub(super) fn expression_query(
        &mut self,
        query: TypeQuery,
        operand: &mut Expr<'a>,
        span: Span,
    ) -> Type {
        self.unevaluated_expr(operand);
        if query == TypeQuery::AlignOf {
            self.report(ALIGNMENT_OF_EXPRESSION.at(span).help("write `__alignof__`"));
        }
        if query != TypeQuery::VectorStep
            && matches!(operand.without_parens().kind, ExprKind::Member { .. })
            && self.bit_field_width(operand).is_some()
        {
            return self.refuse(BIT_FIELD.with(operand.span, &[&query.spelling()]));
        }
        self.answer_type(query, operand.ty, operand.span)
    }

    /// Checks that `query` can ask about `argument`, and returns the type of its answer.
    fn answer_type(&self, query: TypeQuery, argument: Type, span: Span) -> Type {
        let types = &self.types;
        let is_sizeless = types.is_void(argument) || types.is_function(argument);
        let needed = match query {
            _ if argument.is_error() => return Type::ERROR,
            TypeQuery::VectorStep => {
                let is_valid =
                    types.is_arithmetic(self.lane_type(argument)) || types.is_void(argument);
                (!is_valid).then_some("a number or a vector")
            }
            TypeQuery::VectorElements => (!types.is_vector(argument)).then_some("a vector"),
            TypeQuery::CountOf if !types.is_array(argument) => Some("an array"),
            _ if types.is_void(argument) && self.language.is_opencl() => Some("an object type"),
            _ if is_sizeless => {
                if self.session.is_enabled(&SIZELESS, span.first) {
                    self.report(SIZELESS.with(span, &[&query.spelling(), &self.spell(argument)]));
                }
                None
            }
            _ => {
                let (measured, action) = match query {
                    TypeQuery::SizeOf => (argument, "take the size of"),
                    TypeQuery::CountOf => (argument, "count the elements of"),
                    _ => (types.innermost_element(argument), "take the alignment of"),
                };
                if !types.has_size(measured) {
                    return self.refuse(self.incomplete(measured, span, action));
                }
                None
            }
        };
        match needed {
            Some(needed) => {
                let ty = self.spell_value(argument);
                self.refuse(WRONG_TYPE.with(span, &[&query.spelling(), &needed, &ty]))
            }
            None => self.size_type(),
        }
    }
}
