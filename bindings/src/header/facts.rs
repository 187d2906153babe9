//! What is true of a C type's Rust form: its alignment, its traits, and whether calls can pass it.

use rcfe_ast::{BuiltinType, RecordId, Type, TypeKind};
use rcfe_platform::target::FloatFormat;

use super::Generator;
use super::items::Item;
use super::settings::EnumVariation;

/// A set of derivable traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits(u8);

impl Traits {
    pub const DEBUG: Self = Self(1);
    pub const COPY: Self = Self(2);
    pub const HASH: Self = Self(4);
    pub const PARTIAL_ORD: Self = Self(8);
    pub const ORD: Self = Self(16);
    pub const PARTIAL_EQ: Self = Self(32);
    pub const EQ: Self = Self(64);
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(127);
    const OF_FLOATS: Self = Self::ALL.without(Self::HASH).without(Self::ORD).without(Self::EQ);
    const NAMES: [&str; 7] =
        ["Debug", "Copy, Clone", "Hash", "PartialOrd", "Ord", "PartialEq", "Eq"];

    #[must_use]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) const fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// With the traits that its own build on.
    pub(super) fn completed(self) -> Self {
        let needs = [
            (Self::ORD, Self::EQ.with(Self::PARTIAL_ORD)),
            (Self::EQ, Self::PARTIAL_EQ),
            (Self::PARTIAL_ORD, Self::PARTIAL_EQ),
        ];
        needs
            .into_iter()
            .fold(self, |all, (one, more)| if all.has(one) { all.with(more) } else { all })
    }

    pub(super) fn names(self) -> impl Iterator<Item = &'static str> {
        (0..).zip(Self::NAMES).filter(move |&(bit, _)| self.has(Self(1 << bit))).map(|it| it.1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub(super) align: u64,
    /// Whether `repr(align)` occurs in it, which bars it from a packed type.
    pub(super) has_forced_alignment: bool,
    pub(super) traits: Traits,
    pub(super) can_be_zero: bool,
    /// Whether C has a floating-point number in it, which may travel in other registers.
    pub(super) has_float: bool,
    /// Whether Rust would pass it to a function as C does.
    pub(super) can_be_passed: bool,
}

impl Facts {
    pub(super) const fn integer(align: u64) -> Self {
        let (has_forced_alignment, has_float, traits) = (false, false, Traits::ALL);
        Self {
            align,
            has_forced_alignment,
            traits,
            can_be_zero: true,
            has_float,
            can_be_passed: true,
        }
    }

    /// Those of an aggregate of the two.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            align: self.align.max(other.align),
            has_forced_alignment: self.has_forced_alignment || other.has_forced_alignment,
            traits: self.traits.and(other.traits),
            can_be_zero: self.can_be_zero && other.can_be_zero,
            has_float: self.has_float || other.has_float,
            can_be_passed: self.can_be_passed && other.can_be_passed,
        }
    }

    /// Those of integers, of this alignment, that stand in for it.
    pub(super) fn as_storage(self, align: u64) -> Self {
        let can_be_passed = self.can_be_passed && !self.has_float;
        Self { has_float: self.has_float, can_be_passed, ..Self::integer(align) }
    }
}

impl Generator<'_, '_> {
    pub(super) fn facts_of(&mut self, ty: Type) -> Facts {
        let (types, plain) = (self.view.types, self.plain_facts_of(ty));
        let mut sugar = Some(ty).filter(|_| self.has_special_typedefs);
        while let Some(kind) = sugar.map(|ty| types.written_kind(ty)) {
            if let TypeKind::Typedef { decl, .. } = kind {
                let index = self.typedef_entry(decl, usize::MAX);
                let entry = &self.entries[index];
                if entry.is_blocked {
                    return Facts { traits: Traits::NONE, ..plain };
                } else if entry.is_opaque && matches!(entry.item, Item::Typedef(_)) {
                    return plain.as_storage(self.storage_unit(types.canonical(ty)));
                }
            }
            sugar = kind.sugar_target();
        }
        plain
    }

    fn plain_facts_of(&mut self, ty: Type) -> Facts {
        let (types, canonical) = (self.view.types, self.view.types.canonical(ty));
        let integer = Facts::integer(types.align_of(canonical).unwrap_or(1).into());
        let foreign =
            Facts { can_be_passed: false, ..Facts::integer(self.storage_unit(canonical)) };
        match types.kind(ty) {
            TypeKind::Record(id) => self.record_facts(id),
            TypeKind::Enum(id) => {
                let index = self.tag_entry(Item::Enum(id));
                let underlying =
                    self.facts_of(types.enumeration(id).underlying.unwrap_or(Type::INT));
                let entry = &self.entries[index];
                match self.style_of(entry) {
                    _ if entry.is_blocked => Facts { traits: Traits::NONE, ..underlying },
                    EnumVariation::Consts | EnumVariation::ModuleConsts => underlying,
                    style => Facts {
                        traits: self.enum_traits(),
                        can_be_zero: !matches!(style, EnumVariation::Rust { .. })
                            || self.enumerators(id).any(|(_, value)| value == 0),
                        ..underlying
                    },
                }
            }
            TypeKind::Array { element, .. } => self.facts_of(element),
            TypeKind::Atomic(value) if types.size_of(value) == types.size_of(ty) => {
                self.facts_of(value)
            }
            TypeKind::Complex(element) => {
                // Elsewhere a complex number doesn't travel as a structure of its parts would.
                let is_pair = types.target.passes_complex_as_pair();
                let facts = self.facts_of(element);
                Facts { can_be_passed: facts.can_be_passed && is_pair, ..facts }
            }
            TypeKind::Vector { element, .. } | TypeKind::ExtVector { element, .. }
                if !types.is_bool(element) =>
            {
                Facts { can_be_passed: false, ..self.facts_of(element) }
            }
            TypeKind::Pointer(_)
            | TypeKind::BlockPointer(_)
            | TypeKind::Builtin(BuiltinType::NullPointer) => integer,
            TypeKind::Builtin(builtin) if builtin.is_integer() => integer,
            _ => match types.float_format(ty) {
                Some(FloatFormat::Single | FloatFormat::Double) => {
                    Facts { traits: Traits::OF_FLOATS, has_float: true, ..integer }
                }
                Some(_) => {
                    Facts { traits: Traits::COPY.with(Traits::DEBUG), has_float: true, ..foreign }
                }
                None => foreign,
            },
        }
    }

    pub(super) fn record_facts(&mut self, id: RecordId) -> Facts {
        self.facts.get(&id).copied().unwrap_or_else(|| {
            let facts = self.plan(id).facts;
            self.facts.insert(id, facts);
            facts
        })
    }

    /// The size of the integers that hold a type which Rust lacks: the widest that divide it and are
    /// aligned to their size.
    pub(super) fn storage_unit(&self, ty: Type) -> u64 {
        let Some(layout) = self.view.types.layout(ty) else { return 1 };
        let target = self.view.target();
        let widest = if target.has_int128 { 16 } else { target.long_long.align.into() };
        u64::from(layout.align).min(widest).min(1 << layout.size.trailing_zeros().min(4))
    }
}
