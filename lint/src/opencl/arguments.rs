//! `builtin-argument`: constant arguments of OpenCL's builtins that can't be meant, or whose result
//! the specification leaves undefined.

use rcfe_analysis::{Constant, required_local_size};
use rcfe_ast::{Call, CastKind, DeclId, DeclKind, Expr, ExprKind, Qualifiers};
use rcfe_base::messages;

use crate::Unit;

messages! {
    DIMENSION: Warning("builtin-argument") "there is no dimension {}, so `{}` always gives {}";
    SAMPLER: Warning("builtin-argument") "`{}` is undefined with this sampler: {}";
    BOUNDS: Warning("builtin-argument") "`{}` is undefined, since its lower bound {} is {} its upper bound {}";
    FENCE: Warning("builtin-argument") "{} is no combination of fence flags";
    RANGE: Warning("builtin-argument") "`{}` is undefined for {}: {}";
    ORDER: Warning("builtin-argument") "`{}` is undefined with `{}`, since it {}";
}

/// OpenCL C 6.15.15.1.
const NORMALIZED: i128 = 1;
const ADDRESSING: i128 = 0b1110;
const REPEAT: i128 = 6;
const LINEAR: i128 = 0x20;
/// The flags for `local`, `global` and image memory.
const ALL_FENCES: i128 = 0b111;

struct BuiltinCall<'c, 'a> {
    unit: Unit<'c, 'a>,
    name: &'a str,
    arguments: &'a [Expr<'a>],
}

/// `caller` is the function or the block that the call stands in.
pub(crate) fn check_call<'a>(unit: Unit<'_, 'a>, caller: DeclId, call: &'a Call<'a>) {
    let Some(callee) = call.direct_callee().filter(|&it| unit.decls[it].is_implicit) else {
        return;
    };
    let it = BuiltinCall { unit, name: unit.name(callee), arguments: call.arguments };
    match it.name {
        "get_global_id" | "get_local_id" | "get_group_id" | "get_global_offset" => it.dimension(0),
        "get_global_size" | "get_local_size" | "get_enqueued_local_size" | "get_num_groups" => {
            it.dimension(1)
        }
        "read_imagef" | "read_imageh" | "read_imagei" | "read_imageui" => it.sampler(),
        "clamp" => it.bounds(1, false),
        "smoothstep" => it.bounds(0, true),
        "barrier"
        | "work_group_barrier"
        | "sub_group_barrier"
        | "mem_fence"
        | "read_mem_fence"
        | "write_mem_fence"
        | "atomic_work_item_fence" => it.fence(),
        "mul24" | "mad24" => it.factors(),
        "powr" | "half_powr" | "native_powr" => {
            it.range(0, "the base must not be negative; use `pow`", |it| it < 0.0)
        }
        "mix" => it.range(2, "the weight must be from 0 to 1", |it| !(0.0..=1.0).contains(&it)),
        "async_work_group_strided_copy" => {
            it.range(3, "the stride must not be zero", |it| it == 0.0)
        }
        "bitfield_insert" => it.bit_field(2),
        "bitfield_extract_signed" | "bitfield_extract_unsigned" => it.bit_field(1),
        "work_group_broadcast" => it.broadcast(caller),
        "atomic_load_explicit" => it.order(1, ["release", "acq_rel"], "stores nothing"),
        "atomic_store_explicit" => it.order(2, ["acquire", "acq_rel"], "reads nothing"),
        "atomic_flag_clear_explicit" => it.order(1, ["acquire", "acq_rel"], "reads nothing"),
        "atomic_compare_exchange_strong_explicit" | "atomic_compare_exchange_weak_explicit" => {
            it.order(4, ["release", "acq_rel"], "stores nothing when it fails")
        }
        name if name.starts_with("sub_group_clustered_") => {
            let last = call.arguments.len().saturating_sub(1);
            it.range(last, "a cluster's size must be a power of two", |it| {
                !(it as u64).is_power_of_two()
            })
        }
        _ => None,
    };
}

impl<'a> BuiltinCall<'_, 'a> {
    /// An argument, or the scalar that it spreads over a vector.
    fn scalar(&self, index: usize) -> Option<&'a Expr<'a>> {
        let argument = self.arguments.get(index)?;
        Some(match &argument.without_parens().kind {
            ExprKind::Cast { kind: CastKind::VectorSplat, operand }
            | ExprKind::ImplicitCast { kind: CastKind::VectorSplat, operand } => operand,
            _ => argument,
        })
    }

    fn integer(&self, index: usize) -> Option<i128> {
        self.unit.fold_integer(self.scalar(index)?)
    }

    /// Its value, and how it is written in a message.
    fn number(&self, index: usize) -> Option<(f64, String)> {
        let scalar = self.scalar(index)?;
        if self.unit.types.is_integer(scalar.ty) {
            return self.integer(index).map(|value| (value as f64, value.to_string()));
        }
        let Constant::Float(value) = self.unit.fold(scalar)? else { return None };
        Some((value.to_f64(), (value.to_f64() as f32).to_string()))
    }

    fn dimension(&self, result: u8) -> Option<()> {
        let dimension = self.integer(0).filter(|&it| it > 2)?;
        let diagnostic = DIMENSION.with(self.arguments[0].span, &[&dimension, &self.name, &result]);
        self.unit.report(diagnostic.help("the three dimensions are 0, 1 and 2"));
        Some(())
    }

    fn sampler(&self) -> Option<()> {
        let [_, sampler, coordinates, ..] = self.arguments else { return None };
        let (types, (bits, declared)) = (self.unit.types, self.sampler_bits(sampler)?);
        let is_integer =
            types.is_integer(types.vector(coordinates.ty).map_or(coordinates.ty, |it| it.0));
        let repeats = bits & ADDRESSING >= REPEAT;
        let (reason, help) = match () {
            _ if bits & LINEAR != 0 && self.name.ends_with('i') => {
                ("integer pixels can't be filtered", "use `CLK_FILTER_NEAREST`")
            }
            _ if is_integer && bits & NORMALIZED != 0 => (
                "integer coordinates can't be normalized",
                "use `CLK_NORMALIZED_COORDS_FALSE`, or `float` coordinates",
            ),
            _ if is_integer && bits & LINEAR != 0 => (
                "integer coordinates can't be filtered",
                "use `CLK_FILTER_NEAREST`, or `float` coordinates",
            ),
            _ if repeats && bits & NORMALIZED == 0 => (
                "only normalized coordinates can repeat",
                "use `CLK_NORMALIZED_COORDS_TRUE`, or `CLK_ADDRESS_CLAMP_TO_EDGE`",
            ),
            _ => return None,
        };
        let diagnostic = SAMPLER.with(sampler.span, &[&self.name, &reason]).help(help);
        self.unit.report(
            declared.into_iter().fold(diagnostic, |it, decl| {
                it.also(self.unit.decls[decl].location, "declared here")
            }),
        );
        Some(())
    }

    /// The flags of a constant sampler, and its variable if it has one.
    fn sampler_bits(&self, sampler: &'a Expr<'a>) -> Option<(i128, Option<DeclId>)> {
        let flags = |expr: &'a Expr<'a>| match &expr.without_parens().kind {
            ExprKind::ImplicitCast { kind: CastKind::IntToOCLSampler, operand } => {
                self.unit.fold_integer(operand)
            }
            _ => None,
        };
        if let Some(bits) = flags(sampler) {
            return Some((bits, None));
        }
        let ExprKind::DeclRef(id) = sampler.without_implicit().kind else { return None };
        let DeclKind::Variable(variable) = self.unit.decls[id].kind else { return None };
        let is_constant = variable.has_static_storage
            || self.unit.types.qualifiers(self.unit.decls[id].ty).contains(Qualifiers::CONST);
        Some((flags(variable.initializer.filter(|_| is_constant)?)?, Some(id)))
    }

    fn bounds(&self, first: usize, needs_gap: bool) -> Option<()> {
        let ((low, low_text), (high, high_text)) = (self.number(first)?, self.number(first + 1)?);
        let relation =
            if low > high { "above" } else { (needs_gap && low == high).then_some("equal to")? };
        let diagnostic = BOUNDS
            .with(self.arguments[first].span, &[&self.name, &low_text, &relation, &high_text]);
        let order = if needs_gap { "smoothstep(low, high, x)" } else { "clamp(x, low, high)" };
        self.unit.report(diagnostic.help(format!("the order is `{order}`")));
        Some(())
    }

    fn fence(&self) -> Option<()> {
        let flags = self.integer(0).filter(|flags| flags & !ALL_FENCES != 0)?;
        let diagnostic = FENCE.with(self.arguments[0].span, &[&flags]);
        self.unit.report(diagnostic.help(
            "join `CLK_LOCAL_MEM_FENCE`, `CLK_GLOBAL_MEM_FENCE` and `CLK_IMAGE_MEM_FENCE` with `|`",
        ));
        Some(())
    }

    fn range(&self, index: usize, rule: &str, is_wrong: impl Fn(f64) -> bool) -> Option<()> {
        let (_, text) = self.number(index).filter(|it| is_wrong(it.0))?;
        self.unit.report(RANGE.with(self.arguments[index].span, &[&self.name, &text, &rule]));
        Some(())
    }

    fn factors(&self) -> Option<()> {
        let is_signed = self.unit.types.is_signed(self.scalar(0)?.ty);
        let fitting = if is_signed { -8_388_608.0..8_388_608.0 } else { 0.0..16_777_216.0 };
        let check = |index| {
            self.range(index, "a factor must fit in 24 bits; use `*`", |it| !fitting.contains(&it))
        };
        check(0).or_else(|| check(1))
    }

    fn bit_field(&self, offset: usize) -> Option<()> {
        let (types, ty) = (self.unit.types, self.arguments.first()?.ty);
        let width = types.integer_width(types.vector(ty).map_or(ty, |it| it.0));
        let room = i128::from(width) - self.integer(offset).unwrap_or(0);
        let rule = format!("the field must end within {width} bits");
        self.range(offset, &rule, |it| it > width.into())
            .or_else(|| self.range(offset + 1, &rule, |it| it > room as f64))
    }

    fn broadcast(&self, caller: DeclId) -> Option<()> {
        let sizes = required_local_size(&self.unit, caller)?;
        (0..3).find_map(|dimension| {
            let rule = format!("a work-group is {} wide there", sizes[dimension]);
            self.range(1 + dimension, &rule, |it| it >= sizes[dimension].into())
        })
    }

    fn order(&self, index: usize, forbidden: [&str; 2], reason: &str) -> Option<()> {
        let order = match self.integer(index)? {
            2 => "acquire",
            3 => "release",
            4 => "acq_rel",
            _ => return None,
        };
        forbidden.contains(&order).then(|| {
            let diagnostic = ORDER.with(
                self.arguments[index].span,
                &[&self.name, &format!("memory_order_{order}"), &reason],
            );
            self.unit
                .report(diagnostic.help("use `memory_order_relaxed` or `memory_order_seq_cst`"));
        })
    }
}
