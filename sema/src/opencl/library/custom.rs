//! The builtins that no list of signatures can describe: they take any pipe, pointer or block.

use rcfe_ast::{
    AccessQualifier, AddressSpace, BuiltinType, Call, CastKind, Expr, ExprKind, FunctionType,
    Qualifiers, Type, TypeKind, ValueCategory,
};
use rcfe_base::{Span, Symbol, messages};

use super::mismatch::{ARGUMENT_COUNT, argument_counts};
use crate::Sema;

messages! {
    WRONG_ARGUMENT: Error "argument {} of `{}` must be {}, not `{}`";
    PIPE_ACCESS: Error "`{}` needs a `{}` pipe, but this one is `{}`";
    TOO_FEW_FOR_ENQUEUE: Error "`enqueue_kernel` takes a queue, flags, a range and a block, but this call has {}";
    BLOCK_PARAMETER: Error "a block that runs as a kernel takes only `local void *` parameters, not `{}`";
    BLOCK_SIZES: Error "the block has {} parameters, so as many sizes must follow it, not {}";
    NEEDLESS_CONVERSION: Off("conversion") "`{}` on a pointer whose address space is known costs a check at run time";
}

/// A call under scrutiny. Each check reports its own error and then gives `None`.
struct Site<'c, 'a> {
    name: &'a str,
    span: Span,
    arguments: &'c [Expr<'a>],
}

impl<'a> Sema<'_, 'a> {
    /// Types a call of a `custom` function of the table; `None` after an error. As in clang's tree,
    /// the arguments stay unconverted.
    pub(super) fn custom_call(
        &mut self,
        name: Symbol,
        call: &mut Call<'a>,
        span: Span,
    ) -> Option<Type> {
        let text = self.session.name(name);
        let site = Site { name: text, span, arguments: call.arguments };
        let result = match text {
            "to_global" => self.address_space_cast(&site, AddressSpace::Global),
            "to_local" => self.address_space_cast(&site, AddressSpace::Local),
            "to_private" => self.address_space_cast(&site, AddressSpace::Private),
            "enqueue_kernel" => self.enqueue_kernel(&site),
            _ if text.starts_with("get_kernel_") => self.kernel_query(&site),
            _ => self.pipe_function(&site),
        }?;
        self.bind_custom_callee(name, result, call.callee);
        Some(result)
    }

    /// Only the address space casts, which return pointers, have a prototype of sorts.
    fn bind_custom_callee(&mut self, name: Symbol, result: Type, callee: &mut Expr<'a>) {
        let has_prototype = self.types.is_pointer(result);
        let mut prototype = FunctionType::prototype(result, &[], false);
        prototype.has_prototype = has_prototype;
        if has_prototype {
            let any = Type::VOID.qualified(Qualifiers::NONE.in_space(AddressSpace::Generic));
            prototype.parameters = self.session.alloc_slice([self.types.pointer_to(any)]);
            prototype.result = self.types.pointer_to(Type::VOID);
        }
        let function = self.declare_library_function(name, prototype, std::iter::empty());
        self.decls[function].is_referenced = true;
        let declared = self.decls[function].ty;
        let (ty, decay) = match has_prototype {
            true => (declared, CastKind::FunctionToPointerDecay),
            false => (Type::builtin(BuiltinType::BuiltinFunction), CastKind::BuiltinFnToFnPtr),
        };
        *callee = Expr::new(ExprKind::DeclRef(function), callee.span, ty, ValueCategory::RValue);
        let pointer = self.types.pointer_to(declared);
        self.implicit_cast(callee, decay, pointer);
    }

    /// What a pointer points to, or would once an array has decayed.
    fn pointee_or_element(&self, ty: Type) -> Option<Type> {
        self.types.pointee(ty).or_else(|| Some(self.types.array(ty)?.0))
    }

    fn expect_count(&self, site: &Site<'_, 'a>, counts: &[usize]) -> Option<()> {
        let count = site.arguments.len();
        if !counts.contains(&count) {
            self.report(
                ARGUMENT_COUNT.with(site.span, &[&site.name, &argument_counts(counts), &count]),
            );
            return None;
        }
        Some(())
    }

    /// Requires that `test` gives something for the type of an argument, which must be `wanted`.
    fn expect<T>(
        &self,
        site: &Site<'_, 'a>,
        index: usize,
        wanted: &str,
        test: impl FnOnce(Type) -> Option<T>,
    ) -> Option<T> {
        let argument = &site.arguments[index];
        let found = test(argument.ty);
        if found.is_none() {
            let given = self.spell(self.types.unqualified(argument.ty));
            self.report(
                WRONG_ARGUMENT.with(argument.span, &[&(index + 1), &site.name, &wanted, &given]),
            );
        }
        found
    }

    fn expect_integer(&self, site: &Site<'_, 'a>, index: usize) -> Option<()> {
        self.expect(site, index, "an integer", |ty| self.types.is_integer(ty).then_some(()))
    }

    fn expect_opaque(&self, site: &Site<'_, 'a>, index: usize, opaque: BuiltinType) -> Option<()> {
        let test = |ty| (self.types.builtin(ty) == Some(opaque)).then_some(());
        self.expect(site, index, &format!("a `{}`", opaque.spelling()), test)
    }

    fn expect_range(&mut self, site: &Site<'_, 'a>, index: usize) -> Option<()> {
        let range = self.predeclared_type("ndrange_t");
        // Under `-cl-no-stdinc` the user's header defines the type.
        let test = |ty| {
            self.types.same_unqualified(ty, range)
                || range.is_error() && self.types.as_record(ty).is_some()
        };
        self.expect(site, index, "an `ndrange_t`", |ty| test(ty).then_some(()))
    }

    /// `to_global`, `to_local` and `to_private` (OpenCL C 6.15.10).
    fn address_space_cast(&mut self, site: &Site<'_, 'a>, space: AddressSpace) -> Option<Type> {
        self.expect_count(site, &[1])?;
        let pointee = self.expect(site, 0, "a pointer outside `constant` memory", |ty| {
            self.pointee_or_element(ty)
                .filter(|&it| self.types.address_space(it) != AddressSpace::Constant)
        })?;
        let qualifiers = self.types.qualifiers(pointee);
        if qualifiers.address_space() != AddressSpace::Generic {
            self.report(NEEDLESS_CONVERSION.with(site.arguments[0].span, &[&site.name]));
        }
        let moved = self.types.requalified(pointee, qualifiers.in_space(space));
        Some(self.types.pointer_to(moved))
    }

    /// OpenCL C 6.15.17.
    fn pipe_function(&mut self, site: &Site<'_, 'a>) -> Option<Type> {
        let name = site.name;
        let (is_query, is_transfer) =
            (name.starts_with("get_"), matches!(name, "read_pipe" | "write_pipe"));
        self.expect_count(
            site,
            if is_query {
                &[1]
            } else if is_transfer {
                &[2, 4]
            } else {
                &[2]
            },
        )?;
        let (packet, access) = self.expect(site, 0, "a pipe", |ty| match self.types.kind(ty) {
            TypeKind::Pipe(packet, access) => Some((packet, access)),
            _ => None,
        })?;
        if is_query {
            return Some(Type::UNSIGNED_INT);
        }
        let needed = if name.contains("read") {
            AccessQualifier::ReadOnly
        } else {
            AccessQualifier::WriteOnly
        };
        if access != needed {
            let diagnostic = PIPE_ACCESS
                .with(site.arguments[0].span, &[&name, &needed.spelling(), &access.spelling()]);
            self.report(
                diagnostic.help(format!("declare the parameter `{} pipe`", needed.spelling())),
            );
            return None;
        }
        if name.contains("reserve") {
            return self.expect_integer(site, 1).map(|()| Type::builtin(BuiltinType::ReserveId));
        }
        if !is_transfer {
            return self.expect_opaque(site, 1, BuiltinType::ReserveId).map(|()| Type::VOID);
        }
        if site.arguments.len() == 4 {
            self.expect_opaque(site, 1, BuiltinType::ReserveId)?;
            self.expect_integer(site, 2)?;
        }
        let wanted = format!("a pointer to the pipe's `{}`", self.spell(packet));
        self.expect(site, site.arguments.len() - 1, &wanted, |ty| {
            self.types.same_unqualified(self.pointee_or_element(ty)?, packet).then_some(Type::INT)
        })
    }

    /// Checks a block that is to run as a kernel, and gives the number of its parameters.
    fn expect_kernel_block(&self, site: &Site<'_, 'a>, index: usize) -> Option<usize> {
        let block = self.expect(site, index, "a block", |ty| match self.types.kind(ty) {
            TypeKind::BlockPointer(function) => self.types.as_function(function),
            _ => None,
        })?;
        let is_local_memory = |ty| {
            let pointee = self.types.pointee(ty);
            pointee.is_some_and(|it| {
                self.types.is_void(it) && self.types.address_space(it) == AddressSpace::Local
            })
        };
        if let Some(&wrong) = block.parameters.iter().find(|&&ty| !is_local_memory(ty)) {
            let wrong = self.spell(self.types.unqualified(wrong));
            self.report(BLOCK_PARAMETER.with(site.arguments[index].span, &[&wrong]));
            return None;
        }
        Some(block.parameters.len())
    }

    /// OpenCL C 6.15.18.1.
    fn enqueue_kernel(&mut self, site: &Site<'_, 'a>) -> Option<Type> {
        let count = site.arguments.len();
        if count < 4 {
            self.report(TOO_FEW_FOR_ENQUEUE.with(site.span, &[&argument_counts(&[count])]));
            return None;
        }
        self.expect_opaque(site, 0, BuiltinType::Queue)?;
        self.expect_integer(site, 1)?;
        self.expect_range(site, 2)?;
        let has_events = count >= 7
            && !matches!(self.types.kind(site.arguments[3].ty), TypeKind::BlockPointer(_));
        let block = if has_events { 6 } else { 3 };
        let parameters = self.expect_kernel_block(site, block)?;
        if has_events {
            self.expect_integer(site, 3)?;
            for index in [4, 5] {
                let is_event = |it| self.types.builtin(it) == Some(BuiltinType::ClockEvent);
                let is_null = self.is_null_pointer_constant(&site.arguments[index]);
                self.expect(site, index, "a pointer to `clk_event_t`, or null", |ty| {
                    (is_null || self.pointee_or_element(ty).is_some_and(is_event)).then_some(())
                })?;
            }
        }
        let sizes = block + 1..count;
        if sizes.len() != parameters {
            self.report(BLOCK_SIZES.with(site.span, &[&parameters, &sizes.len()]));
            return None;
        }
        sizes.into_iter().try_for_each(|index| self.expect_integer(site, index)).map(|()| Type::INT)
    }

    /// OpenCL C 6.15.18.6.
    fn kernel_query(&mut self, site: &Site<'_, 'a>) -> Option<Type> {
        let has_range = site.name.ends_with("_for_ndrange");
        self.expect_count(site, &[1 + usize::from(has_range)])?;
        if has_range {
            self.expect_range(site, 0)?;
        }
        self.expect_kernel_block(site, has_range.into()).map(|_| Type::UNSIGNED_INT)
    }
}
