//! The types that the tables of intrinsics write and define.

use rcfe_ast::attribute::{AlignedSpelling, AttributeForm};
use rcfe_ast::{
    AddressSpace, ArraySize, Attribute, AttributeKind, BuiltinType, DeclId, DeclKind, Qualifiers,
    Type, TypeKind,
};
use rcfe_base::{Span, Symbol};
use rcfe_platform::intrinsics::{self, Definition};

use crate::Sema;
use crate::scope::Namespace;

fn keyword_type(words: &str) -> Option<BuiltinType> {
    use BuiltinType::*;
    Some(match words {
        "void" => Void,
        "_Bool" => Bool,
        "char" => Char,
        "signed char" => SignedChar,
        "unsigned char" => UnsignedChar,
        "short" => Short,
        "unsigned short" => UnsignedShort,
        "int" => Int,
        "unsigned" | "unsigned int" => UnsignedInt,
        "long" => Long,
        "unsigned long" => UnsignedLong,
        "long long" => LongLong,
        "unsigned long long" => UnsignedLongLong,
        "__int128" => Int128,
        "unsigned __int128" => UnsignedInt128,
        "__bf16" => BFloat16,
        "_Float16" => Float16,
        "__fp16" => Half,
        "float" => Float,
        "double" => Double,
        "long double" => LongDouble,
        _ => return None,
    })
}

impl<'a> Sema<'_, 'a> {
    /// The type that a signature writes as `text`. Its typedef names are those of the file scope.
    pub(crate) fn written_type(&mut self, text: &str) -> Type {
        if let Some(pointee) = text.strip_suffix('*') {
            let pointee = self.written_type(pointee.trim_end());
            return if pointee.is_error() { pointee } else { self.types.pointer_to(pointee) };
        }
        for (word, qualifiers) in [("const", Qualifiers::CONST), ("volatile", Qualifiers::VOLATILE)]
        {
            let after = text.strip_prefix(word).and_then(|rest| rest.strip_prefix(' '));
            if let Some(rest) = text.strip_suffix(word).map(str::trim_end).or(after) {
                return self.written_type(rest).qualified(qualifiers);
            }
        }
        if let Some((pointee, space)) = text.rsplit_once(" @")
            && let Ok(space) = space.parse()
        {
            // AMD and NVIDIA number OpenCL's address spaces alike.
            let space = Qualifiers::NONE.in_space(match (space, self.language.is_opencl()) {
                (1, true) => AddressSpace::Global,
                (3, true) => AddressSpace::Local,
                (4, true) => AddressSpace::Constant,
                _ => AddressSpace::Numbered(space),
            });
            return self.written_type(pointee).qualified(space);
        }
        if let Some((element, lanes)) = text.rsplit_once(" x")
            && let Ok(lanes) = lanes.parse()
        {
            let element = self.written_type(element);
            return self.types.intern(TypeKind::Vector { element, lanes });
        }
        match text {
            _ if let Some(builtin) = keyword_type(text) => Type::builtin(builtin),
            _ if let Some(ty) = self.file_scope_typedef(text) => ty,
            "_Float16 _Complex" => {
                self.types.intern(TypeKind::Complex(Type::builtin(BuiltinType::Float16)))
            }
            _ if let Some(tag) = text.strip_prefix("enum ") => {
                let tag = self.session.symbols.borrow_mut().find(tag.as_bytes());
                let decl = tag.and_then(|tag| self.scopes.innermost(Namespace::Tag, tag));
                decl.map_or(Type::ERROR, |decl| self.decls[decl].ty)
            }
            "size_t" => self.types.target.size_type.into(),
            "ptrdiff_t" => self.types.target.ptrdiff_type.into(),
            _ => Type::ERROR,
        }
    }

    fn file_scope_typedef(&mut self, name: &str) -> Option<Type> {
        let known = self.session.symbols.borrow_mut().find(name.as_bytes());
        let name =
            known.unwrap_or_else(|| self.session.intern(self.session.allocator.alloc_str(name)));
        let decl = self.scopes.at_file_scope(name).or_else(|| self.declare_predeclared(name))?;
        matches!(self.decls[decl].kind, DeclKind::Typedef).then(|| self.typedef_type(decl))
    }

    /// Declares the typedef or the enumerator that the tables have under `name`.
    pub(crate) fn declare_intrinsic_name(&mut self, name: Symbol) -> Option<DeclId> {
        let (target, headers) = (&self.types.target, &self.intrinsics.headers);
        let ty = match intrinsics::find_definition(self.bytes_of(name), target, headers)? {
            Definition::Enumerator(value) => {
                let kind =
                    DeclKind::Enumerator { value: i128::from(value).into(), initializer: None };
                return Some(self.predeclare(kind, name, Type::INT));
            }
            Definition::Aligned { ty, bytes } => {
                let ty = self.written_type(&ty);
                let decl = self.predeclare(DeclKind::Typedef, name, ty);
                let kind = AttributeKind::Aligned {
                    spelling: AlignedSpelling::Aligned,
                    alignment_expr: None,
                    bytes,
                };
                self.add_attribute(
                    decl,
                    Attribute::new(kind, Span::NONE).in_form(AttributeForm::Implicit),
                );
                return Some(decl);
            }
            Definition::Alias(text) => self.written_type(&text),
            Definition::Sizeless { lane } => {
                let ty = self.types.intern(TypeKind::Sizeless(self.session.name(name)));
                let lane =
                    lane.map(|lane| self.written_type(&lane)).filter(|lane| !lane.is_error());
                self.intrinsics.lanes.extend(lane.map(|lane| (ty, lane)));
                ty
            }
            Definition::Tuple { vector, count } => {
                let (element, size) =
                    (self.written_type(&vector), ArraySize::Constant(count.into()));
                let vectors = self.types.intern(TypeKind::Array { element, size });
                let ty = self.predeclared_struct(self.session.name(name), &[("val", vectors)]);
                let decl = self.types.record(self.types.as_record(ty)?).decl?;
                self.scopes.bind_in_file(Namespace::Tag, name, decl);
                ty
            }
        };
        Some(self.predeclare(DeclKind::Typedef, name, ty))
    }

    /// The type of a sizeless vector's lanes; a predicate's are bytes. A tuple has none.
    pub(crate) fn sizeless_lane(&self, ty: Type) -> Option<Type> {
        self.intrinsics.lanes.get(&self.types.canonical(ty).without_local_qualifiers()).copied()
    }

    /// Declares the tuple of vectors whose tag is `name`, if there is one.
    pub(crate) fn declare_intrinsic_tag(&mut self, name: Symbol) {
        if !self.intrinsics.headers.is_empty() {
            self.lookup(name);
        }
    }
}
