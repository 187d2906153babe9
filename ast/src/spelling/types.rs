//! A declarator reads inside out: the specifiers come first, then the pointers from the innermost
//! type outwards, then the name, then the arrays and functions from the outermost type inwards.

use rcfe_base::Symbol;
use rcfe_platform::Extension;
use smallvec::SmallVec;

use super::{Style, Writer};
use crate::{
    AccessQualifier, AddressSpace, ArraySize, BuiltinType, DeclId, FixedPoint, FunctionType,
    Qualifiers, TagKind, Type, TypeKind,
};

/// One step from a type to the type that it is derived from.
#[derive(Clone, Copy)]
enum Derivation<'a> {
    Pointer {
        mark: &'static str,
        qualifiers: Qualifiers,
    },
    Array(ArraySize<'a>),
    /// A block's function has an address space.
    Function(&'a FunctionType<'a>, Qualifiers),
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn declaration(&mut self, ty: Type, name: &str) {
        self.nested(|writer| {
            let (derivations, base) = writer.derivations(ty);
            writer.repeated_qualifiers(ty);
            let is_pointer =
                |index: usize| matches!(derivations.get(index), Some(Derivation::Pointer { .. }));
            let needs_parens = |index| {
                is_pointer(index) && index + 1 < derivations.len() && !is_pointer(index + 1)
            };
            let outermost_pointer = (0..derivations.len()).find(|&index| is_pointer(index));
            let is_pointee = |index| outermost_pointer.is_some_and(|pointer| pointer < index);
            if writer.qualifiers(base.local_qualifiers(), is_pointee(derivations.len())) {
                writer.push(" ");
            }
            writer.specifier(base);
            for (index, derivation) in derivations.iter().enumerate().rev() {
                if let Derivation::Pointer { mark, qualifiers } = *derivation {
                    writer.separate();
                    writer.push(if needs_parens(index) { "(" } else { "" });
                    if let Some(&Derivation::Function(_, own)) = derivations.get(index + 1)
                        && writer.qualifiers(own, true)
                    {
                        writer.push(" ");
                    }
                    writer.push(mark);
                    writer.qualifiers(qualifiers, is_pointee(index));
                }
            }
            if !name.is_empty() || matches!(derivations.first(), Some(Derivation::Function(..))) {
                writer.separate();
                writer.push(name);
            }
            for (index, derivation) in derivations.iter().enumerate() {
                match *derivation {
                    Derivation::Pointer { .. } if needs_parens(index) => writer.push(")"),
                    Derivation::Pointer { .. } => {}
                    Derivation::Array(size) => writer.array_size(size),
                    Derivation::Function(function, _) => writer.parameters(function),
                }
            }
        });
    }

    /// Clang writes a qualifier twice when both an array and its elements have it, as a `const`
    /// array does that is a member of a `const` structure.
    fn repeated_qualifiers(&mut self, ty: Type) {
        let types = self.speller.types;
        if let (Style::Clang, TypeKind::Array { mut element, .. }) =
            (self.style, types.written_kind(ty))
        {
            while let TypeKind::Array { element: inner, .. } = types.written_kind(element) {
                element = inner;
            }
            let own = ty.local_qualifiers().in_space(AddressSpace::Default);
            if self.qualifiers(own.without(own.without(element.local_qualifiers())), false) {
                self.push(" ");
            }
        }
    }

    fn separate(&mut self) {
        if !self.text.ends_with(['*', '^', '&', '(', ' ']) {
            self.push(" ");
        }
    }

    /// The steps of a declarator, outermost first, and the type that its specifiers name.
    fn derivations(&self, mut ty: Type) -> (SmallVec<[Derivation<'a>; 4]>, Type) {
        let mut derivations = SmallVec::new();
        loop {
            let qualifiers = ty.local_qualifiers();
            let pointer = |mark| Derivation::Pointer { mark, qualifiers };
            let (derivation, next) = match self.speller.types.written_kind(ty) {
                TypeKind::Pointer(pointee) => (pointer("*"), pointee),
                TypeKind::LValueReference(referee) => (pointer("&"), referee),
                TypeKind::BlockPointer(function) => (pointer("^"), function),
                TypeKind::Array { element, size } => {
                    (Derivation::Array(size), element.qualified(qualifiers))
                }
                TypeKind::Function(function) => {
                    (Derivation::Function(function, qualifiers), function.result)
                }
                TypeKind::Paren(target)
                | TypeKind::Auto(target)
                | TypeKind::Decayed { target, .. }
                | TypeKind::Attributed { target, .. }
                | TypeKind::MacroQualified { target, .. } => {
                    ty = target.qualified(qualifiers);
                    continue;
                }
                _ => return (derivations, ty),
            };
            derivations.push(derivation);
            ty = next;
        }
    }

    /// Returns whether it wrote any.
    pub(super) fn qualifiers(&mut self, qualifiers: Qualifiers, is_pointee: bool) -> bool {
        let flags = [
            (Qualifiers::CONST, "const"),
            (Qualifiers::VOLATILE, "volatile"),
            (Qualifiers::RESTRICT, "restrict"),
            (Qualifiers::UNALIGNED, "__unaligned"),
        ];
        let space = self.address_space(qualifiers.address_space(), is_pointee);
        let present = flags.iter().filter(|(flag, _)| qualifiers.contains(*flag));
        let mut words: SmallVec<[&str; 5]> = present.map(|(_, word)| *word).collect();
        if let Some(space) = &space {
            words.insert(if self.style == Style::User { 0 } else { words.len() }, space);
        }
        self.push(&words.join(" "));
        !words.is_empty()
    }

    fn address_space(&self, space: AddressSpace, is_pointee: bool) -> Option<String> {
        let is_user = self.style == Style::User;
        let has_generic = self.speller.language.supports(Extension::GenericAddressSpace);
        let word = match space {
            AddressSpace::Default => return None,
            AddressSpace::Numbered(number) => {
                return Some(format!("__attribute__((address_space({number})))"));
            }
            AddressSpace::OtherWidth if self.speller.types.target.pointer.size == 4 => {
                return Some("__ptr64".to_owned());
            }
            AddressSpace::OtherWidth => return Some("__sptr __ptr32".to_owned()),
            AddressSpace::Unsigned32 => return Some("__uptr __ptr32".to_owned()),
            // With the generic address space, `int *` and `private int *` are different types.
            AddressSpace::Private if is_user && !(has_generic && is_pointee) => return None,
            AddressSpace::Generic if is_user => return None,
            AddressSpace::Private => "private",
            AddressSpace::Global => "global",
            AddressSpace::Local => "local",
            AddressSpace::Constant => "constant",
            AddressSpace::Generic => "generic",
        };
        Some(if is_user { word.to_owned() } else { format!("__{word}") })
    }

    fn array_size(&mut self, size: ArraySize<'a>) {
        self.push("[");
        match size {
            ArraySize::Constant(length) => self.display(length),
            ArraySize::Variable(length) => self.expr(length.0),
            ArraySize::Star => self.push("*"),
            ArraySize::Incomplete => {}
        }
        self.push("]");
    }

    fn parameters(&mut self, function: &FunctionType<'a>) {
        self.push("(");
        self.separated(function.parameters, |writer, &ty| writer.declaration(ty, ""));
        self.push(match (function.parameters.is_empty(), function.is_variadic) {
            (true, false) if function.has_prototype => "void)",
            (true, true) => "...)",
            (false, true) => ", ...)",
            (_, false) => ")",
        });
        for attribute in
            function.convention.into_iter().chain(function.is_noreturn.then_some("noreturn"))
        {
            self.display(format_args!(" __attribute__(({attribute}))"));
        }
        if let Some(count) = function.register_parameters {
            self.display(format_args!(" __attribute__((regparm ({count})))"));
        }
    }

    fn wrapped(&mut self, before: &str, ty: Type, after: impl std::fmt::Display) {
        self.push(before);
        self.declaration(ty, "");
        self.display(after);
    }

    fn specifier(&mut self, ty: Type) {
        let (types, is_user) = (self.speller.types, self.style == Style::User);
        match types.written_kind(ty) {
            TypeKind::Builtin(builtin) => self.builtin(builtin),
            TypeKind::BitInt { is_signed, width } => {
                self.push(if is_signed { "" } else { "unsigned " });
                self.display(format_args!("_BitInt({width})"));
            }
            TypeKind::FixedPoint(fixed) => self.fixed_point(fixed),
            TypeKind::Complex(element) => self.wrapped("_Complex ", element, ""),
            TypeKind::Atomic(value) => self.wrapped("_Atomic(", value, ")"),
            TypeKind::Vector { element, lanes } => {
                self.display(format_args!("__attribute__((__vector_size__({lanes} * "));
                self.wrapped("sizeof(", element, ")))) ");
                self.declaration(element, "");
            }
            TypeKind::ExtVector { element, lanes } => match self.vector_stem(element, lanes) {
                Some(stem) => self.display(format_args!("{stem}{lanes}")),
                None => {
                    let attribute = format_args!(" __attribute__((ext_vector_type({lanes})))");
                    self.wrapped("", element, attribute);
                }
            },
            TypeKind::Matrix { element, rows, columns } => {
                let attribute = format_args!(" __attribute__((matrix_type({rows}, {columns})))");
                self.wrapped("", element, attribute);
            }
            TypeKind::Record(id) => {
                let record = types.record(id);
                self.tag(record.kind, record.name, record.typedef_name, record.decl);
            }
            TypeKind::Enum(id) => {
                let tag = types.enumeration(id);
                self.tag(TagKind::Enum, tag.name, tag.typedef_name, tag.decl);
            }
            TypeKind::Image(image, access) => {
                self.push(if is_user { "" } else { "__" });
                self.display(format_args!("{} {}", access.spelling(), image.spelling()));
            }
            TypeKind::Pipe(packet, AccessQualifier::WriteOnly) => {
                self.wrapped("write_only pipe ", packet, "");
            }
            TypeKind::Pipe(packet, _) => self.wrapped("read_only pipe ", packet, ""),
            TypeKind::Opaque(name) | TypeKind::Sizeless(name) => self.push(name),
            TypeKind::Typedef { decl, .. } => self.typedef_name(decl),
            TypeKind::TypeOf(target) => self.wrapped("typeof(", target, ")"),
            TypeKind::TypeOfExpr { operand, .. } => {
                self.push(if is_user { "typeof(" } else { "typeof (" });
                match &operand.kind {
                    crate::ExprKind::Paren(inner) => self.expr(inner),
                    _ => self.expr(operand.0),
                }
                self.push(")");
            }
            _ => self.push("<error>"),
        }
    }

    fn typedef_name(&mut self, decl: DeclId) {
        let name = self.speller.decls[decl].name.map_or("", |name| self.speller.symbols.name(name));
        // The types of `sizeof` and of a pointer difference have names that nobody writes.
        self.push(match (self.style, name) {
            (Style::User, "__size_t") => "size_t",
            (Style::User, "__ptrdiff_t") => "ptrdiff_t",
            _ => name,
        });
    }

    fn builtin(&mut self, builtin: BuiltinType) {
        let language = self.speller.language;
        self.push(match builtin {
            BuiltinType::Bool if language.is_c23() || language.is_opencl() => "bool",
            BuiltinType::Half if !language.is_opencl() => "__fp16",
            _ => builtin.spelling(),
        });
    }

    /// The `uint` of `uint4`, where the user knows the vector under such a name.
    fn vector_stem(&self, element: Type, lanes: u32) -> Option<&'static str> {
        use BuiltinType::*;
        let is_named = self.style == Style::User
            && self.speller.language.is_opencl()
            && matches!(lanes, 2 | 3 | 4 | 8 | 16);
        match self.speller.types.builtin(element).filter(|_| is_named)? {
            UnsignedChar => Some("uchar"),
            UnsignedShort => Some("ushort"),
            UnsignedInt => Some("uint"),
            UnsignedLong => Some("ulong"),
            plain @ (Char | Short | Int | Long | Half | Float | Double) => Some(plain.spelling()),
            _ => None,
        }
    }

    fn fixed_point(&mut self, fixed: FixedPoint) {
        self.push(if fixed.is_saturating { "_Sat " } else { "" });
        self.push(if fixed.is_signed { "" } else { "unsigned " });
        self.push(match fixed.rank {
            0 => "short ",
            1 => "",
            _ => "long ",
        });
        self.push(if fixed.is_accum { "_Accum" } else { "_Fract" });
    }

    fn tag(
        &mut self,
        kind: TagKind,
        name: Option<Symbol>,
        alias: Option<Symbol>,
        decl: Option<DeclId>,
    ) {
        if name.is_none() && alias.is_some() && self.style == Style::User {
            return self.symbol(alias);
        }
        self.push(kind.spelling());
        self.push(" ");
        if name.or(alias).is_some() {
            return self.symbol(name.or(alias));
        }
        let place = self.speller.sources.zip(decl);
        match place.and_then(|(sources, id)| sources.position(self.speller.decls[id].location)) {
            Some(at) => {
                self.display(format_args!("(unnamed at {}:{}:{})", at.file, at.line, at.column));
            }
            None => self.push("(unnamed)"),
        }
    }
}
