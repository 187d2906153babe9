//! Interning. Each entry also holds its type without outer sugar and without any, so that neither
//! question needs a walk.

use std::hash::BuildHasher;
use std::num::NonZeroU8;

use hashbrown::HashTable;
use rcfe_base::{Allocator, Symbol};
use rcfe_platform::Target;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{
    AddressSpace, ArraySize, BuiltinType, EnumId, Enumeration, FunctionType, Qualifiers, Record,
    RecordId, TagKind, Type, TypeKind,
};
use crate::Attribute;

/// It fills one line of the processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Entry<'a> {
    /// The kind of `desugared`.
    bare: TypeKind<'a>,
    desugared: Type,
    /// The qualifiers of array elements stand on the array here, so that each type has one form.
    canonical: Type,
    /// The index of the type without the qualifiers behind its sugar or on its elements.
    unqualified: u32,
    /// The index of the outermost attribute in its sugar; 0 for none.
    attributed: u32,
    /// How many levels of derivation lead to a type without parts.
    depth: u16,
    is_variably_modified: bool,
    /// The alignment in bytes that the outermost typedef with an attribute sets; 0 for none.
    typedef_align: u32,
    /// The width and signedness of a builtin integer type, which are asked for most of all.
    integer: Option<(NonZeroU8, bool)>,
    /// The last pointer to this type that was asked for, with the qualifiers of its pointee.
    pointer: Type,
}

const _: () = assert!(size_of::<Entry<'_>>() == 64);

/// The types of one unit.
#[derive(Debug)]
pub struct Types<'a> {
    pub target: Target,
    /// The expressions inside written types and designators, each after those inside it.
    pub operands: Vec<&'a crate::Expr<'a>>,
    entries: Vec<Entry<'a>>,
    /// The kind of each as it is written.
    written: Vec<TypeKind<'a>>,
    /// With its hash beside each index, the table stays small and grows without reading an entry.
    interned: HashTable<(u32, u32)>,
    records: Vec<Record<'a>>,
    enums: Vec<Enumeration<'a>>,
}

/// The table looks at both ends of a 64-bit hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<'a> Types<'a> {
    pub fn new(target: Target) -> Self {
        let mut types = Self {
            target,
            operands: Vec::new(),
            entries: Vec::new(),
            written: Vec::new(),
            interned: HashTable::with_capacity(192),
            records: Vec::new(),
            enums: Vec::new(),
        };
        types.push(TypeKind::Error, None);
        for &builtin in BuiltinType::ALL {
            let ty = types.push(TypeKind::Builtin(builtin), None);
            if builtin.is_integer() {
                let width = NonZeroU8::new(types.integer_width(ty) as u8);
                types.entries[ty.index()].integer = width.map(|it| (it, types.is_signed(ty)));
            }
        }
        types
    }

    fn push(&mut self, written: TypeKind<'a>, canonical: Option<Type>) -> Type {
        let ty = Type::from_index(self.entries.len());
        let mut entry = match written.sugar_target() {
            Some(target) => {
                Entry { desugared: self.desugared(target), ..self.entries[target.index()] }
            }
            None => {
                let part = written.derived_from().map(|part| &self.entries[part.index()]);
                let mut depth = part.map_or(0, |part| part.depth);
                if let TypeKind::Function(function) = written {
                    let depths =
                        function.parameters.iter().map(|it| self.entries[it.index()].depth);
                    depth = depths.fold(depth, u16::max);
                }
                Entry {
                    bare: written,
                    desugared: ty,
                    canonical: ty,
                    unqualified: 0,
                    attributed: 0,
                    depth: depth.saturating_add(part.is_some().into()),
                    is_variably_modified: part.is_some_and(|part| part.is_variably_modified)
                        || matches!(
                            written,
                            TypeKind::Array { size: ArraySize::Variable(_) | ArraySize::Star, .. }
                        ),
                    typedef_align: 0,
                    integer: None,
                    pointer: Type::ERROR,
                }
            }
        };
        entry.pointer = Type::ERROR;
        entry.canonical = canonical.unwrap_or(ty);
        if entry.canonical.local_qualifiers().is_empty() {
            entry.unqualified = ty.index() as u32;
        } else if written.sugar_target().is_none() {
            entry.unqualified = entry.canonical.index() as u32;
        }
        match written {
            TypeKind::Typedef { align: align @ 1.., .. } => entry.typedef_align = align,
            TypeKind::Attributed { .. } => entry.attributed = ty.index() as u32,
            _ => {}
        }
        crate::push_entry(&mut self.entries, entry);
        crate::push_entry(&mut self.written, written);
        ty
    }

    #[inline]
    fn find(&self, hash: u32, is_match: impl Fn(&TypeKind<'a>) -> bool) -> Option<Type> {
        let &(_, index) = self.interned.find(widened(hash), |&(other, index)| {
            other == hash && is_match(&self.written[index as usize])
        })?;
        Some(Type::from_index(index as usize))
    }

    fn insert(&mut self, hash: u32, written: TypeKind<'a>, canonical: Option<Type>) -> Type {
        let ty = self.push(written, canonical);
        self.interned.insert_unique(widened(hash), (hash, ty.index() as u32), |it| widened(it.0));
        ty
    }

    /// The handle of a type other than a function's. Built from the error type, it is that type.
    pub fn intern(&mut self, kind: TypeKind<'a>) -> Type {
        debug_assert!(!matches!(kind, TypeKind::Function(_)), "use `Types::function`");
        if let TypeKind::Builtin(builtin) = kind {
            return Type::builtin(builtin);
        }
        let hash = FxBuildHasher.hash_one(kind) as u32;
        self.find(hash, |known| *known == kind).unwrap_or_else(|| self.add(hash, kind))
    }

    #[inline(never)]
    fn add(&mut self, hash: u32, kind: TypeKind<'a>) -> Type {
        let canonical = match kind.sugar_target() {
            Some(target) => Some(self.canonical(target)),
            None => self.canonical_form(kind),
        };
        if canonical.is_some_and(Type::is_error) {
            return Type::ERROR;
        }
        self.insert(hash, kind, canonical)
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
    /// of a function with one bad parameter is still checked. The parameters are copied if it is new.
    pub fn function(&mut self, function: FunctionType<'_>, allocator: &Allocator<'a>) -> Type {
        let hash = FxBuildHasher.hash_one((function.result, function.parameters)) as u32;
        let is_match = |it: &TypeKind<'_>| matches!(it, TypeKind::Function(it) if **it == function);
        if let Some(ty) = self.find(hash, is_match) {
            return ty;
        }
        // C23 6.7.7.4: the qualifiers of a parameter are no part of the function's type.
        let mut bare = SmallVec::<[Type; 16]>::from_slice(function.parameters);
        bare.iter_mut().for_each(|it| *it = self.canonical(*it).without_local_qualifiers());
        let result = self.canonical(function.result);
        let canonical = (result != function.result || *bare != *function.parameters).then(|| {
            self.function(FunctionType { result, parameters: &bare, ..function }, allocator)
        });
        let FunctionType { result, is_variadic, has_prototype, is_noreturn, convention, .. } =
            function;
        let parameters = allocator.alloc_slice_copy(function.parameters);
        let kept = FunctionType {
            result,
            parameters,
            is_variadic,
            has_prototype,
            is_noreturn,
            convention,
            register_parameters: function.register_parameters,
        };
        self.insert(hash, TypeKind::Function(allocator.alloc(kept)), canonical)
    }

    #[inline]
    pub fn pointer_to(&mut self, pointee: Type) -> Type {
        let last = self.entries[pointee.index()].pointer;
        match !last.is_error() && last.local_qualifiers() == pointee.local_qualifiers() {
            true => last.without_local_qualifiers(),
            false => self.other_pointer_to(pointee),
        }
    }

    #[inline(never)]
    fn other_pointer_to(&mut self, pointee: Type) -> Type {
        let pointer = self.intern(TypeKind::Pointer(pointee));
        self.entries[pointee.index()].pointer = pointer.qualified(pointee.local_qualifiers());
        pointer
    }

    /// The width and signedness of a builtin integer type; `None` for any other.
    #[inline]
    pub fn builtin_integer(&self, ty: Type) -> Option<(u32, bool)> {
        self.entries[ty.index()].integer.map(|(width, is_signed)| (width.get().into(), is_signed))
    }

    /// What the type is once its outer sugar is removed. Its parts keep theirs.
    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind<'a> {
        self.entries[ty.index()].bare
    }

    /// What the type is as written, sugar included.
    #[inline]
    pub fn written_kind(&self, ty: Type) -> TypeKind<'a> {
        self.written[ty.index()]
    }

    /// The type without its outer sugar.
    #[inline]
    pub fn desugared(&self, ty: Type) -> Type {
        self.entries[ty.index()].desugared.qualified(ty.local_qualifiers())
    }

    /// The type without any sugar: equal handles for equal types.
    #[inline]
    pub fn canonical(&self, ty: Type) -> Type {
        self.entries[ty.index()].canonical.qualified(ty.local_qualifiers())
    }

    /// How many pointers, arrays and functions deep the type is. Walks over it recurse this far.
    #[inline]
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

    /// The attributes in the outer sugar of a type, outermost first.
    pub fn sugar_attributes(&self, mut ty: Type) -> impl Iterator<Item = &'a Attribute<'a>> {
        std::iter::from_fn(move || {
            let layer = self.written[self.entries[ty.index()].attributed as usize];
            let TypeKind::Attributed { attribute, target } = layer else { return None };
            ty = target;
            Some(attribute.0)
        })
    }

    /// All qualifiers, those behind typedef names and on array elements included.
    #[inline]
    pub fn qualifiers(&self, ty: Type) -> Qualifiers {
        self.canonical(ty).local_qualifiers()
    }

    #[inline]
    pub fn address_space(&self, ty: Type) -> AddressSpace {
        self.qualifiers(ty).address_space()
    }

    /// The type without qualifiers, keeping as much sugar as can be kept.
    #[inline]
    pub fn unqualified(&self, ty: Type) -> Type {
        Type::from_index(self.entries[ty.index()].unqualified as usize)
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

    #[inline]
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

    #[inline]
    pub fn enumeration(&self, id: EnumId) -> &Enumeration<'a> {
        &self.enums[id.0 as usize]
    }

    pub fn enumeration_mut(&mut self, id: EnumId) -> &mut Enumeration<'a> {
        &mut self.enums[id.0 as usize]
    }
}
