//! The types that need no declaration. Each is declared when its name is first used.

use rcfe_ast::{ArraySize, BuiltinType, Decl, DeclId, DeclKind, Field, TagKind, Type, TypeKind};
use rcfe_base::{Location, Span, Symbol};
use rcfe_platform::target::{System, VaField, VaList};
use rcfe_platform::{Language, Target, intrinsics};

use crate::Sema;
use crate::opencl::library::is_type_name;

#[derive(Clone, Copy)]
enum Predeclared {
    Builtin(BuiltinType),
    VaList,
    MicrosoftVaList,
    SizeType,
}

impl Predeclared {
    fn find(name: &[u8], language: &Language, target: &Target) -> Option<Self> {
        Some(match name {
            b"__builtin_va_list" => Self::VaList,
            b"__builtin_ms_va_list" if target.has_microsoft_va_list => Self::MicrosoftVaList,
            b"__int128_t" if target.has_int128 => Self::Builtin(BuiltinType::Int128),
            b"__uint128_t" if target.has_int128 => Self::Builtin(BuiltinType::UnsignedInt128),
            b"size_t" if language.microsoft && target.system == System::WindowsMsvc => {
                Self::SizeType
            }
            _ => return None,
        })
    }
}

/// Whether `name` is a type without any declaration.
pub fn predeclares_type(name: &[u8], language: &Language, target: &Target) -> bool {
    Predeclared::find(name, language, target).is_some()
        || is_type_name(name, language, target)
        || intrinsics::find_type(name, target, &[]).is_some()
}

impl<'a> Sema<'_, 'a> {
    /// The declaration of an ordinary identifier. Predeclared types and constants, of C and of
    /// OpenCL C, are declared here on first use; builtin functions are not.
    #[inline]
    pub(crate) fn lookup(&mut self, name: Symbol) -> Option<DeclId> {
        self.scopes.ordinary(name).or_else(|| self.declare_predeclared(name))
    }

    #[inline(never)]
    pub(crate) fn declare_predeclared(&mut self, name: Symbol) -> Option<DeclId> {
        let ty = match Predeclared::find(self.bytes_of(name), self.language, &self.types.target) {
            Some(Predeclared::Builtin(builtin)) => Type::builtin(builtin),
            Some(Predeclared::VaList) => self.va_list_target(),
            Some(Predeclared::MicrosoftVaList) => self.types.pointer_to(Type::CHAR),
            Some(Predeclared::SizeType) => self.types.target.size_type.into(),
            None if self.language.is_opencl() => return self.declare_opencl_name(name),
            None => return self.declare_intrinsic_name(name),
        };
        Some(self.predeclare(DeclKind::Typedef, name, ty))
    }

    pub(crate) fn predeclare(&mut self, kind: DeclKind<'a>, name: Symbol, ty: Type) -> DeclId {
        let decl = self.add_predeclared(kind, name, ty);
        self.scopes.bind_at_file_scope(name, decl);
        self.top_level.push(decl);
        decl
    }

    fn add_predeclared(&mut self, kind: DeclKind<'a>, name: Symbol, ty: Type) -> DeclId {
        let mut decl = Decl::new(kind, Some(name), Location::NONE, Span::NONE, ty);
        decl.is_implicit = true;
        self.decls.add(decl)
    }

    /// The type that `__builtin_va_list` names.
    pub(crate) fn va_list_type(&mut self) -> Type {
        match self.lookup(self.session.intern("__builtin_va_list")) {
            Some(decl) if self.decls[decl].is_implicit => self.typedef_type(decl),
            _ => self.va_list_target(),
        }
    }

    /// What each target's procedure call standard makes of `va_list`.
    fn va_list_target(&mut self) -> Type {
        if let Some(ty) = self.declarations.va_list {
            return ty;
        }
        let ty = match self.types.target.va_list {
            VaList::CharPointer => self.types.pointer_to(Type::CHAR),
            VaList::VoidPointer => self.types.pointer_to(Type::VOID),
            VaList::Record(tag, fields) => self.va_list_record(tag, fields),
            VaList::Array(fields) => {
                let element = self.va_list_record("__va_list_tag", fields);
                self.types.intern(TypeKind::Array { element, size: ArraySize::Constant(1) })
            }
        };
        *self.declarations.va_list.insert(ty)
    }

    fn va_list_record(&mut self, tag: &'static str, fields: &[(&'static str, VaField)]) -> Type {
        let typed = |&(name, field)| match field {
            VaField::Pointer => (name, self.types.pointer_to(Type::VOID)),
            VaField::Integer(integer) => (name, Type::from(integer)),
            VaField::UnsignedChar => (name, Type::builtin(BuiltinType::UnsignedChar)),
        };
        let fields: Vec<_> = fields.iter().map(typed).collect();
        self.predeclared_struct(tag, &fields)
    }

    /// A complete structure that is written nowhere, and whose tag is in no scope.
    pub(crate) fn predeclared_struct(
        &mut self,
        tag: &'a str,
        fields: &[(&'static str, Type)],
    ) -> Type {
        let tag = self.session.intern(tag);
        let record = self.types.add_record(TagKind::Struct, Some(tag));
        let ty = self.types.intern(TypeKind::Record(record));
        let decl = self.add_predeclared(DeclKind::Record { record, members: None }, tag, ty);
        let members = self.session.alloc_slice(fields.iter().map(|&(name, ty)| {
            let name = self.session.intern(name);
            let field =
                self.add_predeclared(DeclKind::Field(Field::new(record, 0, 0, None)), name, ty);
            self.declarations.members.insert((record, name), field);
            field
        }));
        self.set_record_members(record, decl, members);
        self.lay_out_record(record, decl, Location::NONE);
        ty
    }
}
