//! Declarations (C23 6.7) and external definitions (C23 6.9).
//!
//! The specifiers are read once into a [`Specified`]; each declarator then derives its type from
//! theirs, and the result is declared as a typedef, a function or a variable. A declaration with an
//! error is still bound, marked invalid, so that its uses report nothing further.

mod array;
mod asm_label;
mod assertion;
mod block;
mod compatibility;
mod constexpr;
mod declarator;
mod entry_point;
mod enumeration;
mod field;
mod function;
mod inference;
mod layout;
mod overload;
mod parameter;
mod pragma;
pub(crate) mod predeclared;
mod qualifier;
mod record;
mod redeclaration;
mod shadow;
mod specifiers;
mod tag;
mod type_specifier;
mod typedef;
mod variable;

use std::rc::Rc;

use rcfe_ast::syntax::{Declaration, ExternalDeclaration, InitDeclarator, TypeName};
use rcfe_ast::{Decl, DeclId, DeclKind, RecordId, Type, TypeKind};
use rcfe_base::{Diagnostic, Span, Symbol, SymbolMap, messages};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::declarator::Declared;
pub(crate) use self::overload::OverloadSet;
use self::specifiers::Specified;
use crate::Sema;
use crate::scope::{Namespace, ScopeKind};

messages! {
    DECLARES_NOTHING: Extension("missing-declarations") "this declaration declares nothing";
    TYPEDEF_WITHOUT_NAME: Extension("missing-declarations") "this `typedef` gives the type no name";
    IGNORED_SPECIFIER: Warning("missing-declarations") "`{}` has no effect without a declarator";
    LONE_RESTRICT: Error "`restrict` can only qualify a pointer";
    LONE_CONSTEXPR: Error "`constexpr` can only declare an object";
    ILLEGAL_INITIALIZER: Error "`{}` is {}, and only a variable can have an initializer";
}

#[derive(Default)]
pub(crate) struct State<'a> {
    /// The latest declaration with linkage of each name, whether or not it is still in scope.
    linked: SymbolMap<Option<DeclId>>,
    /// A call holds its set while its arguments, which may add to it, are checked.
    overloads: FxHashMap<Symbol, Rc<OverloadSet<'a>>>,
    /// For a declaration that follows its entity's definition, that definition.
    definitions: FxHashMap<DeclId, DeclId>,
    /// The types of the typedef names that have been used, if they are numbers, vectors, pointers or
    /// records and are not retired.
    simple_typedefs: FxHashMap<DeclId, Type>,
    /// The composites of function types, whose parts may recur exponentially often.
    composites: FxHashMap<(Type, Type), Type>,
    /// The tentative definitions whose type was incomplete.
    tentative: Vec<DeclId>,
    /// Each record's fields by name, with those that its anonymous members bring in.
    members: FxHashMap<(RecordId, Symbol), DeclId>,
    /// The tags whose braces are open, innermost last.
    open_tags: Vec<tag::OpenTag>,
    /// What the open records have declared so far, one after the other.
    open_members: Vec<DeclId>,
    /// The names that the prototype of the function being defined declares.
    prototype_names: Vec<(Namespace, Symbol, DeclId)>,
    /// Under Microsoft's rules, the alignment of a record that packing cannot lower.
    required_alignments: FxHashMap<RecordId, u32>,
    pragmas: pragma::Pragmas,
    va_list: Option<Type>,
    /// Stands in for a body while that is being checked.
    pending_body: Option<&'a rcfe_ast::Stmt<'a>>,
}

/// Where specifiers and declarators stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Context {
    /// A declaration at file or block scope.
    Ordinary,
    /// A declaration without declarators, in which `struct tag;` declares a new type.
    Standalone,
    Definition,
    Parameter,
    Field,
    TypeName,
    BlockLiteral,
}

impl<'a> Sema<'_, 'a> {
    /// Checks a file-scope declaration and appends what it declares to `top_level`.
    pub(crate) fn external_declaration(&mut self, declaration: ExternalDeclaration<'a>) {
        self.forget_temporaries();
        self.declare_externally(declaration);
    }

    /// Whether this is a file-scope declaration that has had an error. What is left of a function's
    /// head may then look like something else.
    fn is_damaged(&self) -> bool {
        self.function.is_none() && self.declaration_has_errors()
    }

    fn declare_externally(&mut self, declaration: ExternalDeclaration<'a>) {
        let decl = match declaration {
            ExternalDeclaration::Declaration(declaration) => {
                let mut specified = Specified::blank(declaration.specifiers);
                self.declaration_specifiers(declaration, &mut specified);
                for declarator in declaration.declarators.iter_mut() {
                    let decl = self.init_declarator(&specified, declarator);
                    self.top_level.push(decl);
                }
                return self.spent = Some(declaration);
            }
            ExternalDeclaration::Function(definition) => self.function_definition(definition),
            ExternalDeclaration::StaticAssert(assertion) => self.static_assertion(assertion),
            ExternalDeclaration::Asm { text, span } => {
                self.expr(text);
                self.add_unnamed(DeclKind::FileScopeAsm(self.freeze(text)), span)
            }
            ExternalDeclaration::Empty(at) => self.add_unnamed(DeclKind::Empty, at.into()),
        };
        self.top_level.push(decl);
    }

    /// Checks a block-scope declaration: the tags that it defines, then its declarators.
    pub(crate) fn local_declaration(&mut self, declaration: &mut Declaration<'a>) -> &'a [DeclId] {
        let mut specified = Specified::blank(declaration.specifiers);
        self.declaration_specifiers(declaration, &mut specified);
        if let (None, [only]) = (specified.own_tag, &mut *declaration.declarators) {
            return self.session.alloc([self.init_declarator(&specified, only)]);
        }
        let mut decls: SmallVec<[DeclId; 8]> = specified.own_tag.into_iter().collect();
        for declarator in declaration.declarators.iter_mut() {
            decls.push(self.init_declarator(&specified, declarator));
        }
        self.session.alloc_slice(decls)
    }

    pub(crate) fn type_name(&mut self, name: &mut TypeName<'a>) -> Type {
        if let ([], []) = (&*name.declarator.derivations, &*name.declarator.attributes)
            && let Some(ty) = self.simple_type(name.specifiers)
        {
            return ty;
        }
        let mut specified = Specified::blank(name.specifiers);
        self.fill_specified(name.specifiers, Context::TypeName, &mut specified);
        let mut declared = Declared::blank(&specified, &name.declarator);
        self.fill_declared(&specified, &mut name.declarator, Context::TypeName, &mut declared);
        self.ignore_attributes(
            &declared.attributes,
            "applies to declarations, and this is only a type",
        );
        if declared.is_invalid { Type::ERROR } else { declared.ty }
    }

    #[inline]
    fn declaration_specifiers(
        &mut self,
        declaration: &mut Declaration<'a>,
        specified: &mut Specified,
    ) {
        if !declaration.declarators.is_empty() {
            return self.fill_specified(declaration.specifiers, Context::Ordinary, specified);
        }
        self.fill_specified(declaration.specifiers, Context::Standalone, specified);
        self.check_standalone(specified, declaration.span);
    }

    /// C23 6.7.1: a declaration declares a declarator, a tag or the constants of an enumeration.
    fn check_standalone(&mut self, specified: &Specified, span: Span) {
        if specified.ty.is_error() {
            return;
        }
        self.refuse_function_specifiers(specified);
        if let Some(at) = specified.constexpr {
            return self.report(LONE_CONSTEXPR.at(at));
        }
        let qualifiers = specified.ty.local_qualifiers();
        if qualifiers.contains(rcfe_ast::Qualifiers::RESTRICT) {
            self.report(LONE_RESTRICT.at(span));
        }
        let declares = match self.types.written_kind(specified.ty) {
            TypeKind::Record(record) => {
                self.types.record(record).name.is_some() || self.types.record(record).is_invalid
            }
            TypeKind::Enum(_) => true,
            _ => false,
        };
        if declares {
            let reason = "stands before the keyword; put it after `struct`, `union` or `enum`";
            self.ignore_attributes(&specified.attributes, reason);
        }
        if specified.typedef.is_some() {
            self.report(TYPEDEF_WITHOUT_NAME.at(span));
        } else if !declares {
            if !self.is_damaged() {
                self.report(DECLARES_NOTHING.at(span));
            }
        } else if let Some((class, at)) = specified.storage {
            self.report(IGNORED_SPECIFIER.with(at, &[&class.spelling()]));
        } else if qualifiers.contains(rcfe_ast::Qualifiers::CONST) {
            self.report(IGNORED_SPECIFIER.with(span, &[&"const"]));
        } else if qualifiers.contains(rcfe_ast::Qualifiers::VOLATILE) {
            self.report(IGNORED_SPECIFIER.with(span, &[&"volatile"]));
        }
    }

    fn init_declarator(&mut self, specified: &Specified, item: &mut InitDeclarator<'a>) -> DeclId {
        if specified.inferred.is_some() {
            return self.inferred_variable(specified, item);
        }
        let mut declared = Declared::blank(specified, &item.declarator);
        self.fill_declared(specified, &mut item.declarator, Context::Ordinary, &mut declared);
        self.read_asm_label(item, &mut declared);
        let (decl, what) = if specified.typedef.is_some() {
            (self.declare_typedef(specified, &mut declared), "a typedef")
        } else if self.types.is_function(declared.ty) {
            (self.declare_function(specified, &mut declared, None), "a function")
        } else {
            let decl = self.declare_variable(specified, &mut declared, item.initializer.is_some());
            match item.initializer.take() {
                Some(initializer) => self.initialize_variable(decl, initializer, false),
                None => self.check_uninitialized(decl),
            }
            return decl;
        };
        if item.initializer.is_some() {
            let at = self.decls[decl].location;
            self.reject(decl, ILLEGAL_INITIALIZER.with(at, &[&self.name_of(decl), &what]));
        }
        decl
    }

    fn add_unnamed(&mut self, kind: DeclKind<'a>, span: Span) -> DeclId {
        self.decls.add(Decl::new(kind, None, span.first, span, Type::VOID))
    }

    #[inline]
    fn add_declared(&mut self, kind: DeclKind<'a>, declared: &Declared<'a>) -> DeclId {
        let mut decl =
            Decl::new(kind, declared.name, declared.location, declared.span, declared.ty);
        decl.is_invalid = declared.is_invalid || declared.ty.is_error();
        self.decls.add(decl)
    }

    #[inline(always)]
    fn bind_ordinary(&mut self, decl: DeclId) {
        if let Some(name) = self.decls[decl].name {
            self.scopes.bind(Namespace::Ordinary, name, decl);
        }
    }

    /// Reports an error that makes a declaration useless, so that its uses report none.
    #[cold]
    pub(crate) fn reject(&mut self, decl: DeclId, diagnostic: Diagnostic) {
        self.decls[decl].is_invalid = true;
        self.report(diagnostic);
    }

    /// Reports an error and gives the type of what is ill-formed.
    #[cold]
    pub(crate) fn reject_type(&self, diagnostic: Diagnostic) -> Type {
        self.report(diagnostic);
        Type::ERROR
    }

    fn at_file_scope(&self) -> bool {
        self.scopes.kind() == ScopeKind::File
    }

    /// Adds to an error about an incomplete type where that type was declared.
    #[cold]
    fn explain_incomplete(&self, diagnostic: Diagnostic, ty: Type) -> Diagnostic {
        let ty = self.types.innermost_element(ty);
        let Some(decl) = self.tag_declaration(ty) else { return diagnostic };
        let text = match self.is_being_defined(ty) {
            true => "complete only after its closing brace",
            false => "declared here, without a definition",
        };
        diagnostic.also(self.decls[decl].location, text)
    }
}
