//! What OpenCL's builtin functions do to ids, integers and memory.

use rcfe_ast::{Expr, Type};

use super::place::{Memory, Place};
use super::{Lowering, NOTHING};
use crate::simulation::finding::Use;
use crate::simulation::program::{
    Atomic, Detail, Integer, Operand, Operation, Operator, Query, Site,
};
use crate::simulation::value::combine;

/// An image is an object that holds these numbers, and whose pixels lie at unknown places.
pub(in crate::simulation) const IMAGE_QUERIES: [&str; 4] =
    ["get_image_width", "get_image_height", "get_image_depth", "get_image_array_size"];

/// The builtins whose result can differ between work-items that pass the same arguments.
const IMPURE: [&str; 12] = [
    "sub_group",
    "work_group",
    "get_",
    "pipe",
    "clock",
    "event",
    "enqueue",
    "ndrange",
    "printf",
    "atom",
    "__builtin_amdgcn",
    "__nvvm",
];

fn tag_of(name: &str) -> u32 {
    name.bytes().fold(0, |all, byte| combine(all, byte.into())) as u32
}

impl<'a> Lowering<'_, 'a> {
    /// `None` for a function that has no rule here.
    pub(super) fn builtin(
        &mut self,
        expr: &'a Expr<'a>,
        name: &str,
        arguments: &'a [Expr<'a>],
        values: &[Operand],
    ) -> Option<Operand> {
        let types = self.view.types;
        Some(match (name, values) {
            _ if name.starts_with("get_") => return self.query(expr, name, values),
            ("barrier" | "work_group_barrier" | "sub_group_barrier", [flags, ..]) => {
                let site = self.mark(expr.span);
                self.effect(Operation::Barrier(site), [*flags, NOTHING]);
                NOTHING
            }
            ("mem_fence" | "read_mem_fence" | "write_mem_fence" | "atomic_work_item_fence", _)
            | ("prefetch", _) => NOTHING,
            ("to_global" | "to_local" | "to_private", [_]) => self.unknown(),
            ("__builtin_expect", [value, _]) => *value,
            ("async_work_group_copy", &[target, source, count, event]) => self.start_copy(
                expr,
                arguments[0].ty,
                [target, source, count, Operand::Number(1), event],
            )?,
            ("async_work_group_strided_copy", &[target, source, count, stride, event]) => {
                self.start_copy(expr, arguments[0].ty, [target, source, count, stride, event])?
            }
            ("wait_group_events", &[count, events]) => {
                self.wait(expr, count, events, arguments[1].ty)?
            }
            (
                "fract" | "modf" | "sincos" | "frexp" | "lgamma_r" | "remquo",
                [inputs @ .., output],
            ) => {
                let value = self.builtin_result(name, arguments, inputs);
                let second = self.mix(0, value, NOTHING);
                let ty = types.pointee(arguments.last()?.ty)?;
                self.store(&Place::Memory(Memory::at(*output, ty, expr.span)), second);
                value
            }
            (_, &[offset, pointer]) if name.starts_with("vload") => {
                let (site, address) =
                    self.vector_site(expr, name, expr.ty, &arguments[1], [pointer, offset])?;
                self.read(site, address, expr.ty)
            }
            (_, &[value, offset, pointer]) if name.starts_with("vstore") => {
                let (site, address) = self.vector_site(
                    expr,
                    name,
                    arguments[0].ty,
                    &arguments[2],
                    [pointer, offset],
                )?;
                self.write(Site { usage: Use::Write, ..site }, address, value);
                NOTHING
            }
            _ if name.starts_with("atom_") || name.starts_with("atomic_") => {
                self.atomic(expr, name, arguments, values)?
            }
            (_, [image, place @ ..]) if name.starts_with("read_image") => {
                if self.program.detail == Detail::Addresses {
                    return Some(Operand::Omitted);
                }
                let pixel = self.builtin_result("pixel", &[], place);
                let address = self.offset(*image, pixel, 1);
                self.read(self.describe(expr.span, expr.ty, Use::Read), address, expr.ty)
            }
            _ => return self.integer_function(expr, name, arguments, values),
        })
    }

    /// The result of a builtin that has no rule.
    pub(super) fn builtin_result(
        &mut self,
        name: &str,
        arguments: &[Expr<'a>],
        values: &[Operand],
    ) -> Operand {
        if self.program.detail == Detail::Addresses {
            return Operand::Omitted;
        }
        let reads_memory =
            arguments.iter().take(values.len()).any(|it| self.view.types.is_pointer(it.ty));
        if reads_memory || values.is_empty() || IMPURE.iter().any(|part| name.contains(part)) {
            return self.unknown();
        }
        values.iter().fold(NOTHING, |all, &value| self.mix(tag_of(name), all, value))
    }

    fn query(&mut self, expr: &'a Expr<'a>, name: &str, values: &[Operand]) -> Option<Operand> {
        let query = match name {
            "get_global_id" => Query::GlobalId,
            "get_local_id" => Query::LocalId,
            "get_group_id" => Query::GroupId,
            "get_global_size" => Query::GlobalSize,
            "get_local_size" | "get_enqueued_local_size" => Query::LocalSize,
            "get_num_groups" => Query::GroupCount,
            "get_global_offset" => return Some(Operand::Number(0)),
            "get_local_linear_id" => return Some(self.linear_id(Query::LocalId, Query::LocalSize)),
            "get_global_linear_id" => {
                return Some(self.linear_id(Query::GlobalId, Query::GlobalSize));
            }
            "get_image_dim" => {
                let (image, (_, count)) = (*values.first()?, self.view.types.vector(expr.ty)?);
                return Some((0..count.min(3) as u8).fold(Operand::Number(0), |sizes, index| {
                    let size = self.image_size(expr, image, index.into());
                    self.insert(sizes, (index, count), size, true)
                }));
            }
            _ => {
                let index = IMAGE_QUERIES.iter().position(|&it| it == name)?;
                return Some(self.image_size(expr, *values.first()?, index as i64));
            }
        };
        Some(self.compute(Operation::Query(query), [*values.first()?, NOTHING]))
    }

    fn linear_id(&mut self, id: Query, size: Query) -> Operand {
        (0..3).rev().fold(Operand::Number(0), |outer, dimension| {
            let [id, size] = [id, size].map(|query| {
                self.compute(Operation::Query(query), [Operand::Number(dimension), NOTHING])
            });
            let start = self.binary(Operator::Multiply, Integer::LONG, outer, size);
            self.binary(Operator::Add, Integer::LONG, start, id)
        })
    }

    fn image_size(&mut self, expr: &'a Expr<'a>, image: Operand, index: i64) -> Operand {
        let address = self.offset(image, Operand::Number(index), 4);
        self.load(&Place::Memory(Memory::at(address, Type::INT, expr.span)))
    }

    fn integer_function(
        &mut self,
        expr: &'a Expr<'a>,
        name: &str,
        arguments: &'a [Expr<'a>],
        values: &[Operand],
    ) -> Option<Operand> {
        use Operator::{Add, Maximum, Minimum, Multiply, Subtract};
        let (ty, first) = (self.integer(expr.ty)?, arguments.first()?.ty);
        let argument_type = self.integer(first)?;
        Some(match (name, values) {
            ("min", &[a, b]) => self.binary(Minimum, ty, a, b),
            ("max", &[a, b]) => self.binary(Maximum, ty, a, b),
            ("mul24", &[a, b]) => self.binary(Multiply, ty, a, b),
            ("clamp", &[value, low, high]) => {
                let raised = self.binary(Maximum, ty, value, low);
                self.binary(Minimum, ty, raised, high)
            }
            ("mad24", &[a, b, c]) => {
                let product = self.binary(Multiply, ty, a, b);
                self.binary(Add, ty, product, c)
            }
            ("abs", &[value]) if argument_type.is_signed => {
                let negated = self.binary(Subtract, argument_type, Operand::Number(0), value);
                let size = self.binary(Maximum, argument_type, value, negated);
                self.convert(size, first, expr.ty)
            }
            ("select", &[otherwise, then, condition]) if !self.view.types.is_vector(expr.ty) => {
                self.choose(
                    expr.ty,
                    |this, label| this.branch(condition, false, label),
                    |_, is_first| if is_first { then } else { otherwise },
                )
            }
            (_, &[value]) if name.starts_with("convert_") && !name.contains("_sat") => {
                self.convert(value, first, expr.ty)
            }
            _ => return None,
        })
    }

    /// The access of a `vload` or a `vstore`, whose offset counts whole vectors.
    fn vector_site(
        &mut self,
        expr: &'a Expr<'a>,
        name: &str,
        data: Type,
        pointer: &'a Expr<'a>,
        [start, offset]: [Operand; 2],
    ) -> Option<(Site, Operand)> {
        let types = self.view.types;
        let (element, count) =
            (types.pointee(pointer.ty)?, types.vector(data).map_or(1, |it| it.1));
        let is_aligned = name.contains("a_half");
        let site = self.describe(expr.span, element, Use::Read);
        let stride = site.size * if is_aligned { count.next_power_of_two() } else { count };
        let site = Site { size: site.size * count, integer: None, is_signal: false, ..site };
        Some((
            Site { alignment: if is_aligned { stride } else { 1 }, ..site },
            self.offset(start, offset, stride),
        ))
    }

    fn atomic(
        &mut self,
        expr: &'a Expr<'a>,
        name: &str,
        arguments: &'a [Expr<'a>],
        values: &[Operand],
    ) -> Option<Operand> {
        let types = self.view.types;
        let (address, ty) = (*values.first()?, types.pointee(arguments.first()?.ty)?);
        let site = Site { integer: None, ..self.describe(expr.span, ty, Use::Write) };
        let (mut atomic, mut is_signal) = (Atomic::Update, true);
        if name == "atomic_init" {
            self.write(site, address, *values.get(1)?);
            return Some(NOTHING);
        } else if name.ends_with("cmpxchg") {
            // A lock expects a constant, and a loop that retries an update expects what it read.
            (atomic, is_signal) =
                (Atomic::CompareExchange, matches!(values.get(1)?, Operand::Number(_)));
        } else if name.contains("compare_exchange") {
            self.effect(Operation::Clobber, [*values.get(1)?, NOTHING]);
            atomic = Atomic::CompareExchange;
        } else if name.contains("load") {
            atomic = Atomic::Load;
        } else if ["store", "clear", "xchg", "exchange"].iter().any(|it| name.contains(it)) {
            atomic = Atomic::Store;
        }
        let site = Site { usage: Use::Atomic, atomic: Some(atomic), is_signal, ..site };
        Some(self.read(site, address, Type::INT))
    }

    fn start_copy(
        &mut self,
        expr: &'a Expr<'a>,
        target: Type,
        values: [Operand; 5],
    ) -> Option<Operand> {
        let site = self.describe(expr.span, self.view.types.pointee(target)?, Use::Write);
        let site = self.add_site(Site { alignment: 1, ..site });
        self.pass(&values);
        Some(self.compute(Operation::StartCopy(site), [NOTHING; 2]))
    }

    fn wait(
        &mut self,
        expr: &'a Expr<'a>,
        count: Operand,
        events: Operand,
        pointer: Type,
    ) -> Option<Operand> {
        let ty = self.view.types.pointee(pointer)?;
        let Operand::Number(count @ 0..=16) = count else {
            self.effect(Operation::Wait, [Operand::Omitted, NOTHING]);
            return Some(NOTHING);
        };
        for index in 0..count {
            let address = self.offset(events, Operand::Number(index), self.size_of(ty));
            let event = self.load(&Place::Memory(Memory::at(address, ty, expr.span)));
            self.effect(Operation::Wait, [event, NOTHING]);
        }
        Some(NOTHING)
    }
}
