//! The pragmas that give later declarations an attribute, and those that declare something.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::{AttributeForm, UnusedSpelling};
use rcfe_ast::syntax::{Name, Pragma, PragmaKind};
use rcfe_ast::{Attribute, AttributeKind, Decl, DeclId, DeclKind, Linkage, Qualifiers, Type};
use rcfe_base::{Location, Symbol, messages};
use rustc_hash::FxHashMap;

use super::declaration::Attached;
use crate::Sema;

messages! {
    NOT_EXTERNAL: Warning("ignored-pragmas") "`{}` has no external linkage, so `#pragma redefine_extname` doesn't rename it";
    UNKNOWN_SECTION: Error "`#pragma clang section` takes `bss`, `data`, `rodata`, `relro` and `text`, not `{}`";
}

/// The settings of the pragmas so far, each as the attribute that it gives.
#[derive(Default)]
pub(super) struct Pragmas<'a> {
    /// Whether there has been any such pragma.
    pub is_active: bool,
    /// For `bss`, `data`, `rodata` and `relro`.
    data_sections: [Option<Attribute<'a>>; 4],
    text_section: Option<Attribute<'a>>,
    vtordisp: Option<Attribute<'a>>,
    init_segment: Option<Attribute<'a>>,
    audited_transfer: Option<Attribute<'a>>,
    /// The names that `#pragma weak` has met before their declarations.
    weak: FxHashMap<Symbol, Location>,
    /// The same for `#pragma redefine_extname`, with the label that each is to get.
    labels: FxHashMap<Symbol, Attribute<'a>>,
    /// The names in `#pragma unused`, which arrives before the function around it.
    unused: FxHashMap<Symbol, Location>,
}

fn implicit(kind: AttributeKind<'_>, at: Location) -> Attribute<'_> {
    Attribute::new(kind, at.into()).in_form(AttributeForm::Implicit)
}

impl<'a> Sema<'_, 'a> {
    /// Acts on a pragma that gives later declarations attributes, or that declares something.
    pub(crate) fn attribute_pragma(&mut self, pragma: Pragma<'a>) {
        let at = pragma.location;
        let pragmas = &mut self.attributes.pragmas;
        pragmas.is_active = true;
        match pragma.kind {
            PragmaKind::Section { kind, name } => {
                self.section_pragma(kind, self.attribute_text(name.bytes))
            }
            PragmaKind::Weak { name, target } => self.weak_pragma(name, target),
            PragmaKind::Attribute(step) => self.attribute_region(step, at),
            PragmaKind::Visibility(kind) => self.visibility_pragma(kind, at),
            PragmaKind::ExternalName { name, symbol } => self.external_name_pragma(name, symbol),
            PragmaKind::Unused(name) => _ = pragmas.unused.insert(name.symbol, name.location),
            // Mode 1 is the default.
            PragmaKind::VtorDisp(mode) => {
                pragmas.vtordisp = (mode != 1).then(|| implicit(MSVtorDisp(mode), at))
            }
            PragmaKind::InitSegment(name) => {
                let section = match name {
                    "compiler" => ".CRT$XCC",
                    "lib" => ".CRT$XCL",
                    "user" => ".CRT$XCU",
                    _ => name,
                };
                pragmas.init_segment = Some(implicit(InitSeg(section), at));
            }
            PragmaKind::AuditedTransfer(is_on) => {
                pragmas.audited_transfer = is_on.then(|| implicit(CFAuditedTransfer, at));
            }
            PragmaKind::Comment { kind, text } => {
                self.declare_pragma(DeclKind::PragmaComment { kind, text }, at)
            }
            PragmaKind::DetectMismatch { name, value } => {
                self.declare_pragma(DeclKind::PragmaDetectMismatch { name, value }, at);
            }
            _ => {}
        }
    }

    fn declare_pragma(&mut self, kind: DeclKind<'a>, at: Location) {
        let decl = self.decls.add(Decl::new(kind, None, at, at.into(), Type::VOID));
        self.top_level.push(decl);
    }

    fn section_pragma(&mut self, kind: Name, name: &'a str) {
        let pragmas = &mut self.attributes.pragmas;
        let (setting, attribute) = match self.session.name(kind.symbol) {
            "bss" => (&mut pragmas.data_sections[0], PragmaClangBSSSection(name)),
            "data" => (&mut pragmas.data_sections[1], PragmaClangDataSection(name)),
            "rodata" => (&mut pragmas.data_sections[2], PragmaClangRodataSection(name)),
            "relro" => (&mut pragmas.data_sections[3], PragmaClangRelroSection(name)),
            "text" => (&mut pragmas.text_section, PragmaClangTextSection(name)),
            other => return self.report(UNKNOWN_SECTION.with(kind.location, &[&other])),
        };
        *setting = (!name.is_empty()).then(|| implicit(attribute, kind.location));
    }

    fn external_name_pragma(&mut self, name: Name, label: &'a str) {
        let attribute = implicit(AsmLabel { label, is_literal_label: true }, name.location);
        match self.scopes.ordinary(name.symbol).map(|decl| (decl, self.linkage_of(decl))) {
            Some((decl, _)) if self.carries_attribute(decl, |it| matches!(it, AsmLabel { .. })) => {
            }
            Some((decl, Linkage::External)) => self.append_attribute(decl, attribute),
            Some((decl, Linkage::Internal)) => {
                self.report(NOT_EXTERNAL.with(self.decls[decl].location, &[&self.name_of(decl)]));
            }
            _ => _ = self.attributes.pragmas.labels.entry(name.symbol).or_insert(attribute),
        }
    }

    fn weak_pragma(&mut self, name: Name, target: Option<Name>) {
        let is_symbol = |&decl: &DeclId| {
            matches!(self.decls[decl].kind, DeclKind::Function(_) | DeclKind::Variable(_))
        };
        let declared = self.scopes.ordinary(name.symbol).filter(is_symbol);
        let aliasee =
            target.and_then(|target| self.scopes.ordinary(target.symbol)).filter(is_symbol);
        match (declared, aliasee) {
            // Each addition copies the list, so a pragma that only repeats the last adds nothing.
            (Some(decl), _)
                if matches!(
                    self.decls[decl].attributes.last(),
                    Some(Attribute {
                        kind: Weak,
                        form: AttributeForm::Implicit,
                        is_inherited: false,
                        ..
                    })
                ) => {}
            (Some(decl), _) => self.append_attribute(decl, implicit(Weak, name.location)),
            // The pragma declares the alias, with its target's type.
            (None, Some(aliasee)) if self.types.is_function(self.decls[aliasee].ty) => {
                let ty = self.types.requalified(self.decls[aliasee].ty, Qualifiers::NONE);
                let decl = self.declare_implicit_function(name.symbol, ty, name.location);
                self.append_attribute(decl, implicit(Alias(self.name_of(aliasee)), name.location));
                self.append_attribute(decl, implicit(Weak, name.location));
            }
            (None, _) => _ = self.attributes.pragmas.weak.insert(name.symbol, name.location),
        }
        if let Some(aliasee) = aliasee {
            self.decls[aliasee].is_referenced = true;
        }
    }

    pub(super) fn add_pragma_attributes(&mut self, decl: DeclId, attached: &mut Attached<'a>) {
        if !self.attributes.pragmas.is_active {
            return;
        }
        self.add_region_visibility(decl, attached);
        let (pragmas, decl) = (&mut self.attributes.pragmas, &self.decls[decl]);
        let has_section = attached.iter().any(|it| matches!(it.kind, Section { .. }));
        let linkage = match decl.kind {
            DeclKind::Function(function) => {
                attached.extend(pragmas.text_section.filter(|_| !has_section));
                if !attached
                    .iter()
                    .any(|it| matches!(it.kind, CFAuditedTransfer | CFUnknownTransfer))
                {
                    attached.extend(pragmas.audited_transfer);
                }
                function.linkage
            }
            DeclKind::Variable(variable) | DeclKind::Parameter(variable) => {
                if variable.has_static_storage && !has_section {
                    attached.extend(pragmas.data_sections.into_iter().flatten());
                }
                attached.extend(pragmas.init_segment.filter(|_| variable.is_file_scope));
                if let Some(at) = decl.name.and_then(|name| pragmas.unused.remove(&name)) {
                    attached.push(implicit(Unused(UnusedSpelling::Unused), at));
                }
                variable.linkage
            }
            DeclKind::Record { .. } => return attached.extend(pragmas.vtordisp),
            _ => return,
        };
        if linkage == Linkage::External {
            let pragma = decl.name.and_then(|name| pragmas.weak.remove(&name));
            attached.extend(pragma.map(|at| implicit(Weak, at)));
            let label = decl.name.and_then(|name| pragmas.labels.remove(&name));
            let has_label = attached.iter().any(|it| matches!(it.kind, AsmLabel { .. }));
            attached.extend(label.filter(|_| !has_label));
        } else if let Some(name) =
            decl.name.filter(|it| linkage == Linkage::Internal && pragmas.labels.contains_key(it))
        {
            self.session.report(NOT_EXTERNAL.with(decl.location, &[&self.session.name(name)]));
        }
    }
}
