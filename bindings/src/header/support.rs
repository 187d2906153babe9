//! The helper types that bindings name. They stand in a module of their own, where the header's
//! constants can't turn their variables into patterns.

use rcfe_ast::{BuiltinType, Type};

use super::Generator;
use crate::rust::indented;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Support {
    BitfieldUnit,
    IncompleteArray,
    Unaligned,
    Complex,
    Float16,
    Float128,
    LongDouble,
}

impl Support {
    fn name(self) -> &'static str {
        match self {
            Self::BitfieldUnit => "__BindgenBitfieldUnit",
            Self::IncompleteArray => "__IncompleteArrayField",
            Self::Unaligned => "__BindgenUnaligned",
            Self::Complex => "__BindgenComplex",
            Self::Float16 => "__BindgenFloat16",
            Self::Float128 => "__BindgenFloat128",
            Self::LongDouble => "__BindgenLongDouble",
        }
    }
}

impl Generator<'_, '_> {
    pub(super) fn support_name(&mut self, support: Support) -> &'static str {
        self.support.insert(support);
        support.name()
    }

    pub(super) fn write_support(&self, text: &mut String) {
        let definition = |&support: &Support| {
            let float = match support {
                Support::BitfieldUnit => {
                    return [
                        include_str!("bitfield_unit.rs.in"),
                        include_str!("../rust/bits.rs.in"),
                    ]
                    .concat();
                }
                Support::IncompleteArray => return include_str!("incomplete_array.rs.in").into(),
                Support::Unaligned => return include_str!("unaligned.rs.in").into(),
                Support::Complex => return include_str!("complex.rs.in").into(),
                Support::Float16 => BuiltinType::Float16,
                Support::Float128 => BuiltinType::Float128,
                Support::LongDouble => BuiltinType::LongDouble,
            };
            format!(
                "/// The bits of a `{}`, which Rust has no type for.\n#[repr(transparent)]\n\
                #[derive(Debug, Default, Copy, Clone)]\npub struct {}(pub {});\n",
                float.spelling(),
                support.name(),
                self.storage(Type::builtin(float)),
            )
        };
        if !self.support.is_empty() {
            let definitions = Vec::from_iter(self.support.iter().map(definition)).join("\n");
            emit!(
                text,
                "pub use self::__rcfe_support::*;\n#[allow(dead_code)]\nmod __rcfe_support {{"
            );
            emit!(text, "{}}}", indented(&definitions));
        }
    }
}
