//! The attributes that describe a function's parameters and its result.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::{Choice, DiagnoseSeverity, TypeTagSpelling};
use rcfe_ast::{AttributeKind, DeclId, DeclKind, Expr, FunctionType, Type, TypeKind};
use rcfe_base::messages;

use super::lookup::without_underscores;
use super::reader::Reader;

messages! {
    NO_SUCH_PARAMETER: Error "attribute `{}` names parameter {}, but the function has {}";
}

impl<'a> Reader<'_, '_, 'a> {
    /// The function that the subject is or points to; `None` in silence if there is none.
    pub fn function(&self) -> Option<&'a FunctionType<'a>> {
        self.sema.callable_type(self.decl()?.ty)
    }

    pub fn parameter_decls(&self) -> &'a [DeclId] {
        match self.decl().map(|decl| decl.kind) {
            Some(DeclKind::Function(function)) => function.parameters,
            _ => &[],
        }
    }

    pub fn parameter_count(&self) -> usize {
        self.function()
            .map_or(0, |function| function.parameters.len())
            .max(self.parameter_decls().len())
    }

    fn parameter_type(&self, position: usize) -> Option<Type> {
        let declared =
            || self.parameter_decls().get(position).map(|&decl| self.sema.decls[decl].ty);
        self.function()?.parameters.get(position).copied().or_else(declared)
    }

    /// The position that an argument names, which may be among the `...`, and its type if not.
    fn argument_position(&mut self, index: usize) -> Option<(u32, Option<Type>)> {
        let (_, position) = self.constant(index)?;
        let count = self.parameter_count();
        let last = if self.function()?.is_variadic { u32::MAX.into() } else { count as i128 };
        if !(1..=last).contains(&position) {
            return self.no_such_parameter(index, position);
        }
        let ty = self.parameter_type(position as usize - 1);
        (!ty.is_some_and(Type::is_error)).then_some((position as u32, ty))
    }

    fn no_such_parameter<T>(&self, index: usize, position: i128) -> Option<T> {
        let count = self.parameter_count();
        let diagnostic =
            NO_SUCH_PARAMETER.with(self.span_of(index), &[&self.name(), &position, &count]);
        let diagnostic = diagnostic.placed_at(self.attribute.span.first);
        self.sema.report(diagnostic.note("parameters are counted from 1"));
        None
    }

    /// The position and the type of the parameter that an argument names.
    pub fn parameter(&mut self, index: usize) -> Option<(u32, Type)> {
        match self.argument_position(index)? {
            (position, Some(ty)) => Some((position, ty)),
            (position, None) => self.no_such_parameter(index, position.into()),
        }
    }

    pub fn parameter_of_sort(
        &mut self,
        index: usize,
        sort: &str,
        fits: impl Fn(&Self, Type) -> bool,
    ) -> Option<u32> {
        let (position, ty) = self.parameter(index)?;
        if fits(self, ty) {
            return Some(position);
        }
        let ty = self.sema.spell(ty);
        self.refuse(format_args!("needs parameter {position} to be {sort}, not `{ty}`"))
    }

    /// A transparent union is passed as the pointer that it holds.
    pub fn is_pointer_like(&self, ty: Type) -> bool {
        let types = &self.sema.types;
        match types.kind(ty) {
            TypeKind::Pointer(_) | TypeKind::BlockPointer(_) | TypeKind::Error => true,
            TypeKind::Record(record) => {
                let record = types.record(record);
                let is_transparent = |kind: &AttributeKind<'_>| matches!(kind, TransparentUnion);
                record.decl.is_some_and(|decl| self.sema.carries_attribute(decl, is_transparent))
                    && record
                        .fields
                        .iter()
                        .any(|&field| types.is_pointer(self.sema.decls[field].ty))
            }
            _ => false,
        }
    }

    pub fn on_pointer(&self, kind: AttributeKind<'a>) -> Option<AttributeKind<'a>> {
        self.expect(self.is_pointer_like(self.decl()?.ty), "applies only to pointers")?;
        Some(kind)
    }

    pub fn on_pointer_result(&self, kind: AttributeKind<'a>) -> Option<AttributeKind<'a>> {
        self.expect_pointer_result().map(|()| kind)
    }

    fn expect_pointer_result(&self) -> Option<()> {
        let is_pointer = self.is_pointer_like(self.function()?.result);
        self.expect(is_pointer, "applies only to functions that return a pointer")
    }

    pub fn allocation_parameter(&mut self, index: usize) -> Option<u32> {
        self.expect_pointer_result()?;
        self.parameter_of_sort(index, "an integer", |it, ty| it.sema.types.is_integer(ty))
    }

    pub fn malloc(&mut self) -> Option<AttributeKind<'a>> {
        self.expect_pointer_result()?;
        if self.count() > 0 {
            self.expr(0)?;
            return self.ignore("names a deallocator, which is not checked");
        }
        Some(Restrict(self.spelling()?))
    }

    pub fn malloc_span(&self) -> Option<AttributeKind<'a>> {
        let record = self.sema.types.as_record(self.function()?.result);
        let is_span = record.is_some_and(|record| self.sema.types.record(record).fields.len() == 2);
        self.expect(is_span, "needs a result with two members: a pointer and a size or an end")?;
        Some(MallocSpan)
    }

    pub fn assume_aligned(&mut self) -> Option<AttributeKind<'a>> {
        self.expect_pointer_result()?;
        let alignment = self.power_of_two(0)?.0;
        let offset = self.optional(1, Self::constant)?.map(|(offset, _)| offset);
        Some(AssumeAligned { alignment, offset })
    }

    pub fn nonnull(&mut self) -> Option<AttributeKind<'a>> {
        if matches!(self.decl()?.kind, DeclKind::Parameter(_)) {
            if self.count() == 0 {
                return self.on_pointer(NonNull(&[]));
            }
            self.expect(self.function().is_some(), "takes no arguments on a parameter")?;
        }
        let mut positions = smallvec::SmallVec::<[u32; 4]>::new();
        for index in 0..self.count() {
            match self.argument_position(index)? {
                (position, Some(ty)) if !self.is_pointer_like(ty) => {
                    self.ignore::<()>(format_args!(
                        "names parameter {position}, which is no pointer"
                    ));
                }
                (position, _) => positions.push(position),
            }
        }
        if self.count() == 0 && !self.attribute.span.first.is_in_macro() {
            let mut types = (0..self.parameter_count()).filter_map(|at| self.parameter_type(at));
            let has_pointer =
                self.function()?.is_variadic || types.any(|ty| self.is_pointer_like(ty));
            self.expect(has_pointer, "needs a pointer parameter")?;
        }
        positions.sort_unstable();
        (self.count() == 0 || !positions.is_empty())
            .then(|| NonNull(self.sema.session.alloc_slice(positions)))
    }

    pub fn sentinel(&mut self) -> Option<AttributeKind<'a>> {
        let sentinel = self.optional(0, |it, index| it.number_in(index, 0, u32::MAX))?.unwrap_or(0);
        let null_pos = self.optional(1, |it, index| it.number_in(index, 0, 1))?.unwrap_or(0);
        self.expect(self.function()?.is_variadic, "applies only to variadic functions")?;
        Some(Sentinel { sentinel, null_pos })
    }

    pub fn warn_unused_result(&self) -> Option<AttributeKind<'a>> {
        let decl = self.decl()?;
        let returns_void = self.function().is_some_and(|f| self.sema.types.is_void(f.result));
        self.expect(!returns_void, "applies only to functions that return a value")?;
        let is_typedef = matches!(decl.kind, DeclKind::Typedef);
        self.expect(!is_typedef || self.name() != "nodiscard", "can't apply to a typedef")?;
        Some(WarnUnusedResult { spelling: self.spelling()?, message: self.optional_string(0)? })
    }

    pub fn pass_object_size(&mut self) -> Option<AttributeKind<'a>> {
        let type_ = self.number_in(0, 0, 3)?;
        self.require(self.sema.types.is_pointer(self.decl()?.ty), "applies only to pointers")?;
        Some(PassObjectSize { spelling: self.spelling()?, type_ })
    }

    pub fn argument_with_type_tag(&mut self) -> Option<AttributeKind<'a>> {
        let (spelling, argument_kind) = (self.spelling()?, self.identifier(0)?);
        let is_pointer = spelling == TypeTagSpelling::Pointer;
        let (argument_idx, ty) = self.argument_position(1)?;
        let type_tag_idx = self.argument_position(2)?.0;
        let fits = !is_pointer || ty.is_some_and(|ty| self.sema.types.is_pointer(ty));
        self.require(fits, "needs its second argument to name a pointer parameter")?;
        Some(ArgumentWithTypeTag {
            spelling,
            argument_kind,
            argument_idx,
            type_tag_idx,
            is_pointer,
        })
    }

    pub fn type_tag_for_datatype(&mut self) -> Option<AttributeKind<'a>> {
        let (argument_kind, matching_ctype) = (self.identifier(0)?, self.ty(1)?);
        let (mut layout_compatible, mut must_be_null) = (false, false);
        for index in 2..self.count() {
            match self.identifier(index)? {
                "layout_compatible" => layout_compatible = true,
                "must_be_null" => must_be_null = true,
                _ => return self.wrong_sort(index, "`layout_compatible` or `must_be_null`"),
            }
        }
        Some(TypeTagForDatatype { argument_kind, matching_ctype, layout_compatible, must_be_null })
    }

    pub fn ownership(&mut self) -> Option<AttributeKind<'a>> {
        let module_ = without_underscores(self.identifier(0)?);
        let args = if self.name() == "ownership_returns" {
            let returns_pointer = self.sema.types.is_pointer(self.function()?.result);
            self.require(returns_pointer, "needs a function that returns a pointer")?;
            self.list(1, Self::allocation_parameter)?
        } else {
            self.list(1, |it, index| {
                it.parameter_of_sort(index, "a pointer", Self::is_pointer_like)
            })?
        };
        Some(Ownership { spelling: self.spelling()?, module_, args })
    }

    pub fn callback(&mut self) -> Option<AttributeKind<'a>> {
        let encoding = self.list(0, |it, index| {
            let Some(name) = it.symbol(index) else {
                return match it.constant(index)?.1 {
                    -1 => Some(-1),
                    _ => it.parameter(index).map(|(position, _)| position as i32),
                };
            };
            let is_named = |&decl: &DeclId| it.sema.decls[decl].name == Some(name);
            match it.parameter_decls().iter().position(is_named) {
                Some(position) => Some(position as i32 + 1),
                None if it.sema.session.name(name) == "__" => Some(-1),
                None => it.wrong_sort(index, "the name or the position of a parameter"),
            }
        })?;
        let callee = usize::try_from(encoding[0] - 1).ok().and_then(|at| self.parameter_type(at));
        let Some(callee) = callee.and_then(|ty| self.sema.callable_type(ty)) else {
            return self.refuse("needs its first argument to name a function pointer");
        };
        self.require(
            callee.has_prototype && !callee.is_variadic,
            "needs a callee with a fixed list of parameters",
        )?;
        self.require(
            callee.parameters.len() + 1 == encoding.len(),
            "needs an argument for each parameter of the callee",
        )?;
        Some(Callback(encoding))
    }

    /// The first argument as a condition, which may name the function's parameters.
    pub fn condition(&mut self) -> Option<&'a Expr<'a>> {
        self.with_names_of_subject(|it| it.expr_with(0, |sema, expr| sema.to_condition(expr)))
    }

    pub fn diagnose_if(&mut self) -> Option<AttributeKind<'a>> {
        let (cond, message) = (self.condition()?, self.string(1)?);
        match DiagnoseSeverity::from_word(self.string(2)?) {
            Some(severity) => Some(DiagnoseIf { cond, message, severity }),
            None => self.wrong_sort(2, "\"error\" or \"warning\""),
        }
    }

    pub fn diagnose_as_builtin(&mut self) -> Option<AttributeKind<'a>> {
        let at = self.attribute.span.first;
        let builtin = self.symbol(0).and_then(|name| {
            self.sema.lookup(name).or_else(|| self.sema.declare_builtin(name, at))
        });
        let Some(function) = builtin else {
            return self.wrong_sort(0, "a builtin function");
        };
        let arg_indices = self.list(1, |it, index| Some(it.parameter(index)?.0))?;
        Some(DiagnoseAsBuiltin { function, arg_indices })
    }
}
