//! The rules between the attributes of one declaration, and between those of its redeclarations.

use std::mem::discriminant;

use rcfe_ast::AttributeKind::*;
use rcfe_ast::{Attribute, AttributeKind, DeclId, DeclKind, Linkage, StmtKind, StorageClass};
use rcfe_base::{Message, messages};

use rustc_hash::FxHashMap;

use super::declaration::Attached;
use crate::Sema;

messages! {
    EXCLUSIVE: Error "attributes `{}` and `{}` can't be used together";
    OVERRIDDEN: Warning("ignored-attributes") "attribute `{}` is ignored, because of `{}`";
    CHANGED: Error "attribute `{}` differs from an earlier `{}`";
    CHANGED_SECTION: Warning("section") "attribute `{}` differs from an earlier `{}`";
    CHANGED_HINT: Warning("ignored-attributes") "attribute `{}` differs from an earlier `{}`";
    NOT_ON_FIRST: Error "attribute `{}` must be on the first declaration of `{}`";
    AFTER_DEFINITION: Warning("ignored-attributes") "attribute `{}` is ignored: `{}` is already defined";
    BAD_DECLARATION: Error "`{}` has attribute `{}`, so it {}";
    IMPORT_DEFINED: Warning("ignored-attributes") "attribute `weak_import` is ignored on a definition";
    CODE_IN_NAKED: Error "a `naked` function can hold only `asm` statements";
}

/// The complaint about `new` when the entity already has `old`.
fn clash(old: &AttributeKind<'_>, new: &AttributeKind<'_>) -> Option<&'static Message> {
    let exclusive = |first: &AttributeKind<'_>, second: &AttributeKind<'_>| {
        matches!(
            (first, second),
            (Hot, Cold)
                | (AlwaysInline(_), NotTailCalled)
                | (Naked, DisableTailCalls)
                | (Common, InternalLinkage)
                | (AlwaysDestroy, NoDestroy)
                | (SpeculativeLoadHardening, NoSpeculativeLoadHardening)
                | (CFAuditedTransfer, CFUnknownTransfer)
                | (RandomizeLayout, NoRandomizeLayout)
                | (Mips16, MicroMips | MipsInterrupt(_))
                | (MipsLongCall(_), MipsShortCall(_))
        )
    };
    let is_changed = match (*old, *new) {
        (Visibility(old), Visibility(new)) | (TypeVisibility(old), TypeVisibility(new)) => {
            old != new
        }
        (Error { spelling: old, .. }, Error { spelling: new, .. }) => old != new,
        (CodeSeg(old), CodeSeg(new)) => old != new,
        (Section { name: old, .. }, Section { name: new, .. }) => {
            return (old != new).then_some(&CHANGED_SECTION);
        }
        (
            ReqdWorkGroupSize { x_dim: x, y_dim: y, z_dim: z },
            ReqdWorkGroupSize { x_dim, y_dim, z_dim },
        )
        | (
            WorkGroupSizeHint { x_dim: x, y_dim: y, z_dim: z },
            WorkGroupSizeHint { x_dim, y_dim, z_dim },
        ) => return ((x, y, z) != (x_dim, y_dim, z_dim)).then_some(&CHANGED_HINT),
        (OpenCLIntelReqdSubGroupSize(old), OpenCLIntelReqdSubGroupSize(new)) => {
            return (old != new).then_some(&CHANGED_HINT);
        }
        (OptimizeNone, AlwaysInline(_) | MinSize)
        | (AlwaysInline(_) | MinSize, OptimizeNone)
        | (Const, Pure)
        | (Pure, Const) => return Some(&OVERRIDDEN),
        _ => return (exclusive(old, new) || exclusive(new, old)).then_some(&EXCLUSIVE),
    };
    is_changed.then_some(&CHANGED)
}

/// Whether [`clash`] can object to the attribute.
fn may_clash(kind: &AttributeKind<'_>) -> bool {
    !matches!(kind, NoThrow | NonNull(_) | Annotate(_) | Unknown(_) | Aligned { .. } | Unused(_))
}

fn is_inheritable(kind: &AttributeKind<'_>) -> bool {
    !matches!(
        kind,
        Alias(_)
            | IFunc(_)
            | AlignValue(_)
            | Mode(_)
            | NoBuiltin(_)
            | Overloadable
            | LoaderUninitialized
            | Thread
            | CPUSpecific(_)
            | CPUDispatch(_)
            | Unknown(_)
    )
}

/// Each redeclaration copies what it inherits, so a run of them that each add an attribute would take
/// quadratic memory. Once a unit's long lists have cost [`MOST_COPIES`], a declaration inherits only
/// the latest of the attributes that accumulate, and an entity's last declaration gets the rest when
/// the unit ends.
const SHORT_LIST: usize = 64;
const MOST_COPIES: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Inheritance<'a> {
    copies: usize,
    /// By an entity's latest declaration, the attributes that it has yet to get.
    postponed: FxHashMap<DeclId, Vec<Attribute<'a>>>,
}

/// Whether an entity can have any number of these, since one doesn't [cover](covers) another.
fn accumulates(kind: &AttributeKind<'_>) -> bool {
    matches!(kind, NonNull(_) | Annotate(_) | BTFDeclTag(_) | Availability(_))
}

/// Whether `new` says all that `old` does.
fn covers<'a>(new: &AttributeKind<'a>, old: &AttributeKind<'a>) -> bool {
    match (*new, *old) {
        (Aligned { bytes: new, .. }, Aligned { bytes: old, .. }) => new >= old,
        (NonNull(new), NonNull(old)) => new == old,
        (Annotate(new), Annotate(old)) | (BTFDeclTag(new), BTFDeclTag(old)) => new == old,
        (Availability(new), Availability(old)) => new.platform == old.platform,
        (Format { format_idx: new, .. }, Format { format_idx: old, .. }) => new == old,
        _ => discriminant(new) == discriminant(old),
    }
}

impl<'a> Sema<'_, 'a> {
    /// Checks the declaration's own attributes against each other, and adds the inherited ones.
    pub(super) fn merge_attributes(&mut self, decl: DeclId, attached: &mut Attached<'a>) {
        let previous = self.decls[decl].previous;
        let inherited = previous.map_or(&[][..], |previous| self.decls[previous].attributes);
        if let Some(previous) = previous {
            attached.retain(|attribute| self.may_be_added(attribute, previous));
        }
        if attached.len() + inherited.len() > 1 {
            self.report_clashes(attached, inherited);
        }
        self.check_linkage_attributes(decl, attached);

        let own = attached.len();
        let (oldest, latest) = inherited.split_at(self.postpone_oldest(decl, inherited));
        let kept = oldest.iter().filter(|old| !accumulates(&old.kind)).chain(latest);
        for &(mut old) in kept.filter(|old| is_inheritable(&old.kind)) {
            if !attached[..own].iter().any(|new| covers(&new.kind, &old.kind)) {
                old.is_inherited = true;
                attached.push(old);
            }
        }
        if attached.len() > own {
            attached.rotate_left(own);
        }
        if let Some(previous) = previous {
            self.merge_dll_attributes(decl, previous, attached);
        }

        if attached.iter().any(|attribute| self.retirement(attribute).is_some()) {
            self.attributes.retired.push(decl);
            if let DeclKind::Record { .. } | DeclKind::Enum { .. } = self.decls[decl].kind {
                self.forget_simple_typedefs();
            }
        }
        let depends_on_definition = |attribute: &Attribute<'_>| {
            matches!(
                attribute.kind,
                Alias(_)
                    | IFunc(_)
                    | NoBuiltin(_)
                    | LoaderUninitialized
                    | WeakImport
                    | Naked
                    | DLLImport
                    | Section { .. }
            )
        };
        if attached.iter().any(depends_on_definition) {
            self.attributes.unfinished.push(decl);
        }
    }

    /// How many of the inherited attributes are too old to be copied now, if they accumulate.
    fn postpone_oldest(&mut self, decl: DeclId, inherited: &[Attribute<'a>]) -> usize {
        let (state, excess) =
            (&mut self.attributes.inheritance, inherited.len().saturating_sub(SHORT_LIST));
        state.copies += excess;
        if state.copies <= MOST_COPIES {
            return 0;
        }
        let earlier =
            self.decls[decl].previous.and_then(|previous| state.postponed.remove(&previous));
        let mut postponed = earlier.unwrap_or_default();
        postponed.extend(inherited[..excess].iter().filter(|old| accumulates(&old.kind)));
        state.postponed.extend((!postponed.is_empty()).then_some((decl, postponed)));
        excess
    }

    pub(crate) fn finish_inheritance(&mut self) {
        for (decl, mut attributes) in std::mem::take(&mut self.attributes.inheritance.postponed) {
            attributes.iter_mut().for_each(|attribute| attribute.is_inherited = true);
            attributes.extend(self.decls[decl].attributes);
            self.decls[decl].attributes = self.session.alloc_slice(attributes);
        }
    }

    #[inline(never)]
    fn report_clashes(&self, own: &[Attribute<'a>], inherited: &[Attribute<'a>]) {
        // The first of each kind stands for the rest, so that a long list takes linear time.
        let mut seen = smallvec::SmallVec::<[&Attribute<'a>; 8]>::new();
        for (index, new) in inherited.iter().chain(own).enumerate() {
            if !may_clash(&new.kind) {
                continue;
            }
            let found = seen.iter().find_map(|old| Some((*old, clash(&old.kind, &new.kind)?)));
            if let (Some((old, message)), true) = (found, index >= inherited.len()) {
                let (mut first, mut second) = (new, old);
                if matches!(new.kind, OptimizeNone | Const) {
                    (first, second) = (old, new);
                }
                let names: [&dyn std::fmt::Display; 2] =
                    [&first.kind.spelling(), &second.kind.spelling()];
                self.report(message.with(first.span, &names).also(second.span, "the other one"));
            }
            if !seen.iter().any(|old| discriminant(&old.kind) == discriminant(&new.kind)) {
                seen.push(new);
            }
        }
    }

    fn is_definition(&self, decl: DeclId) -> bool {
        match self.decls[decl].kind {
            DeclKind::Function(function) => function.body.is_some(),
            DeclKind::Variable(variable) => variable.initializer.is_some(),
            DeclKind::Record { members, .. } => members.is_some(),
            DeclKind::Enum { enumerators, .. } => enumerators.is_some(),
            _ => false,
        }
    }

    /// Whether a redeclaration may add the attribute to what `previous` declares.
    fn may_be_added(&self, attribute: &Attribute<'a>, previous: DeclId) -> bool {
        let kind = &attribute.kind;
        if self.decls[previous].is_implicit
            || self.carries_attribute(previous, |old| discriminant(old) == discriminant(kind))
        {
            return true;
        }
        let message = match kind {
            InternalLinkage | Error { .. } => &NOT_ON_FIRST,
            C11NoReturn
            | AsmLabel { .. }
            | OpenCLKernel
            | Overloadable
            | Unknown(_)
            | Used
            | Retain
            | CPUSpecific(_)
            | CPUDispatch(_)
            | Target(_)
            | TargetVersion(_)
            | TargetClones(_)
            | Alias(_)
            | IFunc(_) => return true,
            _ if attribute.form == rcfe_ast::attribute::AttributeForm::Implicit => return true,
            _ if self.is_definition(previous) || self.known_definition(previous).is_some() => {
                &AFTER_DEFINITION
            }
            _ => return true,
        };
        let diagnostic = message.with(attribute.span, &[&kind.spelling(), &self.name_of(previous)]);
        self.report(diagnostic.also(self.decls[previous].location, "declared here"));
        false
    }

    #[cold]
    fn bad_declaration(&self, decl: DeclId, attribute: &Attribute<'a>, rule: &str) {
        let (name, spelling) = (self.name_of(decl), attribute.kind.spelling());
        let diagnostic = BAD_DECLARATION.with(attribute.span, &[&name, &spelling, &rule]);
        self.report(match attribute.kind {
            Weak | WeakRef(_) | DLLExport | DLLImport | LoaderUninitialized => {
                diagnostic.placed_at(self.decls[decl].location)
            }
            _ => diagnostic,
        });
    }

    fn check_linkage_attributes(&self, decl: DeclId, own: &[Attribute<'a>]) {
        let (is_external, is_function) = match self.decls[decl].kind {
            DeclKind::Function(function) => (function.linkage == Linkage::External, true),
            DeclKind::Variable(variable) => (variable.linkage == Linkage::External, false),

            _ => return,
        };
        for attribute in own {
            let rule = match attribute.kind {
                Weak | DLLExport | DLLImport if !is_external => "must have external linkage",
                SelectAny if !is_external || is_function => {
                    "must be an object with external linkage"
                }
                WeakRef(_) if is_external => "must be `static`",
                WeakRef(_) if self.function.is_some() => "must be declared outside any function",
                WeakRef("") if !own.iter().any(|other| matches!(other.kind, Alias(_))) => {
                    "must name its target, as in `weakref(\"target\")`"
                }
                _ => continue,
            };
            self.bad_declaration(decl, attribute, rule);
        }
    }

    /// The rules that depend on whether a body or an initializer followed.
    pub(super) fn check_attributes_of_definition(&self, decl: DeclId) {
        let is_definition = self.is_definition(decl);
        let (is_extern, is_inline, body) = match self.decls[decl].kind {
            DeclKind::Function(function) => (true, function.is_inline, function.body),
            DeclKind::Variable(variable) => {
                (variable.storage_class == Some(StorageClass::Extern), false, None)
            }
            _ => return,
        };
        for attribute in self.decls[decl].attributes {
            let rule = match attribute.kind {
                Naked => {
                    if let Some(StmtKind::Compound(statements)) = body.map(|body| &body.kind) {
                        self.check_naked_body(statements);
                    }
                    continue;
                }
                _ if attribute.is_inherited => continue,
                Alias(_) | IFunc(_) if is_definition => "can't have a definition of its own",
                DLLImport if is_definition && !is_inline => "can't be defined here",
                NoBuiltin(_) if !is_definition => "must be a definition",
                LoaderUninitialized if is_definition => "can't have an initializer",
                LoaderUninitialized if is_extern => "can't be `extern`",
                WeakImport if body.is_none() && (is_definition || !is_extern) => {
                    self.report(IMPORT_DEFINED.at(attribute.span));
                    continue;
                }
                _ => continue,
            };
            self.bad_declaration(decl, attribute, rule);
        }
    }

    fn check_naked_body(&self, statements: &[rcfe_ast::Stmt<'a>]) {
        let is_register = |&decl: &DeclId| {
            matches!(self.decls[decl].kind, DeclKind::Variable(variable)
                if variable.storage_class == Some(StorageClass::Register)
                    && variable.initializer.is_none())
        };
        let code = statements.iter().find(|statement| match statement.kind {
            StmtKind::Asm(_) | StmtKind::MicrosoftAsm(_) | StmtKind::Null => false,
            StmtKind::Decl(decls) => !decls.iter().all(is_register),
            _ => true,
        });
        if let Some(statement) = code {
            self.report(CODE_IN_NAKED.at(statement.span));
        }
    }
}
