//! Casts that promise more than their operand can keep, and addresses that packing misaligns.

use rcfe_ast::{
    AttributeKind, CastKind, DeclId, DeclKind, Expr, ExprKind, FunctionType, Qualifiers, Type,
    TypeKind, UnaryOperator,
};
use rcfe_base::messages;

use super::origin::Origin;
use crate::checker::Checker;

messages! {
    RAISES_ALIGNMENT: Off("cast-align") "`{}` needs an alignment of {}, but this `{}` is only sure to have {}";
    DROPS_QUALIFIER: Off("cast-qual") "this cast from `{}` to `{}` drops `{}`";
    OPENS_QUALIFIER: Off("cast-qual") "this cast from `{}` to `{}` needs `const` at each level between, or a store through it can lose a qualifier";
    OF_CALL: Off("bad-function-cast") "this casts a result of type `{}` to another sort of type, `{}`";
    OTHER_SIGNATURE: Off("cast-function-type-mismatch") "a call through `{}` passes or returns other values than `{}` does";
    PACKED_ADDRESS: Warning("address-of-packed-member") "`{}` is packed, so a pointer to it may be misaligned";
}

impl<'a> Checker<'_, 'a> {
    /// Checks a written cast.
    #[inline(never)]
    pub(crate) fn check_cast(&self, cast: &'a Expr<'a>, kind: CastKind, operand: &'a Expr<'a>) {
        let types = self.unit.types;
        if let ExprKind::Call(_) = operand.kind {
            self.check_cast_of_call(cast.ty, operand);
        }
        let (Some(source), Some(target)) = (types.pointee(operand.ty), types.pointee(cast.ty))
        else {
            return;
        };
        if let (Some(source), Some(target)) = (types.as_function(source), types.as_function(target))
        {
            if !self.calls_alike(source, target) {
                self.unit.warn_at(&OTHER_SIGNATURE, cast.span.first, |message| {
                    message
                        .with(cast.span, &[&self.unit.spell(cast.ty), &self.unit.spell(operand.ty)])
                });
            }
            return;
        }
        if kind == CastKind::BitCast && types.is_complete(source) && types.is_complete(target) {
            self.check_alignment(cast, operand, source, target);
        }
        self.check_qualifiers(cast.ty, operand);
    }

    fn check_alignment(&self, cast: &Expr<'a>, operand: &'a Expr<'a>, source: Type, target: Type) {
        let (unit, types) = (self.unit, self.unit.types);
        let visible = unit.origin(operand, false).and_then(|origin| unit.alignment_at(origin));
        if let (Some(has), Some(needs)) =
            (visible.or(types.align_of(source)), types.align_of(target))
            && has < needs
        {
            unit.warn_at(&RAISES_ALIGNMENT, cast.span.first, |message| {
                let help = match unit.language.is_opencl() && types.is_vector(target) {
                    true => "use `vloadn` and `vstoren`, which need only an element's alignment",
                    false => "copy the bytes, or cast through `void *` if the alignment is certain",
                };
                message
                    .with(cast.span, &[&unit.spell(cast.ty), &needs, &unit.spell(operand.ty), &has])
                    .help(help)
            });
        }
    }

    fn check_qualifiers(&self, ty: Type, operand: &Expr<'a>) {
        const NAMED: [(Qualifiers, &str); 3] = [
            (Qualifiers::CONST, "const"),
            (Qualifiers::VOLATILE, "volatile"),
            (Qualifiers::RESTRICT, "restrict"),
        ];
        let (unit, types) = (self.unit, self.unit.types);
        let (mut source, mut target, mut is_const_so_far) = (operand.ty, ty, true);
        let (mut dropped, mut is_opened) = (Qualifiers::NONE, false);
        while let (Some(inner_source), Some(inner_target)) =
            (types.pointee(source), types.pointee(target))
        {
            (source, target) = (inner_source, inner_target);
            let [from, to] =
                [source, target].map(|it| types.qualifiers(types.innermost_element(it)));
            dropped = dropped | from.without(to);
            is_opened |= !is_const_so_far && !from.contains(to);
            is_const_so_far &= to.contains(Qualifiers::CONST);
        }
        let (at, span) = (operand.span.first, operand.span);
        if let Some((_, name)) = NAMED.iter().find(|(it, _)| dropped.contains(*it)) {
            unit.warn_at(&DROPS_QUALIFIER, at, |it| {
                it.with(span, &[&unit.spell(operand.ty), &unit.spell(ty), name])
            });
        } else if is_opened {
            unit.warn_at(&OPENS_QUALIFIER, at, |it| {
                it.with(span, &[&unit.spell(operand.ty), &unit.spell(ty)])
            });
        }
    }

    fn check_cast_of_call(&self, target: Type, call: &Expr<'a>) {
        let (unit, types) = (self.unit, self.unit.types);
        let sort = |ty| match types.kind(ty) {
            _ if !types.is_scalar(ty) => None,
            TypeKind::Builtin(_) if types.is_bool(ty) => Some("truth"),
            TypeKind::Enum(_) => Some("enumeration"),
            TypeKind::Complex(_) => Some("complex"),
            TypeKind::FixedPoint(_) => Some("fixed-point"),
            _ if types.is_integer(ty) => Some("integer"),
            _ if types.is_floating(ty) => Some("floating"),
            _ => Some("pointer"),
        };
        if sort(call.ty).zip(sort(target)).is_some_and(|(from, to)| from != to) {
            unit.warn_at(&OF_CALL, call.span.first, |message| {
                let warning = message.with(call.span, &[&unit.spell(call.ty), &unit.spell(target)]);
                warning.help("store the result in a variable first, if this is meant")
            });
        }
    }

    /// Whether calls of the two types pass the same things. `void (void)` stands for any function.
    fn calls_alike(&self, first: &FunctionType<'a>, second: &FunctionType<'a>) -> bool {
        let types = self.unit.types;
        let is_any = |it: &FunctionType<'a>| {
            types.is_void(it.result)
                && it.has_prototype
                && it.parameters.is_empty()
                && !it.is_variadic
        };
        let alike = |(&one, &other): (&Type, &Type)| {
            types.same_unqualified(one, other)
                || types.is_pointer(one) && types.is_pointer(other)
                || types.is_integer(one)
                    && types.is_integer(other)
                    && types.size_of(one) == types.size_of(other)
        };
        let (shorter, longer) = match first.parameters.len() <= second.parameters.len() {
            true => (first, second),
            false => (second, first),
        };
        let parameters_agree = !(first.has_prototype && second.has_prototype)
            || (shorter.parameters.len() == longer.parameters.len() || shorter.is_variadic)
                && first.parameters.iter().zip(second.parameters).all(alike);
        is_any(first)
            || is_any(second)
            || alike((&first.result, &second.result)) && parameters_agree
    }

    /// Notes that a packed member's address is converted to something that needs less alignment.
    #[inline]
    pub(crate) fn excuse_packed_address(&mut self, target: Type, operand: &'a Expr<'a>) {
        let (types, address) = (self.unit.types, operand.without_parens());
        if let ExprKind::Unary { operator: UnaryOperator::AddressOf, operand: member } =
            &address.kind
            && let Some((_, has)) = self.packed_member(member)
            && types
                .pointee(target)
                .and_then(|it| types.align_of(it))
                .is_none_or(|needs| needs <= has)
        {
            self.excused_address = Some(member);
        }
    }

    #[inline]
    pub(crate) fn check_address(&self, member: &'a Expr<'a>) {
        if let Some((field, _)) = self.packed_member(member)
            && !self.is_unevaluated
            && !self.excused_address.is_some_and(|it| std::ptr::eq(it, member))
        {
            self.unit.warn_at(&PACKED_ADDRESS, member.span.first, |message| {
                let warning = message.with(member.span, &[&self.unit.name(field)]);
                warning.help("copy the member to a variable, and point to that")
            });
        }
    }

    /// The packed field on the way to a member that lacks its type's alignment, and what it has.
    fn packed_member(&self, member: &'a Expr<'a>) -> Option<(DeclId, u32)> {
        let (unit, types) = (self.unit, self.unit.types);
        let is_packed = |decl| unit.has_attribute(decl, |it| matches!(it, AttributeKind::Packed));
        let (mut expr, mut offset, mut packed, mut whole) =
            (member.without_parens(), 0, None, None);
        while let ExprKind::Member { base, field: id, is_arrow } = &expr.kind
            && let DeclKind::Field(field) = unit.decls[*id].kind
        {
            let record = types.record(field.record);
            packed =
                packed.or((is_packed(*id) || record.decl.is_some_and(is_packed)).then_some(*id));
            (offset, whole) = (offset + field.bit_offset / 8, record.layout);
            expr = base.without_parens();
            if *is_arrow {
                break;
            }
        }
        let packed = packed?;
        let of_variable = match expr.kind {
            ExprKind::DeclRef(variable) => {
                unit.alignment_at(Origin { variable, offset: 0, strides: 0 })
            }
            _ => None,
        };
        let whole = whole?.align.max(of_variable.unwrap_or(1));
        let has = 1 << (offset | u64::from(whole)).trailing_zeros();
        (has < types.align_of(member.ty)?).then_some((packed, has))
    }
}
