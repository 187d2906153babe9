//! The attributes that describe an object's layout, its storage and its symbol.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::{BlockCapture, CountedBySpelling, VisibilityKind};
use rcfe_ast::{ArraySize, AttributeKind, DeclId, DeclKind, Expr, TagKind, Type, TypeKind};
use rcfe_platform::target::System;

use super::Written;
use super::reader::{Reader, Subject};
use crate::Sema;

impl<'a> Reader<'_, '_, 'a> {
    pub fn power_of_two(&mut self, index: usize) -> Option<(&'a Expr<'a>, u128)> {
        let (expr, value) = self.constant(index)?;
        match u128::try_from(value) {
            Ok(value) if value.is_power_of_two() => Some((expr, value)),
            _ => self.refuse(format_args!("needs a power of 2, not {value}")),
        }
    }

    pub fn aligned(&mut self) -> Option<AttributeKind<'a>> {
        let (spelling, target) = (self.spelling()?, &self.sema.session.target);
        let Some((expr, bytes)) = self.optional(0, Self::power_of_two)? else {
            let bytes = target.biggest_alignment.into();
            return Some(Aligned { spelling, alignment_expr: None, bytes });
        };
        let limit = if target.system == System::WindowsMsvc { 8192 } else { 1 << 32 };
        if bytes > limit {
            return self
                .refuse(format_args!("can't ask for more than {limit} bytes on this target"));
        }
        Some(Aligned { spelling, alignment_expr: Some(expr), bytes: bytes.min(1 << 31) as u32 })
    }

    pub fn align_value(&mut self) -> Option<AttributeKind<'a>> {
        self.expect(self.is_pointer_like(self.decl()?.ty), "applies only to pointers")?;
        Some(AlignValue(self.power_of_two(0)?.0))
    }

    pub fn nonstring(&self) -> Option<AttributeKind<'a>> {
        let (types, ty) = (&self.sema.types, self.decl()?.ty);
        let element = types.pointee(ty).unwrap_or_else(|| types.innermost_element(ty));
        let fits = element != ty && types.is_integer(element) && types.integer_width(element) == 8;
        self.expect(fits, "applies only to arrays of characters and pointers to them")?;
        Some(NonString)
    }

    pub fn preferred_type(&mut self) -> Option<AttributeKind<'a>> {
        let is_bit_field =
            matches!(self.decl()?.kind, DeclKind::Field(field) if field.width.is_some());
        self.require(is_bit_field, "applies only to bit-fields")?;
        Some(PreferredType(self.ty(0)?))
    }

    /// On a typedef, the attribute goes to the union that it names.
    pub fn transparent_union(&mut self) -> Option<AttributeKind<'a>> {
        let (types, decl) = (&self.sema.types, self.decl()?);
        let record = match decl.kind {
            DeclKind::Record { record, .. } => Some(record),
            _ => types.as_record(decl.ty),
        };
        let Some(record) =
            record.map(|id| *types.record(id)).filter(|it| it.kind == TagKind::Union)
        else {
            return self.ignore("applies only to unions");
        };
        let mut members = record.fields.iter().map(|&field| self.sema.decls[field].ty);
        let Some(first) = members.next() else {
            return self.ignore("needs a union that is defined with at least one member");
        };
        let is_floating = types.is_floating(first) || types.is_vector(first);
        self.expect(!is_floating, "needs a first member that is neither floating nor a vector")?;
        let layout = types.layout(first)?;
        let is_alike = |ty| {
            types.layout(ty).is_none_or(|it| it.size == layout.size && it.align <= layout.align)
        };
        self.expect(
            members.all(is_alike),
            "needs members with the size and alignment of the first",
        )?;
        if matches!(decl.kind, DeclKind::Typedef) {
            let attribute = self.sema.checked_attribute(self.attribute, TransparentUnion);
            self.sema.append_attribute(record.decl?, attribute);
            return None;
        }
        Some(TransparentUnion)
    }

    /// Checks the field's type. The count is looked up once the record is complete.
    pub fn counted_by(&mut self) -> Option<AttributeKind<'a>> {
        let (types, decl) = (&self.sema.types, self.decl()?);
        let DeclKind::Field(field) = decl.kind else { return None };
        self.require(
            types.record(field.record).kind != TagKind::Union,
            "can't apply to a member of a union",
        )?;
        match types.array(decl.ty) {
            Some((_, size)) => {
                let is_plain = self.spelling() == Some(CountedBySpelling::CountedBy);
                self.require(is_plain, "applies only to pointers; use `counted_by`")?;
                self.require(
                    size == ArraySize::Incomplete,
                    "applies to an array only if it is flexible",
                )?;
            }
            None => self.require(
                types.is_pointer(decl.ty),
                "applies only to pointers and flexible arrays",
            )?,
        }
        self.identifier(0)?;
        self.sema.attributes.counted_fields.push((self.decl_id()?, *self.attribute));
        None
    }

    pub fn cleanup(&mut self) -> Option<AttributeKind<'a>> {
        let function = match self.expr(0)?.kind {
            rcfe_ast::ExprKind::DeclRef(decl)
                if matches!(self.sema.decls[decl].kind, DeclKind::Function(_)) =>
            {
                decl
            }
            _ => return self.wrong_sort(0, "the name of a function"),
        };
        let parameters = self.sema.types.as_function(self.sema.decls[function].ty)?.parameters;
        let &[parameter] = parameters else {
            return self.refuse("needs a function with exactly one parameter");
        };
        let (variable, types) = (self.decl()?.ty, &self.sema.types);
        let fits = parameter.is_error()
            || types.is_bool(parameter)
            || types.pointee(parameter).is_some_and(|pointee| {
                let (wanted, given) = (types.unqualified(pointee), types.unqualified(variable));
                types.is_void(pointee) || self.sema.compatible(wanted, given)
            });
        if !fits {
            let address = self.sema.types.pointer_to(variable);
            let (address, parameter) = (self.sema.spell(address), self.sema.spell(parameter));
            return self
                .refuse(format_args!("passes `{address}` to a function that takes `{parameter}`"));
        }
        Some(Cleanup(function))
    }

    pub fn block_storage(&self, capture: BlockCapture) -> Option<AttributeKind<'a>> {
        let decl = self.decl()?;
        let is_misplaced = match decl.kind {
            DeclKind::Variable(variable) => variable.has_static_storage,
            kind => matches!(kind, DeclKind::Parameter(_)),
        };
        self.require(!is_misplaced, "(`__block`) applies only to local variables")?;
        self.require(
            !self.sema.types.is_variably_modified(decl.ty),
            "(`__block`) can't apply to a variable length array",
        )?;
        self.require(!self.sema.language.is_opencl(), "(`__block`) is not allowed in OpenCL C")?;
        Some(Blocks(capture))
    }

    pub fn on_static_storage(&self, kind: AttributeKind<'a>) -> Option<AttributeKind<'a>> {
        let is_static =
            matches!(self.decl()?.kind, DeclKind::Variable(it) if it.has_static_storage);
        self.require(is_static, "applies only to variables with static storage").map(|()| kind)
    }

    pub fn declspec_thread(&mut self) -> Option<AttributeKind<'a>> {
        self.on_static_storage(Thread)?;
        let decl = self.decl_id()?;
        if let DeclKind::Variable(variable) = &mut self.sema.decls[decl].kind {
            let was_thread_local = std::mem::replace(&mut variable.is_thread_local, true);
            self.require(
                !was_thread_local,
                "can't apply to a variable that is thread-local already",
            )?;
        }
        Some(Thread)
    }

    /// The name of another symbol, whose declaration then counts as used.
    pub fn aliasee(&mut self) -> Option<&'a str> {
        let name = self.optional_string(0)?;
        let symbol = self.sema.session.symbols.borrow_mut().find(name.as_bytes());
        if let Some(decl) = symbol.and_then(|symbol| self.sema.scopes.ordinary(symbol)) {
            self.sema.decls[decl].is_referenced = true;
        }
        Some(name)
    }

    pub fn alias(&mut self) -> Option<AttributeKind<'a>> {
        self.require(
            self.sema.session.target.system != System::Darwin,
            "is not available on Apple's systems",
        )?;
        if let DeclKind::Variable(variable) = self.decl()?.kind {
            let is_definition = variable.storage_class.is_none();
            self.require(
                !is_definition,
                "needs an `extern` or `static` variable, since any other is a definition",
            )?;
        }
        Some(Alias(self.aliasee()?))
    }

    /// The first argument's text. The others are constants for the tool that reads it.
    pub fn annotation(&mut self) -> Option<&'a str> {
        let text = self.string(0)?;
        let constant = |it: &mut Self, index| {
            let value = it.expr_with(index, |sema, expr| sema.to_value(expr))?;
            if it.sema.is_constant(value) { Some(()) } else { it.wrong_sort(index, "a constant") }
        };
        self.list(1, constant).map(|_| text)
    }

    pub fn tls_model(&self) -> Option<AttributeKind<'a>> {
        match self.string(0)? {
            model @ ("global-dynamic" | "local-dynamic" | "initial-exec" | "local-exec") => {
                Some(TLSModel(model))
            }
            _ => self.refuse(
                "takes \"global-dynamic\", \"local-dynamic\", \"initial-exec\" or \"local-exec\"",
            ),
        }
    }

    pub fn code_model(&self) -> Option<AttributeKind<'a>> {
        match self.string(0)? {
            model @ ("small" | "large") => Some(CodeModel(model)),
            _ => self.refuse("takes \"small\" or \"large\""),
        }
    }

    pub fn visibility(&self) -> Option<VisibilityKind> {
        self.expect(!matches!(self.decl()?.kind, DeclKind::Typedef), "can't apply to a typedef")?;
        match self.string(0)? {
            "internal" => Some(VisibilityKind::Hidden),
            word => self.option(word),
        }
    }

    fn count_field(&mut self, counted: DeclId) -> Option<DeclId> {
        let DeclKind::Field(field) = self.sema.decls[counted].kind else { return None };
        let name = self.symbol(0)?;
        let object = self.sema.types.intern(rcfe_ast::TypeKind::Record(field.record));
        self.sema.log_selection(self.span_of(0).first, name, object);
        let Some(path) = self.sema.find_member(field.record, name) else {
            // An anonymous member may use the fields of the record around it.
            let record = self.sema.types.record(field.record);
            let may_be_anonymous = record.name.is_none() && record.typedef_name.is_none();
            return self
                .require(may_be_anonymous, "needs a member of the same structure")
                .and(None);
        };
        let count = *path.last()?;
        self.require(count < counted, "needs a member that is declared before this one")?;
        let ty: Type = self.sema.decls[count].ty;
        let is_count = self.sema.types.is_integer(ty) && !self.sema.types.is_bool(ty);
        self.require(
            is_count || self.sema.types.kind(ty) == TypeKind::Error,
            "needs a member of integer type",
        )?;
        Some(count)
    }
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn resolve_counted_by(&mut self, field: DeclId, attribute: &Written<'a>) {
        let mut reader = Reader { sema: self, attribute, subject: Subject::Decl(field) };
        if let Some((count, spelling)) = reader.count_field(field).zip(reader.spelling()) {
            let attribute = self.checked_attribute(attribute, CountedBy { spelling, count });
            self.append_attribute(field, attribute);
        }
    }
}
