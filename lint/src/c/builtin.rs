//! Arguments that a builtin, or a function with an attribute, can't honour.

use rcfe_ast::{AttributeKind, Call, Expr, ExprKind, Type, TypeQuery};
use rcfe_base::{Symbol, messages};

use crate::checker::{Checker, as_written};

messages! {
    ASSUMED_EFFECT: Warning("assume") "this assumption has a side effect, so it is ignored";
    ALIGNMENT_IN_BYTES: Warning("alloca-with-align-alignof") "this alignment is counted in bits, but `alignof` gives bytes";
    NAND: Warning("sync-fetch-and-nand-semantics-changed") "this computes `~(a & b)`, but before GCC 4.4 it computed `~a & b`";
    HUGE_ALIGNMENT: Warning("builtin-assume-aligned-alignment") "no alignment above 4 GiB is assumed";
    ODD_ALIGNMENT: Warning("non-power-of-two-alignment") "an alignment must be a power of two, and {} is none";
    MISALIGNED: Warning("align-mismatch") "this points to something aligned to {}, but the parameter needs {}";
    LEAVES_BASE: Warning("tcb-enforcement") "`{}` is not in the trusted computing base `{}`, as its caller is";
    RULED_OUT: Warning("nan-infinity-disabled") "the flags promise that there is no {}, so the compiler may assume this away";
    BAD_ORDER: Warning("atomic-memory-ordering") "this memory order is not valid for {}";
    SMALL_ALLOCATION: Warning("alloc-size") "this allocates {} bytes, but one `{}` takes {}";
}

impl<'a> Checker<'_, 'a> {
    /// `name` is without its `__builtin_`.
    pub(crate) fn check_builtin_call(&self, expr: &Expr<'a>, name: &[u8], call: &'a Call<'a>) {
        let unit = self.unit;
        match (name, &*call.arguments) {
            (b"assume" | b"__assume", [fact]) if unit.has_side_effects(fact, true) => {
                unit.warn_at(&ASSUMED_EFFECT, fact.span.first, |message| message.at(fact.span));
            }
            (b"alloca_with_align", [_, alignment])
                if let ExprKind::TypeQuery {
                    query: TypeQuery::AlignOf | TypeQuery::PreferredAlignOf,
                    ..
                } = alignment.without_implicit().kind =>
            {
                unit.warn_at(&ALIGNMENT_IN_BYTES, alignment.span.first, |message| {
                    message.at(alignment.span).help("multiply it by 8")
                });
            }
            (b"assume_aligned", [_, alignment, ..])
                if unit.fold_integer(alignment) > Some(1 << 32) =>
            {
                unit.warn_at(&HUGE_ALIGNMENT, expr.span.first, |message| {
                    message.at(alignment.span)
                });
            }
            _ if let Some(what) = self.value_ruled_out(name) => {
                unit.warn_at(&RULED_OUT, expr.span.first, |message| {
                    message.with(expr.span, &[&what])
                });
            }
            _ if name.starts_with(b"__sync_") && name.windows(4).any(|word| word == b"nand") => {
                unit.warn_at(&NAND, expr.span.first, |message| message.at(call.callee.span));
            }
            _ => {}
        }
    }

    /// What a builtin asks about or gives, if `-ffast-math` or its like says that there is none.
    fn value_ruled_out(&self, name: &[u8]) -> Option<&'static str> {
        let generation = &self.unit.language.generation;
        match name {
            b"isnan" | b"isunordered" | b"nan" | b"nanf" | b"nanl"
                if generation.assumes_no_nans =>
            {
                Some("NaN")
            }
            b"isinf" | b"isinf_sign" | b"isfinite" | b"inf" | b"inff" | b"infl"
                if generation.assumes_no_infinities =>
            {
                Some("infinity")
            }
            _ => None,
        }
    }

    /// Checks a call against what the attributes of its function and of its caller ask.
    pub(crate) fn check_promises(&self, expr: &Expr<'a>, call: &'a Call<'a>) {
        let (unit, Some(callee)) = (self.unit, call.direct_callee()) else { return };
        for attribute in unit.decls[callee].attributes {
            if let AttributeKind::AllocAlign(position) = attribute.kind
                && let Some(argument) = call.arguments.get((position as usize).wrapping_sub(1))
                && let Some(value) = unit.fold_integer(argument).filter(|it| it.count_ones() != 1)
            {
                unit.warn_at(&ODD_ALIGNMENT, argument.span.first, |it| {
                    it.with(argument.span, &[&value])
                });
            }
        }
        for attribute in unit.decls[self.returning].attributes {
            use AttributeKind::{Builtin, EnforceTCB, EnforceTCBLeaf};
            if let EnforceTCB(base) = attribute.kind
                && !unit.has_attribute(callee, |it| {
                    matches!(it, Builtin)
                        || matches!(it, EnforceTCB(own) | EnforceTCBLeaf(own) if *own == base)
                })
            {
                unit.warn_at(&LEAVES_BASE, expr.span.first, |it| {
                    it.with(expr.span, &[&unit.name(callee), &base])
                });
            }
        }
        // Only a typedef can give one type two alignments.
        let parameters = unit.function(callee).map_or(&[][..], |it| it.parameters);
        for (argument, &parameter) in call.arguments.iter().zip(parameters) {
            if let Some(has) = unit
                .types
                .pointee(as_written(argument).ty)
                .and_then(|it| unit.types.typedef_alignment(it))
                && let Some(needs) = unit
                    .types
                    .pointee(unit.decls[parameter].ty)
                    .and_then(|it| unit.types.align_of(it))
                && has < needs
            {
                unit.warn_at(&MISALIGNED, argument.span.first, |it| {
                    it.with(argument.span, &[&has, &needs])
                });
            }
        }
    }

    /// The operands are in the tree's order: pointer, order, value, order on failure.
    pub(crate) fn check_memory_orders(&self, name: Symbol, operands: &'a [Expr<'a>]) {
        // Relaxed, consume, acquire, release, acquire and release, sequentially consistent.
        const FOR_LOAD: &[i128] = &[0, 1, 2, 5];
        const FOR_STORE: &[i128] = &[0, 3, 5];
        const ANY: &[i128] = &[0, 1, 2, 3, 4, 5];
        let (unit, name) = (self.unit, self.unit.symbols.name(name));
        let check = |position: usize, allowed: &[i128], what: &str| {
            if let Some(order) = operands.get(position)
                && unit.fold_integer(order).is_some_and(|value| !allowed.contains(&value))
            {
                unit.warn_at(&BAD_ORDER, order.span.first, |message| {
                    message.with(order.span, &[&what])
                });
            }
        };
        match () {
            // OpenCL C numbers its orders alike, but has a scope among the operands.
            () if name.ends_with("init") || name.contains("opencl") || name.contains("scoped") => {}
            () if name.contains("load") => check(1, FOR_LOAD, "a load"),
            () if name.contains("store") || name.ends_with("clear") => {
                check(1, FOR_STORE, "a store")
            }
            () => {
                check(1, ANY, "an atomic operation");
                if name.contains("compare_exchange") {
                    check(3, FOR_LOAD, "a comparison that fails, which only loads");
                }
            }
        }
    }

    /// Checks the conversion of a call's result to the pointer `target`.
    #[inline]
    pub(crate) fn check_allocation(&self, target: Type, operand: &'a Expr<'a>) {
        let (unit, ExprKind::Call(call)) = (self.unit, &operand.without_parens().kind) else {
            return;
        };
        if let Some(object) = unit.types.pointee(target)
            && let Some(bytes @ 1..) = self.allocated_bytes(call)
            && let Some(size) = unit.types.size_of(object).filter(|&size| bytes < size.into())
        {
            unit.warn_at(&SMALL_ALLOCATION, operand.span.first, |message| {
                let warning = message.with(operand.span, &[&bytes, &unit.spell(object), &size]);
                warning.help("measure the object, as in `sizeof *pointer`")
            });
        }
    }

    fn allocated_bytes(&self, call: &'a Call<'a>) -> Option<i128> {
        let unit = self.unit;
        let marked =
            unit.decls[call.direct_callee()?].attributes.iter().find_map(|it| match it.kind {
                AttributeKind::AllocSize { elem_size, num_elems } => Some((elem_size, num_elems)),
                _ => None,
            });
        let (size, count) = marked.or_else(|| match unit.library_name(call)? {
            b"malloc" => Some((1, None)),
            b"calloc" => Some((1, Some(2))),
            b"realloc" | b"aligned_alloc" => Some((2, None)),
            _ => None,
        })?;
        let value = |position: u32| {
            unit.fold_integer(call.arguments.get((position as usize).checked_sub(1)?)?)
        };
        value(size)?.checked_mul(count.map_or(Some(1), value)?)
    }
}
