//! The attributes that only some processors have.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::Choice;
use rcfe_ast::{AttributeKind, Type, TypeKind};
use rcfe_platform::Attributes;

use super::reader::Reader;

impl<'a> Reader<'_, '_, 'a> {
    /// An interrupt handler, which takes and returns nothing.
    pub fn handler(&self, kind: AttributeKind<'a>) -> Option<AttributeKind<'a>> {
        let function = self.function()?;
        let fits = function.parameters.is_empty() && self.sema.types.is_void(function.result);
        self.expect(fits, "applies only to functions that take and return nothing").map(|()| kind)
    }

    pub fn interrupt_mode<T: Choice>(&self, default: &'static str) -> Option<T> {
        let mode = self.optional_string(0)?;
        self.option(if mode.is_empty() { default } else { mode })
    }

    pub fn msp430_interrupt(&mut self) -> Option<AttributeKind<'a>> {
        let vector = self.number_in(0, 0, 63)?;
        self.handler(MSP430Interrupt(vector))
    }

    /// The processor pushes a frame and, for some exceptions, an error code.
    pub fn x86_interrupt(&self) -> Option<AttributeKind<'a>> {
        let (function, types) = (self.function()?, &self.sema.types);
        if !matches!(self.decl()?.kind, rcfe_ast::DeclKind::Function(_)) {
            return Some(AnyX86Interrupt);
        }
        self.require(types.is_void(function.result), "needs a function that returns `void`")?;
        let is_word = |ty| {
            types.is_integer(ty)
                && !types.is_signed(ty)
                && types.size_of(ty) == Some(types.target.pointer.size.into())
        };
        let fits = match *function.parameters {
            [frame] => types.is_pointer(frame),
            [frame, code] => types.is_pointer(frame) && is_word(code),
            _ => false,
        };
        self.require(fits, "needs a pointer parameter, and at most an unsigned word after it")?;
        Some(AnyX86Interrupt)
    }

    /// What a function needs to have a version for each processor.
    pub fn require_versions(&self, targets: Attributes) -> Option<()> {
        self.require(
            self.sema.session.target.has_attributes(targets),
            "is not available on this target",
        )?;
        self.require(
            self.function()?.has_prototype,
            "needs a prototype; write `(void)` for no parameters",
        )
    }

    /// `list`, unless it names a feature or a processor that x86 lacks. Other targets take words
    /// that are neither.
    pub fn features(&self, list: &'a str) -> Option<&'a str> {
        let target = &self.sema.session.target;
        let is_checked = target.has_attributes(Attributes::X86);
        match is_checked.then(|| target.fault_in_attribute(list)).flatten() {
            Some(fault) => self.ignore(format_args!("names an {fault}")),
            None => Some(list),
        }
    }

    pub fn processors(&mut self) -> Option<&'a [&'a str]> {
        self.require_versions(Attributes::X86)?;
        self.list(0, |it, index| it.identifier(index))
    }

    /// A sizeless vector's twin of a known size. SVE's predicates have a bit for each byte.
    pub fn vector_bits(&mut self, ty: Type) -> Option<Type> {
        let lane = self.sema.sizeless_lane(ty);
        let lane = lane.or_else(|| self.refuse_type("a sizeless vector type", ty))?;
        let is_predicate = self.sema.types.kind(ty) == TypeKind::Sizeless("__SVBool_t");
        let bits = self.number_in(0, 1, 1 << 19)? / if is_predicate { 8 } else { 1 };
        let lanes = bits.div_ceil(8 * self.sema.types.size_of(lane)? as u32);
        self.aggregate_of(lane, |element| TypeKind::Vector { element, lanes })
    }

    /// AltiVec has one vector of each width and sign.
    pub fn altivec_vector(&mut self, ty: Type) -> Option<Type> {
        use rcfe_ast::BuiltinType::*;
        let size = self
            .sema
            .types
            .size_of(ty)
            .filter(|_| self.sema.types.is_real(ty) && self.sema.types.builtin(ty).is_some());
        let size = size.or_else(|| self.refuse_type("an integer or floating element type", ty))?;
        let lane = match self.sema.types.builtin(ty) {
            Some(Char) => Type::builtin(UnsignedChar),
            Some(Long) if size == 8 => Type::builtin(LongLong),
            Some(UnsignedLong) if size == 8 => Type::builtin(UnsignedLongLong),
            _ => ty,
        };
        let lane = lane.qualified(self.sema.types.qualifiers(ty));
        self.aggregate_of(lane, |element| TypeKind::Vector { element, lanes: 16 / size as u32 })
    }

    pub fn aliased_builtin(&self) -> Option<&'a str> {
        let name = self.identifier(0)?;
        let is_vendors = ["arm_", "sve_", "sme_", "rvv_"].iter().any(|family| {
            name.strip_prefix("__builtin_").is_some_and(|rest| rest.starts_with(family))
        });
        self.require(is_vendors, "needs one of Arm's or RISC-V's vector builtins").map(|()| name)
    }
}
