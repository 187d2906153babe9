//! Compatible and composite types (C23 6.2.7).

use rcfe_ast::{
    ArraySize, AttributeKind, DeclId, DeclKind, EnumId, FunctionType, RecordId, Type, TypeKind,
};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::Sema;

/// The pairs of records and of functions that are taken to be compatible: those under comparison,
/// which may refer to themselves, and those already compared, which may recur exponentially often.
type Assumed = FxHashSet<(Type, Type)>;

impl<'a> Sema<'_, 'a> {
    /// C23 6.2.7, qualifiers included. The error type is compatible with all.
    pub(crate) fn compatible(&self, first: Type, second: Type) -> bool {
        self.compatible_assuming(first, second, &mut Assumed::default())
    }

    pub(super) fn compatible_parameters(&self, first: Type, second: Type) -> bool {
        self.parameters_agree(first, second, &mut Assumed::default())
    }

    fn compatible_assuming(&self, first: Type, second: Type, assumed: &mut Assumed) -> bool {
        use TypeKind::*;
        let (first, second) = (self.types.canonical(first), self.types.canonical(second));
        if first == second || first.is_error() || second.is_error() {
            return true;
        }
        if first.local_qualifiers() != second.local_qualifiers() {
            return false;
        }
        let is_underlying = |id, other: Type| {
            self.types
                .enumeration(id)
                .underlying
                .is_some_and(|ty| self.types.same_unqualified(ty, other))
        };
        match (self.types.kind(first), self.types.kind(second)) {
            (Pointer(a), Pointer(b))
            | (BlockPointer(a), BlockPointer(b))
            | (Atomic(a), Atomic(b)) => self.compatible_assuming(a, b, assumed),
            (Array { element: a, size: m }, Array { element: b, size: n }) => {
                self.known_length(m).zip(self.known_length(n)).is_none_or(|(m, n)| m == n)
                    && self.compatible_assuming(a, b, assumed)
            }
            (Function(a), Function(b)) => {
                !assumed.insert((first, second)) || self.functions_agree(a, b, assumed)
            }
            (Record(a), Record(b)) => {
                self.language.is_c23()
                    && self.types.record(a).name.is_some()
                    && (!assumed.insert((first, second)) || self.records_agree(a, b, assumed))
            }
            (Enum(a), Enum(b)) => {
                self.language.is_c23()
                    && self.types.enumeration(a).name.is_some()
                    && self.enumerations_agree(a, b)
            }
            (Enum(id), _) => is_underlying(id, second),
            (_, Enum(id)) => is_underlying(id, first),
            (Vector { .. } | ExtVector { .. }, _) => {
                self.types.vector(first) == self.types.vector(second)
            }
            _ => false,
        }
    }

    fn known_length(&self, size: ArraySize<'a>) -> Option<u64> {
        match size {
            ArraySize::Constant(length) => Some(length),
            _ => None,
        }
    }

    /// C17 6.7.6.3
    fn functions_agree(
        &self,
        first: &FunctionType<'a>,
        second: &FunctionType<'a>,
        assumed: &mut Assumed,
    ) -> bool {
        if (first.convention, first.register_parameters)
            != (second.convention, second.register_parameters)
            || !self.compatible_assuming(first.result, second.result, assumed)
        {
            return false;
        }
        if first.has_prototype && second.has_prototype {
            return first.is_variadic == second.is_variadic
                && first.parameters.len() == second.parameters.len()
                && first
                    .parameters
                    .iter()
                    .zip(second.parameters)
                    .all(|(&a, &b)| self.parameters_agree(a, b, assumed));
        }
        // A call without a prototype must pass what the prototype expects.
        let prototype = if first.has_prototype { first } else { second };
        !prototype.is_variadic
            && prototype.parameters.iter().all(|&ty| self.compatible(self.passed_type(ty), ty))
    }

    fn parameters_agree(&self, first: Type, second: Type, assumed: &mut Assumed) -> bool {
        let (first, second) = (self.types.unqualified(first), self.types.unqualified(second));
        self.compatible_assuming(first, second, assumed)
            || self.differ_in_pointer_width(first, second)
            || self.transparently_holds(first, second)
            || self.transparently_holds(second, first)
    }

    /// Microsoft's headers declare one function with `__ptr32` parameters and without.
    fn differ_in_pointer_width(&self, first: Type, second: Type) -> bool {
        let plain = |ty| {
            let pointee = self.types.canonical(self.types.pointee(ty)?);
            let qualifiers = pointee.local_qualifiers();
            let plain = qualifiers.in_space(rcfe_ast::AddressSpace::Default);
            qualifiers
                .address_space()
                .is_plain()
                .then(|| pointee.without_local_qualifiers().qualified(plain))
        };
        plain(first).is_some() && plain(first) == plain(second)
    }

    /// GNU's `transparent_union` parameter is compatible with each of its members.
    fn transparently_holds(&self, union: Type, member: Type) -> bool {
        let Some(record) = self.types.as_record(union).map(|id| self.types.record(id)) else {
            return false;
        };
        let attributes = record.decl.map_or(&[][..], |decl| self.decls[decl].attributes);
        attributes.iter().any(|attribute| matches!(attribute.kind, AttributeKind::TransparentUnion))
            && record
                .fields
                .iter()
                .any(|&field| self.types.same_unqualified(self.decls[field].ty, member))
    }

    /// C23 6.2.7: two definitions of a tag are compatible if their members correspond.
    fn records_agree(&self, first: RecordId, second: RecordId, assumed: &mut Assumed) -> bool {
        let (a, b) = (self.types.record(first), self.types.record(second));
        let width = |field: DeclId| match self.decls[field].kind {
            DeclKind::Field(field) => field.bit_width(),
            _ => None,
        };
        (a.kind, a.name, a.layout, a.fields.len()) == (b.kind, b.name, b.layout, b.fields.len())
            && a.layout.is_some()
            && a.fields.iter().zip(b.fields).all(|(&x, &y)| {
                let (left, right) = (&self.decls[x], &self.decls[y]);
                let types_agree = match (
                    left.name,
                    self.types.as_record(left.ty),
                    self.types.as_record(right.ty),
                ) {
                    (None, Some(x), Some(y)) => self.records_agree(x, y, assumed),
                    _ => self.compatible_assuming(left.ty, right.ty, assumed),
                };
                left.name == right.name && width(x) == width(y) && types_agree
            })
    }

    fn enumerations_agree(&self, first: EnumId, second: EnumId) -> bool {
        let (a, b) = (self.types.enumeration(first), self.types.enumeration(second));
        let constants = |decls: &[DeclId]| {
            let constant = |&decl: &DeclId| match self.decls[decl].kind {
                DeclKind::Enumerator { value, .. } => {
                    Some((self.decls[decl].name?.index(), value.get()))
                }
                _ => None,
            };
            let mut constants: Vec<_> = decls.iter().map(constant).collect();
            constants.sort_unstable();
            constants
        };
        (a.name, a.is_fixed) == (b.name, b.is_fixed)
            && a.underlying.zip(b.underlying).is_some_and(|(a, b)| self.types.same(a, b))
            && constants(a.enumerators) == constants(b.enumerators)
    }

    /// The composite of two compatible types.
    pub(crate) fn composite(&mut self, first: Type, second: Type) -> Type {
        use TypeKind::*;
        if self.types.same(first, second) {
            return first;
        }
        let bare = match (self.types.kind(first), self.types.kind(second)) {
            (Pointer(a), Pointer(b)) => {
                let pointee = self.composite(a, b);
                self.types.pointer_to(pointee)
            }
            (Array { element: a, size: m }, Array { element: b, size: n }) => {
                let element = self.composite(self.types.unqualified(a), self.types.unqualified(b));
                let size = match (m, n) {
                    (ArraySize::Constant(_), _) | (_, ArraySize::Incomplete) => m,
                    (ArraySize::Variable(_), ArraySize::Variable(_) | ArraySize::Star) => m,
                    _ => n,
                };
                self.types.intern(Array { element, size })
            }
            (Function(a), Function(b)) => {
                match self.declarations.composites.get(&(first, second)) {
                    Some(&known) => known,
                    None => {
                        let function = self.composite_function(a, b);
                        self.declarations.composites.insert((first, second), function);
                        function
                    }
                }
            }
            // An enumeration and its underlying type make that type.
            (Enum(_), Builtin(_)) => return second,
            _ => return first,
        };
        match bare.qualified(self.types.qualifiers(first)) {
            _ if bare.is_error() => bare,
            ty if self.types.same(ty, first) => first,
            ty if self.types.same(ty, second) => second,
            ty => ty,
        }
    }

    fn composite_function(&mut self, first: &FunctionType<'a>, second: &FunctionType<'a>) -> Type {
        let mut function = if first.has_prototype { *first } else { *second };
        function.result = self.composite(first.result, second.result);
        function.is_noreturn = first.is_noreturn || second.is_noreturn;
        if first.has_prototype && second.has_prototype {
            let pairs = first.parameters.iter().zip(second.parameters);
            let parameters: SmallVec<[Type; 8]> =
                pairs.map(|(&a, &b)| self.composite(a, b)).collect();
            function.parameters = self.session.alloc_slice(parameters);
        }
        self.types.function(function, &self.session.allocator)
    }
}
