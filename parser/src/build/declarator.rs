//! Declarators and type names (C23 6.7.7 and 6.7.8).

use std::mem;

use rcfe_ast::StorageClass;
use rcfe_ast::syntax::{
    AttributeSyntax, Attributes, Declarator, Derivation, DerivationKind, Name, Parameter,
    Specifier, SpecifierKind, Specifiers, TypeName,
};
use rcfe_base::{Location, Span, messages};

use crate::context::Context;
use crate::list::List;
use crate::names::Meaning;
use crate::token::{Terminal, Token};

messages! {
    NOT_A_QUALIFIER: Error "only qualifiers such as `const` can stand after `{}`";
    ATTRIBUTE_INSIDE: Error "this attribute must follow the whole declarator";
}

/// A piece of a declarator. The derivations come from the name outwards.
pub(crate) enum Part<'a> {
    Name(Name),
    Derivation(Derivation<'a>),
    Attributes(Attributes<'a>),
}

/// A declarator under construction.
#[derive(Clone, Copy)]
pub struct Parts {
    list: List,
    span: Span,
}

impl Parts {
    pub(crate) const EMPTY: Self = Self { list: List::EMPTY, span: Span::NONE };
}

/// The parameters that a declarator gives its name, if it declares a function.
pub(crate) fn innermost_function<'d, 'a>(
    derivations: impl IntoIterator<Item = &'d Derivation<'a>>,
) -> Option<&'d DerivationKind<'a>> {
    let mut kinds = derivations.into_iter().map(|derivation| &derivation.kind);
    kinds.find(|kind| !matches!(kind, DerivationKind::Paren)).filter(|kind| {
        matches!(kind, DerivationKind::Prototype { .. } | DerivationKind::IdentifierList(_))
    })
}

impl<'a> Context<'_, 'a> {
    /// Adds a part whose first token is at `first`, outside all that `parts` has.
    #[inline]
    fn add_part(&self, parts: Parts, first: Location, part: Part<'a>) -> Parts {
        if parts.list.len() > self.session.limits.nesting as usize {
            self.report_too_deep(self.last.get());
        }
        Parts { list: self.push(parts.list, part), span: self.since(first) }
    }

    #[inline]
    fn derive(&self, parts: Parts, first: Location, derivation: &'a mut Derivation<'a>) -> Parts {
        let derivation = self.vacate(derivation, take_derivation);
        self.add_part(parts, first, Part::Derivation(derivation))
    }

    #[inline]
    pub(crate) fn declarator_name(&self, name: Token) -> Parts {
        self.add_part(Parts::EMPTY, name.location, Part::Name(name.name()))
    }

    #[inline]
    pub(crate) fn complete(&self, parts: Parts) -> Parts {
        self.last_declarator.set(parts.list);
        parts
    }

    #[inline]
    pub(crate) fn pointer(&self, pointer: &'a mut Derivation<'a>, parts: Parts) -> Parts {
        self.derive(parts, pointer.location, pointer)
    }

    pub(crate) fn grouped(&self, open: Token, attributes: Option<Token>, inner: Parts) -> Parts {
        let qualifiers = self.session.alloc_slice(attributes.map(|token| Specifier {
            kind: SpecifierKind::Attributes(self.attributes(token)),
            span: Span::new(token.location, self.group_end(token)),
        }));
        let paren = Derivation { kind: DerivationKind::Paren, location: open.location, qualifiers };
        self.add_part(inner, open.location, Part::Derivation(paren))
    }

    pub(crate) fn suffix(&self, parts: Parts, suffix: &'a mut Derivation<'a>) -> Parts {
        let misplaced = self.inspect(parts.list, |parts: &mut [Part<'a>]| match parts.last() {
            Some(Part::Attributes([.., last])) if last.syntax == AttributeSyntax::Gnu => {
                Some(last.span)
            }
            _ => None,
        });
        if let Some(attribute) = misplaced {
            self.report(ATTRIBUTE_INSIDE.at(attribute));
        }
        let first = if parts.span.first.is_none() { suffix.location } else { parts.span.first };
        self.derive(parts, first, suffix)
    }

    pub(crate) fn identifier_list(
        &self,
        parts: Parts,
        open: Token,
        names: List,
        _: Token,
    ) -> Parts {
        let kind = DerivationKind::IdentifierList(self.finish(names));
        self.suffix(parts, self.derivation(kind, open, List::EMPTY))
    }

    pub(crate) fn leading_attributes(&self, token: Token, parts: Parts) -> Parts {
        Parts { list: self.push(parts.list, Part::Attributes(self.attributes(token))), ..parts }
    }

    /// `[[attributes]]` after `]` or `)` belong to that derivation; all others to the entity.
    pub(crate) fn trailing_attributes(&self, parts: Parts, token: Token) -> Parts {
        let attributes = self.attributes(token);
        let standard = attributes.iter().take_while(|a| a.syntax == AttributeSyntax::Standard);
        let standard = standard.count();
        let entity = self.inspect(parts.list, |parts: &mut [Part<'a>]| match parts.last_mut() {
            Some(Part::Derivation(last)) if standard > 0 => {
                let (own, rest) = attributes.split_at_mut(standard);
                let span = own[0].span.to(own[standard - 1].span);
                let mut qualifiers: Vec<_> =
                    last.qualifiers.iter_mut().map(take_specifier).collect();
                qualifiers.push(Specifier { kind: SpecifierKind::Attributes(own), span });
                last.qualifiers = self.session.alloc_slice(qualifiers);
                rest
            }
            _ => attributes,
        });
        Parts { list: self.push(parts.list, Part::Attributes(entity)), ..parts }
    }

    #[inline]
    fn derivation(
        &self,
        kind: DerivationKind<'a>,
        token: Token,
        qualifiers: List,
    ) -> &'a mut Derivation<'a> {
        use SpecifierKind::*;
        let qualifiers: Specifiers<'a> = self.finish(qualifiers);
        for qualifier in qualifiers.iter_mut() {
            match qualifier.kind {
                Qualifier(_) | AtomicQualifier | AddressSpace(_) | Access(_) | Attributes(_) => {}
                Storage(StorageClass::Static) if token.terminal == Terminal::LeftBracket => {}
                _ => {
                    self.report(NOT_A_QUALIFIER.with(qualifier.span, &[&self.text(token)]));
                    qualifier.kind = Attributes(&mut []);
                }
            }
        }
        self.place(Derivation { kind, location: token.location, qualifiers })
    }

    #[inline]
    pub(crate) fn pointer_derivation(
        &self,
        token: Token,
        qualifiers: List,
    ) -> &'a mut Derivation<'a> {
        let kind = match token.terminal {
            Terminal::Star => DerivationKind::Pointer,
            _ => DerivationKind::BlockPointer,
        };
        self.derivation(kind, token, qualifiers)
    }

    pub(crate) fn array(
        &self,
        open: Token,
        qualifiers: List,
        kind: DerivationKind<'a>,
    ) -> &'a mut Derivation<'a> {
        self.derivation(kind, open, qualifiers)
    }

    pub(crate) fn prototype(
        &self,
        open: Token,
        parameters: List,
        ellipsis: Option<Token>,
    ) -> &'a mut Derivation<'a> {
        self.leave_scope(open.index);
        let kind = match (self.finish(parameters), ellipsis.map(|token| token.location)) {
            ([], None) => DerivationKind::IdentifierList(&[]),
            (parameters, ellipsis) => DerivationKind::Prototype { parameters, ellipsis },
        };
        self.derivation(kind, open, List::EMPTY)
    }

    #[inline]
    pub(crate) fn parameter(&self, list: List, parameter: &'a mut Parameter<'a>) -> List {
        if let Some(name) = parameter.declarator.name {
            self.bind(name.symbol, Meaning::Value);
        }
        self.push(list, self.vacate(parameter, mem::take))
    }

    /// A parameter that couldn't be read. The token has the name that it most likely declares.
    pub(crate) fn bad_parameter(&self, token: Token) -> &'a mut Parameter<'a> {
        let span = Span::from(token);
        let name = token.symbol.map(|_| token.name());
        self.alloc(Parameter {
            specifiers: self.session.alloc_slice([Specifier { kind: SpecifierKind::Error, span }]),
            declarator: Declarator { name, span, ..Declarator::default() },
            span,
        })
    }

    #[inline]
    pub(crate) fn type_name(
        &self,
        specifiers: Specifiers<'a>,
        parts: Parts,
    ) -> &'a mut TypeName<'a> {
        let span =
            self.since(specifiers.first().map_or(parts.span.first, |first| first.span.first));
        self.place(TypeName { specifiers, declarator: self.declarator(parts), span })
    }

    #[inline(always)]
    pub(crate) fn declarator(&self, parts: Parts) -> Declarator<'a> {
        let mut declarator = Declarator { span: parts.span, ..Declarator::default() };
        if parts.list.len() > 0 {
            self.fill_declarator(&mut declarator, parts.list);
        }
        declarator
    }

    fn fill_declarator(&self, declarator: &mut Declarator<'a>, parts: List) {
        self.close(parts, |parts: &mut [Part<'a>]| {
            let rest = match parts {
                [Part::Name(name), rest @ ..] => {
                    declarator.name = Some(*name);
                    rest
                }
                _ => parts,
            };
            match rest {
                [] => {}
                [Part::Derivation(only)] => {
                    let only = self.finish_one(take_derivation(only));
                    declarator.derivations = std::slice::from_mut(only);
                }
                _ => self.fill_from_several(declarator, rest),
            }
        });
    }

    #[inline(never)]
    fn fill_from_several(&self, declarator: &mut Declarator<'a>, parts: &mut [Part<'a>]) {
        let mut derivations = List::EMPTY;
        for part in parts {
            match part {
                Part::Name(name) => declarator.name = Some(*name),
                Part::Derivation(next) => {
                    derivations = self.push(derivations, take_derivation(next));
                }
                Part::Attributes(more) => {
                    self.append_attributes(&mut declarator.attributes, mem::take(more));
                }
            }
        }
        declarator.derivations = self.finish(derivations);
    }
}

#[inline]
fn take_derivation<'a>(derivation: &mut Derivation<'a>) -> Derivation<'a> {
    Derivation {
        kind: mem::replace(&mut derivation.kind, DerivationKind::Paren),
        location: derivation.location,
        qualifiers: mem::take(&mut derivation.qualifiers),
    }
}

pub(super) fn take_specifier<'a>(specifier: &mut Specifier<'a>) -> Specifier<'a> {
    Specifier { kind: mem::replace(&mut specifier.kind, SpecifierKind::Error), ..*specifier }
}
