//! Deprecated and unavailable declarations, and their uses.
//!
//! A retired declaration may itself use others, and its attribute often comes after those uses. So
//! uses are collected, and reported when their top-level declaration ends.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::{self, Version};
use rcfe_ast::{Attribute, AttributeKind, Decl, DeclId, DeclKind, Expr, TypeKind};
use rcfe_base::{Location, messages};

use super::reader::Reader;
use crate::Sema;

messages! {
    DEPRECATED: Warning("deprecated-declarations") "`{}` is deprecated{}";
    DEPRECATED_CASE: Warning("deprecated-declarations-switch-case") "`{}` is deprecated{}";
    UNAVAILABLE: Error "`{}` is unavailable{}";
    VERSION_ORDER: Warning("availability") "attribute `{}` is ignored: {}";
}

#[derive(Clone, Copy)]
pub(super) struct Retirement<'a> {
    is_unavailable: bool,
    message: &'a str,
    replacement: &'a str,
    at: rcfe_base::Span,
}

#[derive(Clone, Copy)]
pub(super) struct RetiredUse {
    decl: DeclId,
    at: Location,
    is_case: bool,
}

/// False if a use of the declaration needs no [`Sema::check_availability`] on its own account.
#[inline]
pub(crate) fn may_be_retired(decl: &Decl<'_>) -> bool {
    decl.attributes
        .iter()
        .any(|it| matches!(it.kind, Deprecated { .. } | Unavailable(_) | Availability(_)))
}

impl<'a> Sema<'_, 'a> {
    /// What the attribute holds against using its declaration on this target.
    #[inline]
    pub(super) fn retirement(&self, attribute: &Attribute<'a>) -> Option<Retirement<'a>> {
        let (is_unavailable, message, replacement) = match attribute.kind {
            Deprecated { message, replacement } => (false, message, replacement),
            Unavailable(message) => (true, message, ""),
            Availability(it) if self.session.target.is_apple_platform(it.platform) => {
                let [major, minor, subminor] = self.session.target.deployment_version();
                let is_reached = |version| version <= Version::new(major, minor, subminor);
                let is_unavailable = it.unavailable
                    || it.obsoleted.is_some_and(is_reached)
                    || it.strict && !it.introduced.is_none_or(is_reached);
                (is_unavailable || it.deprecated.is_some_and(is_reached)).then_some(())?;
                (is_unavailable, it.message, it.replacement)
            }
            _ => return None,
        };
        Some(Retirement { is_unavailable, message, replacement, at: attribute.span })
    }

    fn own_retirement(&self, decl: DeclId) -> Option<Retirement<'a>> {
        let found = self.decls[decl].attributes.iter().filter_map(|it| self.retirement(it));
        found.max_by_key(|retirement| retirement.is_unavailable)
    }

    /// A typedef shares the fate of its tag.
    fn retirement_of(&self, decl: DeclId) -> Option<Retirement<'a>> {
        self.own_retirement(decl).or_else(|| self.own_retirement(self.tag_behind(decl)?))
    }

    #[inline]
    fn tag_behind(&self, typedef: DeclId) -> Option<DeclId> {
        let Decl { kind: DeclKind::Typedef, ty, .. } = self.decls[typedef] else { return None };
        match self.types.kind(ty) {
            TypeKind::Record(id) => self.types.record(id).decl,
            TypeKind::Enum(id) => self.types.enumeration(id).decl,
            _ => None,
        }
    }

    /// Reports the use of a `deprecated` or `unavailable` declaration. Call it for each use of a
    /// declaration that has attributes: variables, functions, fields, enumerators, typedefs, tags.
    /// Returns whether it is retired.
    pub(crate) fn check_availability(&mut self, decl: DeclId, at: Location) -> bool {
        let is_retired = self.retirement_of(decl).is_some();
        if is_retired {
            self.attributes.retired_uses.push(RetiredUse { decl, at, is_case: false });
        }
        is_retired
    }

    /// Types a case label. A `switch` has to name what is deprecated, so that warning has its own name.
    pub(crate) fn case_expr(&mut self, value: &mut Expr<'a>) {
        let earlier = self.attributes.retired_uses.len();
        self.expr(value);
        self.attributes.retired_uses.iter_mut().skip(earlier).for_each(|it| it.is_case = true);
    }

    pub(super) fn report_retired_uses(&mut self) {
        if self.attributes.retired_uses.is_empty() {
            return self.attributes.retired.clear();
        }
        let excused = [self.excused_stretches(false), self.excused_stretches(true)];
        for &RetiredUse { decl, at, is_case } in &self.attributes.retired_uses {
            let Some(retirement) = self.retirement_of(decl) else { continue };
            let deprecated = if is_case { &DEPRECATED_CASE } else { &DEPRECATED };
            let message = if retirement.is_unavailable { &UNAVAILABLE } else { deprecated };
            let (stretches, place) =
                (&excused[usize::from(retirement.is_unavailable)], self.file_place(at));
            let begun = &stretches[..stretches.partition_point(|&(first, _)| first <= place)];
            if begun.last().is_some_and(|&(_, last)| place <= last)
                || !self.session.is_enabled(message, at)
            {
                continue;
            }
            let reason = match retirement.message {
                "" => String::new(),
                text => format!(": {}", text.escape_debug()),
            };
            let diagnostic = message.with(at, &[&self.name_of(decl), &reason]);
            let diagnostic = diagnostic.also(retirement.at, "marked here");
            self.report(match retirement.replacement {
                "" => diagnostic,
                name => diagnostic.help(format!("use `{name}` instead")),
            });
        }
        self.attributes.retired_uses.clear();
        self.attributes.retired.clear();
    }

    /// Where in its file a token is, or the macro that it came from.
    fn file_place(&self, location: Location) -> u32 {
        self.session.sources.borrow().expansion_span(location).first.raw()
    }

    /// The stretches of source in which retired declarations may be used: those of declarations that
    /// are at least as retired. They are sorted, and each ends no earlier than the one before.
    fn excused_stretches(&self, is_unavailable: bool) -> Vec<(u32, u32)> {
        let stretches = self.attributes.retired.iter().filter_map(|&user| {
            let own = self.own_retirement(user).filter(|it| it.is_unavailable >= is_unavailable)?;
            let Decl { kind, span, .. } = self.decls[user];
            let mut first = self.file_place(span.first);
            // A tag's attribute excuses only what follows it.
            if let DeclKind::Record { .. } | DeclKind::Enum { .. } = kind {
                first = first.max(self.file_place(own.at.first));
            }
            Some((first, self.file_place(span.last)))
        });
        let mut stretches: Vec<_> = stretches.collect();
        stretches.sort_unstable();
        let mut furthest = 0;
        for (_, last) in &mut stretches {
            furthest = furthest.max(*last);
            *last = furthest;
        }
        stretches
    }

    /// Gives the enumerators of a retired enumeration its attribute.
    pub(super) fn retire_enumerators(&mut self) {
        for index in 0..self.attributes.retired.len() {
            let decl = self.decls[self.attributes.retired[index]];
            let DeclKind::Enum { enumerators: Some(enumerators), .. } = decl.kind else { continue };
            let gravity =
                |attribute: &&Attribute<'a>| self.retirement(attribute).map(|it| it.is_unavailable);
            if let Some(&attribute) = decl.attributes.iter().max_by_key(gravity) {
                enumerators.iter().for_each(|&it| self.add_attribute(it, attribute));
            }
        }
    }
}

impl<'a> Reader<'_, '_, 'a> {
    pub fn deprecated(&self) -> Option<AttributeKind<'a>> {
        Some(Deprecated {
            message: self.optional_string(0)?,
            replacement: self.optional_string(1)?,
        })
    }

    /// The text of the adjacent string literals in a `key = "text"` clause.
    fn clause_text(&self, tokens: &[&[u8]]) -> Option<&'a str> {
        let pieces = tokens.iter().map(|token| token.strip_prefix(b"\"")?.strip_suffix(b"\""));
        match pieces.collect::<Option<Vec<_>>>().filter(|pieces| !pieces.is_empty()) {
            Some(pieces) => Some(self.sema.attribute_text(&pieces.concat())),
            None => self.refuse("needs a string literal after `=`"),
        }
    }

    fn version(&self, tokens: &[&[u8]]) -> Option<Version> {
        let text = self.sema.attribute_text(&tokens.concat());
        let parts = text.split(['.', '_']).map(|part| part.parse().ok());
        match parts.collect::<Option<Vec<u32>>>().as_deref() {
            Some(&[major]) => Some(Version::new(major, 0, 0)),
            Some(&[major, minor]) => Some(Version::new(major, minor, 0)),
            Some(&[major, minor, subminor]) => Some(Version::new(major, minor, subminor)),
            _ => self.refuse(format_args!("needs a version such as `10.4`, not `{text}`")),
        }
    }

    pub fn availability(&self) -> Option<AttributeKind<'a>> {
        let mut it = attribute::Availability::default();
        it.platform = self.identifier(0)?;
        self.require(
            self.count() > 1,
            "needs a clause such as `introduced=10.4` after the platform",
        )?;
        for clause in self.token_groups().skip(1) {
            match *clause {
                [b"unavailable"] | [b"introduced", b"=", b"NA"] => it.unavailable = true,
                [b"strict"] => it.strict = true,
                [b"deprecated"] => it.deprecated = Some(Version::default()),
                [b"deprecated", b"=", b"NA"] | [b"environment", b"=", _] => {}
                [b"introduced", b"=", ref rest @ ..] => it.introduced = Some(self.version(rest)?),
                [b"deprecated", b"=", ref rest @ ..] => it.deprecated = Some(self.version(rest)?),
                [b"obsoleted", b"=", ref rest @ ..] => it.obsoleted = Some(self.version(rest)?),
                [b"message", b"=", ref rest @ ..] => it.message = self.clause_text(rest)?,
                [b"replacement", b"=", ref rest @ ..] => it.replacement = self.clause_text(rest)?,
                _ => {
                    return self.refuse(
                        "takes `introduced=`, `deprecated=`, `obsoleted=`, `unavailable`, \
                         `strict`, `message=` and `replacement=`",
                    );
                }
            }
        }
        if ![it.introduced, it.deprecated, it.obsoleted].into_iter().flatten().is_sorted() {
            return self.complain(&VERSION_ORDER, "its versions are out of order");
        }
        Some(Availability(self.sema.session.alloc(it)))
    }

    pub fn external_source_symbol(&self) -> Option<AttributeKind<'a>> {
        let (mut language, mut defined_in, mut generated_declaration) = ("", "", false);
        for clause in self.token_groups() {
            match *clause {
                [b"language", b"=", ref rest @ ..] => language = self.clause_text(rest)?,
                [b"defined_in", b"=", ref rest @ ..] => defined_in = self.clause_text(rest)?,
                [b"USR", b"=", ref rest @ ..] => _ = self.clause_text(rest)?,
                [b"generated_declaration"] => generated_declaration = true,
                _ => {
                    return self.refuse(
                        "takes `language=`, `defined_in=`, `USR=` and `generated_declaration`",
                    );
                }
            }
        }
        Some(ExternalSourceSymbol { language, defined_in, generated_declaration })
    }
}
