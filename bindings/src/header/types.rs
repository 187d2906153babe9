//! Writes C's types as Rust's.

use rcfe_ast::{
    ArraySize, AttributeKind, BuiltinType, DeclId, FunctionType, Qualifiers, Type, TypeKind,
};
use rcfe_platform::Attributes;
use rcfe_platform::target::FloatFormat;

use super::Generator;
use super::items::{Entry, Item};
use super::settings::EnumVariation;
use super::support::Support;

/// Through `typeof`, a type's text can double with each line of the source.
const LONGEST_TYPE: usize = 1 << 16;

impl Generator<'_, '_> {
    pub(super) fn type_name(&mut self, ty: Type) -> String {
        let mut text = String::new();
        self.write_type(&mut text, ty);
        text
    }

    fn write_type(&mut self, text: &mut String, mut ty: Type) {
        let types = self.view.types;
        let kind = loop {
            match types.written_kind(ty) {
                // Bindgen sees the compiler's own signature, which has no typedef for it.
                TypeKind::Typedef { decl, .. }
                    if self.is_in_builtin && self.view.name(decl) == "size_t" =>
                {
                    ty = types.canonical(ty);
                }
                TypeKind::Typedef { decl, .. } => {
                    match self.primitive_for(self.view.name(decl), ty) {
                        Some(primitive) => return *text += &primitive,
                        None => {
                            let index = self.typedef_entry(decl, usize::MAX);
                            return self.write_entry_name(text, index);
                        }
                    }
                }
                kind => match kind.sugar_target() {
                    Some(target) => ty = target,
                    None => break kind,
                },
            }
        };
        match kind {
            TypeKind::Builtin(builtin) => self.write_builtin(text, builtin, ty),
            TypeKind::Record(id) => {
                let index = self.tag_entry(Item::Record(id));
                self.write_entry_name(text, index);
            }
            TypeKind::Enum(id) => {
                let index = self.tag_entry(Item::Enum(id));
                self.write_entry_name(text, index);
            }
            // Rust's function types are pointers already.
            TypeKind::Pointer(pointee) if types.is_function(pointee) => {
                self.write_type(text, pointee)
            }
            TypeKind::Pointer(pointee) => {
                *text += if self.is_const(pointee) { "*const " } else { "*mut " };
                self.write_type(text, pointee);
            }
            TypeKind::BlockPointer(_) => *text += &format!("*mut {}c_void", self.c_types),
            TypeKind::Function(function) => self.write_function_pointer(text, function, ty),
            TypeKind::Array { element, size } => {
                self.write_array(
                    text,
                    element,
                    if let ArraySize::Constant(count) = size { count } else { 0 },
                );
            }
            TypeKind::Vector { element, .. } | TypeKind::ExtVector { element, .. }
                if !types.is_bool(element) =>
            {
                let count =
                    types.size_of(ty).zip(types.size_of(element)).map_or(0, |it| it.0 / it.1);
                self.write_array(text, element, count);
            }
            TypeKind::Complex(element) => {
                *text += self.support_name(Support::Complex);
                text.push('<');
                self.write_type(text, element);
                text.push('>');
            }
            TypeKind::Atomic(value) if types.size_of(value) == types.size_of(ty) => {
                self.write_type(text, value)
            }
            _ => *text += &self.storage(ty),
        }
    }

    fn write_array(&mut self, text: &mut String, element: Type, count: u64) {
        text.push('[');
        self.write_type(text, element);
        *text += &format!("; {count}]");
    }

    fn write_entry_name(&mut self, text: &mut String, index: usize) {
        if self.settings.allows_recursively {
            self.want(index);
        }
        let entry = &self.entries[index];
        *text += &entry.name;
        if matches!(entry.item, Item::Enum(_))
            && !entry.is_blocked
            && self.style_of(entry) == EnumVariation::ModuleConsts
        {
            *text += "::Type";
        }
    }

    fn write_builtin(&mut self, text: &mut String, builtin: BuiltinType, ty: Type) {
        use BuiltinType::*;
        let name = match builtin {
            Void => "c_void",
            Char => "c_char",
            SignedChar => "c_schar",
            UnsignedChar => "c_uchar",
            Short => "c_short",
            UnsignedShort => "c_ushort",
            Int => "c_int",
            UnsignedInt => "c_uint",
            Long => "c_long",
            UnsignedLong => "c_ulong",
            LongLong => "c_longlong",
            UnsignedLongLong => "c_ulonglong",
            Bool => "bool",
            Int128 => "i128",
            UnsignedInt128 => "u128",
            NullPointer => return *text += &format!("*mut {}c_void", self.c_types),
            _ => match self.view.types.float_format(ty) {
                Some(FloatFormat::Single) => "f32",
                Some(FloatFormat::Double) => "f64",
                Some(FloatFormat::Half | FloatFormat::BrainHalf) => {
                    self.support_name(Support::Float16)
                }
                Some(_) if builtin == LongDouble => self.support_name(Support::LongDouble),
                Some(_) => self.support_name(Support::Float128),
                None => return *text += &self.storage(ty),
            },
        };
        *text += if name.starts_with("c_") { &self.c_types } else { "" };
        *text += name;
    }

    /// Rust's own type for a typedef such as `uint8_t`, if the header defines that as usual.
    pub(super) fn primitive_for(&self, name: &str, ty: Type) -> Option<String> {
        let (types, stem) = (self.view.types, name.strip_suffix("_t")?);
        let bits = types.size_of(ty).filter(|_| types.is_integer(ty))? * 8;
        let sign = if types.is_signed(ty) { 'i' } else { 'u' };
        let is_pointer_wide = bits == u64::from(types.target.pointer.size) * 8;
        match stem {
            "size" | "ssize" if !self.settings.size_t_is_usize => None,
            "size" | "ssize" | "intptr" | "uintptr" | "ptrdiff" => {
                is_pointer_wide.then(|| format!("{sign}size"))
            }
            "int8" | "int16" | "int32" | "int64" | "uint8" | "uint16" | "uint32" | "uint64" => {
                Some(format!("{sign}{bits}"))
            }
            _ => None,
        }
    }

    /// Integers that take the room of `ty`.
    pub(super) fn storage(&self, ty: Type) -> String {
        let (unit, size) = (self.storage_unit(ty), self.view.types.size_of(ty).unwrap_or(0));
        if unit == size {
            format!("u{}", unit * 8)
        } else {
            format!("[u{}; {}]", unit * 8, size / unit)
        }
    }

    pub(super) fn is_const(&self, ty: Type) -> bool {
        let types = self.view.types;
        [ty, types.innermost_element(ty)]
            .iter()
            .any(|&it| types.qualifiers(it).contains(Qualifiers::CONST))
    }

    /// Rust's name for a function's calling convention, or why Rust can't call it.
    pub(super) fn convention(
        &mut self,
        function: &FunctionType<'_>,
    ) -> Result<&'static str, String> {
        let types = self.view.types;
        for &ty in
            function.parameters.iter().chain([&function.result]).filter(|&&ty| !types.is_void(ty))
        {
            if !types.is_complete(ty) || !self.facts_of(ty).can_be_passed {
                return Err(format!(
                    "Rust cannot pass `{}` as C does",
                    self.view.spell(types.unqualified(ty))
                ));
            }
        }
        match function.convention {
            None => Ok("C"),
            Some("ms_abi") if types.target.has_attributes(Attributes::X86) => Ok("win64"),
            Some("sysv_abi") => Ok("sysv64"),
            Some("aapcs") => Ok("aapcs"),
            Some(name @ ("stdcall" | "fastcall" | "thiscall")) if !function.is_variadic => Ok(name),
            Some(other) => Err(format!("Rust lacks the calling convention `{other}`")),
        }
    }

    fn write_function_pointer(&mut self, text: &mut String, function: &FunctionType<'_>, ty: Type) {
        let is_too_long = text.len() > LONGEST_TYPE;
        match self.convention(function) {
            Ok(convention) if !is_too_long => {
                *text +=
                    &format!("{}::option::Option<unsafe extern \"{convention}\" fn", self.root);
                self.write_signature(text, function, &[]);
                text.push('>');
            }
            outcome => {
                if let (Err(reason), false) = (outcome, is_too_long) {
                    let message = format!(
                        "a pointer to `{}` is only an address: {reason}",
                        self.view.spell(ty)
                    );
                    self.remark(None, &message);
                }
                *text += &format!("*const {}c_void", self.c_types);
            }
        }
    }

    /// Writes the parameters in their parentheses, with any `names`, and the result.
    pub(super) fn write_signature(
        &mut self,
        text: &mut String,
        function: &FunctionType<'_>,
        names: &[String],
    ) {
        text.push('(');
        for (index, &parameter) in function.parameters.iter().enumerate() {
            *text += if index > 0 { ", " } else { "" };
            if let Some(name) = names.get(index) {
                *text += name;
                *text += ": ";
            }
            self.write_type(text, parameter);
        }
        if function.is_variadic {
            *text += if function.parameters.is_empty() { "..." } else { ", ..." };
        }
        text.push(')');
        if function.is_noreturn {
            *text += " -> !";
        } else if !self.view.types.is_void(function.result) {
            *text += " -> ";
            self.write_type(text, function.result);
        }
    }

    pub(super) fn write_typedef(&mut self, text: &mut String, entry: &Entry) {
        let (Some(id), types, name) = (entry.decl, self.view.types, &entry.name) else { return };
        let ty = self.view.decls[id].ty;
        if self.primitive_for(&entry.c_name, ty).is_some() {
            return;
        }
        self.write_documentation(text, entry.decl, "");
        let target =
            if entry.is_opaque { self.storage(types.canonical(ty)) } else { self.type_name(ty) };
        // Unlike an alias, an import brings a tuple structure's constructor.
        let is_new_type = matches!(types.written_kind(ty), TypeKind::Enum(id) if !entry.is_opaque && {
            let index = self.tag_entry(Item::Enum(id));
            let entry = &self.entries[index];
            !entry.is_blocked && matches!(self.style_of(entry), EnumVariation::NewType { .. } | EnumVariation::Rust { .. })
        });
        match is_new_type {
            true => emit!(text, "pub use self::{target} as {name};"),
            false => emit!(text, "pub type {name} = {target};"),
        }
        if let Some(align) = self.raised_alignment(id, ty) {
            let message = format!(
                "`{name}` lacks its alignment of {align} outside records: an alias can't raise it"
            );
            self.remark(entry.decl, &message);
        }
    }

    /// The alignment that an attribute on a typedef asks for, if it is more than its target has.
    pub(super) fn raised_alignment(&self, typedef: DeclId, target: Type) -> Option<u64> {
        let mut attributes = self.view.decls[typedef].attributes.iter();
        let asked = attributes.find_map(|it| match it.kind {
            AttributeKind::Aligned { .. } => Some(it.kind.children().next()),
            _ => None,
        })?;
        let align = asked.and_then(|expr| self.view.fold_integer(expr)?.try_into().ok());
        let align = align.unwrap_or(u64::from(self.view.target().biggest_alignment));
        Some(align).filter(|&it| it > self.view.types.align_of(target).unwrap_or(1).into())
    }
}
