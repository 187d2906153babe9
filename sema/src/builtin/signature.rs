//! Reads the signatures of the builtin table.

use rcfe_ast::{BuiltinType, FunctionType, Qualifiers, Type, TypeKind};

use super::table::Entry;
use crate::Sema;

impl<'a> Sema<'_, 'a> {
    pub(super) fn builtin_type(&mut self, entry: Entry) -> Type {
        let signature = entry.row.signature;
        let unmarked = signature.strip_prefix("noreturn ");
        let (result, list) = unmarked.unwrap_or(signature).split_once('(').unwrap_or_default();
        let list = list.trim_end_matches(')');
        let written = list.split(", ").filter(|text| !matches!(*text, "" | "..."));
        let parameters: Vec<Type> =
            written.map(|text| self.signature_type(text, entry.variable)).collect();
        let result = self.signature_type(result, entry.variable);
        let mut function = FunctionType::prototype(
            result,
            self.session.alloc_slice(parameters),
            list.ends_with("..."),
        );
        function.is_noreturn = unmarked.is_some();
        self.types.function(function, &self.session.allocator)
    }

    fn signature_type(&mut self, text: &str, variable: &str) -> Type {
        if let Some(referent) = text.strip_suffix('&') {
            let referent = if referent == "va_list" {
                self.va_list_type()
            } else {
                self.signature_type(referent, variable)
            };
            // A list that is an array is passed by address anyway.
            return match self.types.array(referent) {
                Some((element, _)) => self.types.pointer_to(element),
                None => self.types.intern(TypeKind::LValueReference(referent)),
            };
        }
        if let Some(pointee) = text.strip_suffix('*') {
            let pointee = self.signature_type(pointee, variable);
            return self.types.pointer_to(pointee);
        }
        let target = &self.types.target;
        Type::builtin(match text.split_once(' ').unwrap_or((text, "")) {
            ("const", rest) => {
                return self.signature_type(rest, variable).qualified(Qualifiers::CONST);
            }
            ("volatile", rest) => {
                return self.signature_type(rest, variable).qualified(Qualifiers::VOLATILE);
            }
            ("T", _) => return self.signature_type(variable, ""),
            ("U", _) => return self.signature_type(&format!("u{variable}"), ""),
            ("C", _) => {
                let part = self.signature_type(variable, "");
                return self.types.intern(TypeKind::Complex(part));
            }
            ("va_list", _) => {
                let list = self.va_list_type();
                return self
                    .types
                    .array(list)
                    .map_or(list, |(element, _)| self.types.pointer_to(element));
            }
            ("FILE", _) => {
                let declared = self.scopes.ordinary(self.session.intern("FILE"));
                return declared.map_or(Type::VOID, |decl| self.decls[decl].ty);
            }
            ("size_t", _) => return target.size_type.into(),
            ("wchar_t", _) => return target.wchar_type.into(),
            ("u64", _) if Type::from(target.int64_type) == Type::builtin(BuiltinType::Long) => {
                BuiltinType::UnsignedLong
            }
            ("u64" | "ullong", _) => BuiltinType::UnsignedLongLong,
            ("u32", _) if target.int.size < 4 => BuiltinType::UnsignedLong,
            ("u32" | "uint", _) => BuiltinType::UnsignedInt,
            ("u16", _) => BuiltinType::UnsignedShort,
            ("u8", _) => BuiltinType::UnsignedChar,
            ("ulong", _) => BuiltinType::UnsignedLong,
            ("void", _) => BuiltinType::Void,
            ("bool", _) => BuiltinType::Bool,
            ("char", _) => BuiltinType::Char,
            ("short", _) => BuiltinType::Short,
            ("int", _) => BuiltinType::Int,
            ("long", _) => BuiltinType::Long,
            ("llong", _) => BuiltinType::LongLong,
            ("int128", _) => BuiltinType::Int128,
            ("half", _) => BuiltinType::Half,
            ("float16", _) => BuiltinType::Float16,
            ("float", _) => BuiltinType::Float,
            ("double", _) => BuiltinType::Double,
            ("ldouble", _) => BuiltinType::LongDouble,
            ("float128", _) => BuiltinType::Float128,
            _ => unreachable!("the builtin table has no type `{text}`"),
        })
    }
}
