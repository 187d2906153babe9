//! Interning. Each entry also holds its type without outer sugar and without any, so that neither
//! question needs a walk.

use rcfe_base::{Allocator, Symbol, Target};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    AddressSpace, ArraySize, BuiltinType, EnumId, Enumeration, FunctionType, Qualifiers, Record,
    RecordId, TagKind, Type, TypeKind,
};

#[derive(Debug)]
struct Entry<'a> {
    written: TypeKind<'a>,
    /// The kind of `desugared`.
    bare: TypeKind<'a>,
    desugared: Type,
    /// The qualifiers of array elements stand on the array here, so that each type has one form.
    canonical: Type,
    /// How many levels of derivation lead to a type without parts.
    depth: u16,
    is_variably_modified: bool,
    /// The alignment in bytes that the outermost typedef with an attribute sets; 0 for none.
    typedef_align: u32,
}

/// The types of one unit.
#[derive(Debug)]
pub struct Types<'a> {
    pub target: Target,
    entries: Vec<Entry<'a>>,
    interned: FxHashMap<TypeKind<'a>, Type>,
    functions: FxHashMap<FunctionType<'a>, Type>,
    records: Vec<Record<'a>>,
    enums: Vec<Enumeration<'a>>,
}

impl<'a> Types<'a> {
    pub fn new(target: Target) -> Self {
        let mut types = Self {
            target,
            entries: Vec::new(),
            interned: FxHashMap::default(),
            functions: FxHashMap::default(),
            records: Vec::new(),
            enums: Vec::new(),
        };
        types.push(TypeKind::Error, None);
        for &builtin in BuiltinType::ALL {
            types.push(TypeKind::Builtin(builtin), None);
        }
        types
    }

    fn push(&mut self, written: TypeKind<'a>, canonical: Option<Type>) -> Type {
        let ty = Type::from_index(self.entries.len());
        let (bare, desugared) = match written.sugar_target() {
            Some(target) => (self.kind(target), self.desugared(target)),
            None => (written, ty),
        };
        let part = written
            .sugar_target()
            .or(written.derived_from())
            .map(|part| &self.entries[part.index()]);
        let mut depth = part.map_or(0, |part| part.depth);
        if let TypeKind::Function(function) = written {
            depth = function
                .parameters
                .iter()
                .map(|&parameter| self.entries[parameter.index()].depth)
                .fold(depth, u16::max);
        }
        let entry = Entry {
            written,
            bare,
            desugared,
            canonical: canonical.unwrap_or(ty),
            depth: depth.saturating_add(written.derived_from().is_some().into()),
            is_variably_modified: part.is_some_and(|part| part.is_variably_modified)
                || matches!(
                    written,
                    TypeKind::Array { size: ArraySize::Variable(_) | ArraySize::Star, .. }
                ),
            typedef_align: match written {
                TypeKind::Typedef { align: align @ 1.., .. } => align,
                _ => written
                    .sugar_target()
                    .map_or(0, |target| self.entries[target.index()].typedef_align),
            },
        };
        self.entries.push(entry);
        ty
    }

    /// The handle of a type other than a function's. Built from the error type, it is that type.
    pub fn intern(&mut self, kind: TypeKind<'a>) -> Type {
        debug_assert!(!matches!(kind, TypeKind::Function(_)), "use `Types::function`");
        if let TypeKind::Builtin(builtin) = kind {
            return Type::builtin(builtin);
        }
        if let Some(&ty) = self.interned.get(&kind) {
            return ty;
        }
        let canonical = match kind.sugar_target() {
            Some(target) => Some(self.canonical(target)),
            None => self.canonical_form(kind),
        };
        if canonical.is_some_and(Type::is_error) {
            return Type::ERROR;
        }
        let ty = self.push(kind, canonical);
        self.interned.insert(kind, ty);
        ty
    }

    /// The canonical type of a kind that is no sugar; `None` if that is the kind itself.
    fn canonical_form(&mut self, kind: TypeKind<'a>) -> Option<Type> {
        let (mut form, mut hoisted) = (kind, Qualifiers::NONE);
        let part = match &mut form {
            TypeKind::Error => return Some(Type::ERROR),
            TypeKind::Complex(part)
            | TypeKind::Pointer(part)
            | TypeKind::BlockPointer(part)
            | TypeKind::LValueReference(part)
            | TypeKind::Atomic(part)
            | TypeKind::Pipe(part, _)
            | TypeKind::Array { element: part, .. }
            | TypeKind::Vector { element: part, .. }
            | TypeKind::ExtVector { element: part, .. }
            | TypeKind::Matrix { element: part, .. } => part,
            _ => return None,
        };
        *part = self.canonical(*part);
        if part.is_error() {
            return Some(Type::ERROR);
        }
        if let TypeKind::Array { .. } = kind {
            hoisted = part.local_qualifiers();
            *part = part.without_local_qualifiers();
        }
        (form != kind).then(|| self.intern(form).qualified(hoisted))
    }

    /// The handle of a function type. Unlike others it may have erroneous parts, so that the rest
    /// of a function with one bad parameter is still checked.
    pub fn function(&mut self, function: FunctionType<'a>, allocator: &Allocator<'a>) -> Type {
        if let Some(&ty) = self.functions.get(&function) {
            return ty;
        }
        // C23 6.7.7.4: the qualifiers of a parameter are no part of the function's type.
        let bare = |&parameter| self.canonical(parameter).without_local_qualifiers();
        let parameters: SmallVec<[Type; 8]> = function.parameters.iter().map(bare).collect();
        let result = self.canonical(function.result);
        let canonical =
            (result != function.result || *parameters != *function.parameters).then(|| {
                let parameters = allocator.alloc_slice_copy(&parameters);
                self.function(FunctionType { result, parameters, ..function }, allocator)
            });
        let ty = self.push(TypeKind::Function(allocator.alloc(function)), canonical);
        self.functions.insert(function, ty);
        ty
    }

    pub fn pointer_to(&mut self, pointee: Type) -> Type {
        self.intern(TypeKind::Pointer(pointee))
    }

    /// What the type is once its outer sugar is removed. Its parts keep theirs.
    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind<'a> {
        self.entries[ty.index()].bare
    }

    /// What the type is as written, sugar included.
    pub fn written_kind(&self, ty: Type) -> TypeKind<'a> {
        self.entries[ty.index()].written
    }

    /// The type without its outer sugar.
    pub fn desugared(&self, ty: Type) -> Type {
        self.entries[ty.index()].desugared.qualified(ty.local_qualifiers())
    }

    /// The type without any sugar: equal handles for equal types.
    #[inline]
    pub fn canonical(&self, ty: Type) -> Type {
        self.entries[ty.index()].canonical.qualified(ty.local_qualifiers())
    }

    /// How many pointers, arrays and functions deep the type is. Walks over it recurse this far.
    pub fn depth(&self, ty: Type) -> u32 {
        self.entries[ty.index()].depth.into()
    }

    /// Whether it is derived from a variable length array (C23 6.7.7.1).
    #[inline]
    pub fn is_variably_modified(&self, ty: Type) -> bool {
        self.entries[ty.index()].is_variably_modified
    }

    /// The alignment that an attribute on a typedef gives, which may be less than the natural one.
    pub fn typedef_alignment(&self, ty: Type) -> Option<u32> {
        Some(self.entries[ty.index()].typedef_align).filter(|&align| align != 0)
    }

    /// All qualifiers, those behind typedef names and on array elements included.
    #[inline]
    pub fn qualifiers(&self, ty: Type) -> Qualifiers {
        self.canonical(ty).local_qualifiers()
    }

    pub fn address_space(&self, ty: Type) -> AddressSpace {
        self.qualifiers(ty).address_space()
    }

    /// The type without qualifiers, keeping as much sugar as can be kept.
    #[inline]
    pub fn unqualified(&self, ty: Type) -> Type {
        let mut ty = ty.without_local_qualifiers();
        while !self.qualifiers(ty).is_empty() {
            let target = self.written_kind(ty).sugar_target();
            ty = target.unwrap_or_else(|| self.canonical(ty)).without_local_qualifiers();
        }
        ty
    }

    /// The type with exactly these qualifiers.
    pub fn requalified(&self, ty: Type, qualifiers: Qualifiers) -> Type {
        if self.qualifiers(ty) == qualifiers {
            ty
        } else {
            self.unqualified(ty).qualified(qualifiers)
        }
    }

    /// Whether two types are the same, qualifiers included.
    #[inline]
    pub fn same(&self, first: Type, second: Type) -> bool {
        self.canonical(first) == self.canonical(second)
    }

    /// Whether two types are the same but for their outermost qualifiers.
    #[inline]
    pub fn same_unqualified(&self, first: Type, second: Type) -> bool {
        self.canonical(first).index() == self.canonical(second).index()
    }

    /// Every type, without qualifiers, in the order of creation.
    pub fn all(&self) -> impl Iterator<Item = Type> + use<> {
        (0..self.entries.len()).map(Type::from_index)
    }

    pub fn add_record(&mut self, kind: TagKind, name: Option<Symbol>) -> RecordId {
        self.records.push(Record::incomplete(kind, name));
        RecordId(self.records.len() as u32 - 1)
    }

    pub fn record(&self, id: RecordId) -> &Record<'a> {
        &self.records[id.0 as usize]
    }

    pub fn record_mut(&mut self, id: RecordId) -> &mut Record<'a> {
        &mut self.records[id.0 as usize]
    }

    pub fn add_enum(&mut self, name: Option<Symbol>) -> EnumId {
        self.enums.push(Enumeration { name, ..Enumeration::default() });
        EnumId(self.enums.len() as u32 - 1)
    }

    pub fn enumeration(&self, id: EnumId) -> &Enumeration<'a> {
        &self.enums[id.0 as usize]
    }

    pub fn enumeration_mut(&mut self, id: EnumId) -> &mut Enumeration<'a> {
        &mut self.enums[id.0 as usize]
    }
}
