//! Attributes: their arguments, their placement, and their effect on types.
//!
//! An attribute is looked up in [`table`] when it is read, and applied later: to a type while its
//! declarator is built, to a declaration, or to a statement. Its arguments are typed when its rule
//! first asks for them, since only the rule knows a word from an expression.

mod apple;
mod availability;
mod call;
mod code;
mod condition;
mod convention;
mod declaration;
mod dll;
mod fallthrough;
mod format;
mod function;
mod kernel;
mod list;
mod lock;
mod lookup;
mod merge;
mod mode;
mod object;
mod pragma;
mod processor;
mod reader;
mod region;
mod row;
mod section;
mod statement;
mod table;
mod types;
mod version;

use std::cell::Cell;

pub(crate) use availability::may_be_retired;
pub(crate) use condition::Variant;
pub(crate) use list::AttributeList;
use list::Entry;
pub use lookup::{has_attribute, has_declspec_attribute, has_standard_attribute};
use rcfe_ast::attribute::{AttributeForm, UnknownAttribute};
use rcfe_ast::syntax::{
    AttributeArgument, AttributeSyntax, Attributes, ParsedAttribute, ParsedExpr,
};
use rcfe_ast::{AccessQualifier, Attribute, AttributeKind, DeclId, Expr, ExprKind};
use rcfe_base::{Span, Symbol, messages};
use reader::{Argument, Reader, Subject};
use row::{Effect, Row};
use rustc_hash::FxHashMap;
pub(crate) use types::LONGEST_MATRIX_SIDE;

use crate::Sema;

messages! {
    UNKNOWN: Warning("unknown-attributes") "unknown attribute `{}` is ignored";
    UNKNOWN_DECLSPEC: Warning("ignored-attributes") "`__declspec({})` is unknown, and is ignored";
    FOREIGN: Warning("ignored-attributes") "attribute `{}` is ignored: it is for {}";
    ARGUMENT_COUNT: Error "attribute `{}` takes {}, but has {}";
}

#[derive(Default)]
pub(crate) struct State<'a> {
    /// The rows of the names that have been met in `__attribute__`.
    rows: FxHashMap<Symbol, Option<(&'static Row, &'static str)>>,
    /// What the lists of the current top-level declaration hold.
    entries: Vec<Entry<'a>>,
    /// Room for the attributes of one declaration.
    attached: Vec<Attribute<'a>>,
    pragmas: pragma::Pragmas<'a>,
    inheritance: merge::Inheritance<'a>,
    versions: version::State,
    regions: region::Regions<'a>,
    /// The first declaration in each named section.
    sections: FxHashMap<&'a str, DeclId>,
    /// The uses of retired declarations in the current top-level declaration.
    retired_uses: Vec<availability::RetiredUse>,
    /// The declarations in it that are retired themselves, and so may use others that are.
    retired: Vec<DeclId>,
    /// The declarations in it with an attribute that depends on whether they are definitions.
    unfinished: Vec<DeclId>,
    /// The fields in it with a `counted_by`, to resolve once their record is complete.
    counted_fields: Vec<(DeclId, Written<'a>)>,
}

/// A known attribute with the right number of arguments, not yet applied.
#[derive(Clone, Copy)]
struct Written<'a> {
    row: &'static Row,
    /// The one of the row's names that was written.
    name: &'static str,
    form: AttributeForm,
    span: Span,
    arguments: &'a [Cell<Argument<'a>>],
    tokens: &'a [&'a [u8]],
    /// Whether it has been dealt with as a part of a type.
    is_spent: bool,
}

/// The point, in building a declarator's type, at which attributes are applied to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypePosition {
    /// On the specifiers' type, with the specifiers' attributes: `vector_size`, `address_space`.
    Specifiers,
    /// After one derivation, with that derivation's own attributes: `_Nonnull`.
    Derivation,
    /// On the whole type, with the attributes before and after the declarator.
    Declarator,
    /// On the whole type last of all, with every attribute of the three sorts above: `noreturn`,
    /// calling conventions and `mode`.
    Complete,
}

fn form_of(syntax: AttributeSyntax) -> AttributeForm {
    match syntax {
        AttributeSyntax::Gnu => AttributeForm::Gnu,
        AttributeSyntax::Standard => AttributeForm::Standard,
        AttributeSyntax::Declspec => AttributeForm::Declspec,
        AttributeSyntax::Keyword => AttributeForm::Keyword,
        AttributeSyntax::Pragma => AttributeForm::Pragma,
    }
}

fn count_arguments(count: usize) -> String {
    match count {
        0 => "no arguments".to_owned(),
        1 => "1 argument".to_owned(),
        _ => format!("{count} arguments"),
    }
}

impl<'a> Sema<'_, 'a> {
    /// Looks the attributes up and appends them to `list`.
    pub(crate) fn read_attributes(&mut self, parsed: Attributes<'a>, list: &mut AttributeList) {
        for attribute in parsed {
            match self.attribute_row(attribute) {
                Some((row, name)) => {
                    if let Some(written) = self.known_attribute(attribute, row, name) {
                        self.add_entry(list, Entry::Written(written));
                    }
                }
                None => {
                    self.check_unknown_arguments(attribute);
                    self.add_entry(list, Entry::Unknown(self.unknown_attribute(attribute)));
                }
            }
        }
    }

    /// The node for an attribute that its rule has accepted as `kind`.
    #[inline]
    fn checked_attribute(
        &mut self,
        written: &Written<'a>,
        kind: AttributeKind<'a>,
    ) -> Attribute<'a> {
        let attribute = Attribute::new(kind, written.span).in_form(written.form);
        if !matches!(kind, AttributeKind::Annotate(_) | AttributeKind::AnnotateType(_)) {
            return attribute;
        }
        let values =
            Reader { sema: self, attribute: written, subject: Subject::Type }.list(1, Reader::expr);
        attribute.with_values(self.session.alloc(values.unwrap_or_default()))
    }

    fn known_attribute(
        &mut self,
        attribute: &'a mut ParsedAttribute<'a>,
        row: &'static Row,
        name: &'static str,
    ) -> Option<Written<'a>> {
        let (span, count) = (attribute.span, attribute.arguments.len());
        match row.effect {
            Effect::Nothing => return None,
            Effect::Foreign(language) => {
                self.report(FOREIGN.with(span, &[&name, &language]));
                return None;
            }
            _ => {}
        }
        let (least, most) = row.arity;
        if count < least || count > most {
            let wanted = match count < least {
                _ if least == most => count_arguments(least),
                true => format!("at least {}", count_arguments(least)),
                false => format!("at most {}", count_arguments(most)),
            };
            self.report(ARGUMENT_COUNT.with(span, &[&name, &wanted, &count]));
            return None;
        }
        let arguments = attribute.arguments.iter_mut().map(|parsed| Cell::new(parsed.into()));
        Some(Written {
            row,
            name,
            form: form_of(attribute.syntax),
            span,
            arguments: self.session.alloc_slice(arguments),
            tokens: attribute.tokens.unwrap_or_default(),
            is_spent: false,
        })
    }

    /// The arguments in `__attribute__` are expressions, though the first may be any lone word.
    fn check_unknown_arguments(&mut self, attribute: &mut ParsedAttribute<'a>) {
        if attribute.syntax != AttributeSyntax::Gnu {
            return;
        }
        for (index, argument) in attribute.arguments.iter_mut().enumerate() {
            if let AttributeArgument::Expr(expr) = argument
                && (index > 0 || !matches!(expr.kind, ExprKind::Parsed(ParsedExpr::Name(_))))
            {
                self.expr(expr);
            }
        }
    }

    #[cold]
    fn unknown_attribute(&self, attribute: &ParsedAttribute<'a>) -> Attribute<'a> {
        let mut unknown = UnknownAttribute::default();
        unknown.scope = attribute.scope.map(|scope| self.session.name(scope));
        unknown.name = self.session.name(attribute.name);
        unknown.tokens = attribute.tokens.map(|tokens| {
            &*self.session.alloc_slice(tokens.iter().map(|token| self.attribute_text(token)))
        });
        let message = if attribute.syntax == AttributeSyntax::Declspec {
            &UNKNOWN_DECLSPEC
        } else {
            &UNKNOWN
        };
        if self.session.is_enabled(message, attribute.span.first) {
            let scope = unknown.scope.map_or(String::new(), |scope| format!("{scope}::"));
            let diagnostic = message.with(attribute.span, &[&(scope + unknown.name)]);
            self.report(match self.advice_on_unknown(attribute) {
                Some(advice) => diagnostic.help(advice),
                None => diagnostic,
            });
        }
        let kind = AttributeKind::Unknown(self.session.alloc(unknown));
        Attribute::new(kind, attribute.span).in_form(form_of(attribute.syntax))
    }

    fn attribute_text(&self, bytes: &[u8]) -> &'a str {
        self.session.allocator.alloc_str(&String::from_utf8_lossy(bytes))
    }

    /// The attribute that the `kernel` keyword stands for.
    pub(crate) fn kernel_attribute(&self, span: Span) -> Attribute<'a> {
        Attribute::new(AttributeKind::OpenCLKernel, span)
    }

    pub(crate) fn access_attribute(&self, access: AccessQualifier, span: Span) -> Attribute<'a> {
        Attribute::new(AttributeKind::OpenCLAccess(access), span)
    }

    pub(crate) fn asm_label_attribute(&self, label: &Expr<'a>) -> Attribute<'a> {
        let text = match label.without_implicit().kind {
            ExprKind::StringLiteral(literal) => self.attribute_text(literal.bytes),
            _ => "",
        };
        Attribute::new(AttributeKind::AsmLabel { label: text, is_literal_label: true }, label.span)
    }

    /// Makes the checks that had to wait for the end of a top-level declaration.
    pub(crate) fn finish_attributes(&mut self) {
        while let Some((field, attribute)) = self.attributes.counted_fields.pop() {
            self.resolve_counted_by(field, &attribute);
        }
        self.attributes.entries.clear();
        for index in 0..self.attributes.unfinished.len() {
            let decl = self.attributes.unfinished[index];
            self.enter_section(decl);
            self.check_attributes_of_definition(decl);
        }
        self.attributes.unfinished.clear();
        self.report_unsettled_names();
        self.retire_enumerators();
        self.report_retired_uses();
    }
}
