//! The `__builtin_*`, `__atomic_*` and `__sync_*` families, and the C library's known functions.
//!
//! A builtin is declared when its name is first used. Most are typed by a signature in the table;
//! the type-generic ones name a rule.

mod arguments;
mod atomic;
mod generic;
mod index;
mod machine;
mod matrix;
mod signature;
mod sync;
mod table;
mod variadic;
mod vector;

use rcfe_ast::attribute::AttributeForm;
use rcfe_ast::{
    Attribute, AttributeKind, CastKind, Decl, DeclId, Expr, ExprKind, FunctionType, Type,
    ValueCategory,
};
use rcfe_base::{Location, Symbol};
use rcfe_platform::{Language, Target};
use rustc_hash::FxHashMap;

use self::arguments::Invocation;
pub(crate) use self::index::may_be_library_function;
use self::table::Rule;
use crate::Sema;

/// Answers `__has_builtin`.
pub fn has_builtin(name: &str, language: &Language, target: &Target) -> bool {
    table::find(name, language).is_some()
        || atomic::Operation::named(name).is_some()
        || table::is_keyword(name)
        || table::find_library(name, language).is_some()
        || crate::intrinsic::is_builtin(name, language, target)
}

/// Whether `decl` declares a builtin, as opposed to a library function that has one.
pub(crate) fn is_builtin(decl: &Decl<'_>) -> bool {
    decl.is_implicit
        && decl.attributes.iter().any(|attribute| matches!(attribute.kind, AttributeKind::Builtin))
}

#[derive(Clone, Copy)]
enum Typing {
    Table(Rule),
    Atomic(atomic::Operation),
}

/// How each builtin that has been declared is typed.
#[derive(Default)]
pub(crate) struct State(FxHashMap<DeclId, Typing>);

impl<'a> Sema<'_, 'a> {
    /// Declares the builtin that an unbound `name` denotes, if there is one.
    pub(crate) fn declare_builtin(&mut self, name: Symbol, at: Location) -> Option<DeclId> {
        if !self.bytes_of(name).starts_with(b"__") {
            return None;
        }
        let text = self.session.name(name);
        let (ty, typing) = match atomic::Operation::named(text) {
            Some(operation) => {
                let any_arguments = FunctionType::prototype(Type::VOID, &[], true);
                (
                    self.types.function(any_arguments, &self.session.allocator),
                    Typing::Atomic(operation),
                )
            }
            None => {
                let entry = table::find(text, self.language)?;
                (self.builtin_type(entry), Typing::Table(entry.row.rule))
            }
        };
        let decl = self.declare_implicit_function(name, ty, at);
        self.mark_builtin(decl, typing, at);
        Some(decl)
    }

    pub(crate) fn mark_machine_builtin(&mut self, decl: DeclId, at: Location) {
        self.mark_builtin(decl, Typing::Table(Rule::Machine), at);
    }

    fn mark_builtin(&mut self, decl: DeclId, typing: Typing, at: Location) {
        self.add_attribute(
            decl,
            Attribute::new(AttributeKind::Builtin, at.into()).in_form(AttributeForm::Implicit),
        );
        self.builtins.0.insert(decl, typing);
    }

    /// Whether a use of `decl` has the type `<builtin fn type>`, and so can only be called.
    #[inline]
    pub(crate) fn is_builtin_function(&self, decl: DeclId) -> bool {
        self.decls[decl].is_implicit && self.builtins.0.contains_key(&decl)
    }

    /// Whether `decl` is a builtin whose calls are typed by a rule, and not by a signature.
    pub(crate) fn has_no_fixed_type(&self, decl: DeclId) -> bool {
        use Rule::{AssumeAligned, ConstantsFrom, Prototype};
        matches!(self.builtins.0.get(&decl), Some(Typing::Table(rule)) if !matches!(rule, Prototype | ConstantsFrom(..) | AssumeAligned))
    }

    /// Types a call of such a function. `expr` is the call; its callee and arguments are typed but
    /// not converted.
    pub(crate) fn builtin_call(&mut self, builtin: DeclId, expr: &mut Expr<'a>) {
        (expr.ty, expr.category) = (Type::ERROR, ValueCategory::RValue);
        let ExprKind::Call(call) = &mut expr.kind else { return };
        let Some(function) = self.types.as_function(self.decls[builtin].ty) else { return };
        if call.arguments.iter().any(|argument| argument.ty.is_error()) {
            return;
        }
        let name = self.name_of(builtin);
        let mut invocation =
            Invocation { name, function, arguments: &mut *call.arguments, span: expr.span };
        let rule = match self.builtins.0[&builtin] {
            Typing::Table(rule) => rule,
            Typing::Atomic(operation) => {
                if let Some(ty) = self.atomic_call(operation, &mut invocation) {
                    let operands = std::mem::take(&mut call.arguments);
                    (expr.kind, expr.ty) =
                        (ExprKind::Atomic { name: self.session.intern(name), operands }, ty);
                }
                return;
            }
        };
        let mut callee = builtin;
        let result = match rule {
            Rule::Prototype => self.prototype_call(&mut invocation),
            Rule::ConstantsFrom(first, maxima) => {
                self.constants_call(&mut invocation, first, maxima)
            }
            Rule::Machine => self.machine_call(builtin, &mut invocation),
            Rule::VaStart => self.va_start(&mut invocation),
            Rule::Inspect => self.inspect(&mut invocation),
            Rule::Classify(count) => self.classify(&mut invocation, count),
            Rule::Overflow => self.overflow(&mut invocation),
            Rule::CountBits => self.count_bits(&mut invocation),
            Rule::Alignment => self.alignment_call(&mut invocation),
            Rule::AssumeAligned => self.assume_aligned(&mut invocation),
            Rule::CountedBy => self.counted_by_reference(&mut invocation),
            Rule::Complex => self.make_complex(&mut invocation),
            Rule::AddressOf => self.address_of_call(&mut invocation),
            Rule::Identity => self.identity_call(&mut invocation),
            Rule::NontemporalLoad => self.nontemporal(&mut invocation, false),
            Rule::NontemporalStore => self.nontemporal(&mut invocation, true),
            Rule::Shuffle => self.shuffle(&mut invocation),
            Rule::Elementwise(count) => self.elementwise(&mut invocation, count),
            Rule::Reduce => self.reduce(&mut invocation),
            Rule::MaskedLoad { is_scattered } => self.masked_load(&mut invocation, is_scattered),
            Rule::MaskedStore { is_scattered } => self.masked_store(&mut invocation, is_scattered),
            Rule::DumpStruct => self.dump_struct(&mut invocation),
            Rule::MatrixTranspose => self.transpose(&mut invocation),
            Rule::MatrixLoad => self.load_matrix(&mut invocation),
            Rule::MatrixStore => self.store_matrix(&mut invocation),
            Rule::Sync(values) => self.sync_call(&mut invocation, values).map(|(sized, ty)| {
                callee = sized;
                ty
            }),
        };
        let Some(ty) = result else { return };
        if callee != builtin {
            *call.callee = Expr::new(
                ExprKind::DeclRef(callee),
                call.callee.span,
                call.callee.ty,
                call.callee.category,
            );
        }
        let pointer = self.types.pointer_to(self.decls[callee].ty);
        self.implicit_cast(call.callee, CastKind::BuiltinFnToFnPtr, pointer);
        expr.ty = ty;
        match rule {
            Rule::Shuffle => {
                expr.kind = ExprKind::ShuffleVector(std::mem::take(&mut call.arguments))
            }
            Rule::DumpStruct => {
                let written = self.session.alloc_slice([expr.take()]);
                (expr.kind, expr.ty) = (ExprKind::PseudoObject(written), ty);
            }
            _ => {}
        }
    }

    /// Whether the C library has `name`, though its type may need a header.
    pub(crate) fn is_library_function(&self, name: Symbol) -> bool {
        table::find_library(self.session.name(name), self.language)
            .is_some_and(|it| it.row.header.is_some())
    }

    /// The type that the C library gives `name`, for a call that nothing declares; and its header.
    pub(crate) fn library_function(&mut self, name: Symbol) -> Option<(Type, &'static str)> {
        let entry = table::find_library(self.session.name(name), self.language)?;
        if entry.row.signature.contains("FILE") {
            let file = self.scopes.ordinary(self.session.intern("FILE"))?;
            matches!(self.decls[file].kind, rcfe_ast::DeclKind::Typedef).then_some(())?;
        }
        Some((self.builtin_type(entry), entry.row.header?))
    }
}
