//! The builtins that work on vectors.

use rcfe_ast::{Qualifiers, Type, TypeKind};

use super::arguments::Invocation;
use crate::Sema;

impl<'a> Sema<'_, 'a> {
    /// Two vectors and the constant indices of the lanes to take, or one vector and a mask.
    pub(super) fn shuffle(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 2, usize::MAX)?;
        // Clang leaves the two vectors unconverted.
        let (first, second) = (call.arguments[0].ty, call.arguments[1].ty);
        self.require_argument(call, 0, self.types.is_vector(first), "a vector")?;
        let (element, lanes) = self.types.vector(first)?;
        let count = u32::try_from(call.arguments.len() - 2).ok()?;
        if count == 0 {
            let is_mask = self
                .types
                .vector(second)
                .is_some_and(|(index, length)| length == lanes && self.types.is_integer(index));
            self.require_argument(call, 1, is_mask, "an integer vector of the same length")?;
            return Some(first);
        }
        self.require_argument(
            call,
            1,
            self.types.same_unqualified(first, second),
            "a vector of the same type",
        )?;
        for index in 2..call.arguments.len() {
            let lane = self.require_integer_constant(&mut call.arguments[index], "a lane index")?;
            let wanted = format!("-1 or a lane index below {}", 2 * u64::from(lanes));
            self.require_argument(
                call,
                index,
                (-1..2 * i128::from(lanes)).contains(&lane),
                &wanted,
            )?;
        }
        Some(match self.types.kind(first) {
            _ if count == lanes => first,
            TypeKind::ExtVector { .. } => {
                self.types.intern(TypeKind::ExtVector { element, lanes: count })
            }
            _ => self.types.intern(TypeKind::Vector { element, lanes: count }),
        })
    }

    pub(super) fn elementwise(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        count: usize,
    ) -> Option<Type> {
        // These two may be told the result for zero.
        let most = if call.name.ends_with("zg") { 2 } else { count };
        self.require_count(call, count, most)?;
        let ty = self.argument_value(call, 0);
        let element = self.types.vector(ty).map_or(ty, |(element, _)| element);
        let (suits, wanted) = match call.name.trim_start_matches("__builtin_elementwise_") {
            "abs" | "max" | "min" => (self.types.is_real(element), "numbers"),
            "add_sat" | "sub_sat" | "bitreverse" | "popcount" | "fshl" | "fshr" | "clzg"
            | "ctzg" => (self.types.is_integer(element), "integers"),
            _ => (self.types.is_floating(element), "floating-point values"),
        };
        self.require_argument(call, 0, suits, wanted)?;
        for index in 1..call.arguments.len() {
            let other = self.argument_value(call, index);
            let (suits, wanted) = match call.name.ends_with("_ldexp") {
                true => (self.is_exponent_for(ty, other), "an integer for each lane"),
                false => (self.types.same_unqualified(ty, other), "the type of the first argument"),
            };
            self.require_argument(call, index, suits, wanted)?;
        }
        Some(ty)
    }

    fn is_exponent_for(&self, value: Type, exponent: Type) -> bool {
        let [(_, lanes), (element, given)] =
            [value, exponent].map(|ty| self.types.vector(ty).unwrap_or((ty, 0)));
        lanes == given && self.types.is_integer(element)
    }

    /// Checks the mask and any indices, and returns the vector that the pointer at `pointer` leads to.
    fn masked_access(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        is_scattered: bool,
        pointer: usize,
    ) -> Option<Type> {
        let mask = self.argument_value(call, 0);
        let lanes =
            self.types.vector(mask).filter(|&(it, _)| self.types.is_bool(it)).map(|it| it.1);
        self.require_argument(call, 0, lanes.is_some(), "a vector of `bool`")?;
        if is_scattered {
            let indices = self.argument_value(call, 1);
            let suits = matches!(self.types.kind(indices), TypeKind::ExtVector { element, lanes: count }
                if self.types.is_integer(element) && Some(count) == lanes);
            self.require_argument(call, 1, suits, "an integer for each lane of the mask")?;
        }
        let pointee = self.argument_pointee(call, pointer)?;
        self.require_argument(call, pointer, self.types.is_real(pointee), "a pointer to a number")?;
        let element = self.types.unqualified(pointee);
        Some(self.types.intern(TypeKind::ExtVector { element, lanes: lanes? }))
    }

    fn masked_value(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        index: usize,
        vector: Type,
    ) -> Option<()> {
        let value = self.argument_value(call, index);
        let wanted = format!("a `{}`", self.spell(vector));
        self.require_argument(call, index, self.types.same_unqualified(value, vector), &wanted)
    }

    pub(super) fn masked_load(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        is_scattered: bool,
    ) -> Option<Type> {
        let pointer = 1 + usize::from(is_scattered);
        self.require_count(call, pointer + 1, pointer + 2)?;
        let vector = self.masked_access(call, is_scattered, pointer)?;
        if call.arguments.len() > pointer + 1 {
            self.masked_value(call, pointer + 1, vector)?;
        }
        Some(vector)
    }

    pub(super) fn masked_store(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        is_scattered: bool,
    ) -> Option<Type> {
        let pointer = 2 + usize::from(is_scattered);
        self.require_count(call, pointer + 1, pointer + 1)?;
        let vector = self.masked_access(call, is_scattered, pointer)?;
        let target = self.types.qualifiers(self.types.pointee(call.arguments[pointer].ty)?);
        self.require_argument(
            call,
            pointer,
            !target.contains(Qualifiers::CONST),
            "a pointer to what may be changed",
        )?;
        self.masked_value(call, pointer - 1, vector).map(|()| Type::VOID)
    }

    pub(super) fn reduce(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 1, 1)?;
        let ty = self.argument_value(call, 0);
        self.require_argument(call, 0, self.types.is_vector(ty), "a vector")?;
        let (element, _) = self.types.vector(ty)?;
        let takes_floats = call.name.contains("_max") || call.name.contains("_min");
        self.require_argument(
            call,
            0,
            takes_floats || self.types.is_integer(element),
            "a vector of integers",
        )?;
        Some(element)
    }
}
