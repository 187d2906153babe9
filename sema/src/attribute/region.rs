//! The pragmas that hold for a region: `clang attribute` and `GCC visibility`.

use std::rc::Rc;

use rcfe_ast::attribute::{AttributeForm, Choice, VisibilityKind};
use rcfe_ast::syntax::{AttributeRegion, Attributes, Name};
use rcfe_ast::{Attribute, AttributeKind, DeclId, DeclKind, Linkage};
use rcfe_base::{Location, Symbol, Timeline, messages};
use rustc_hash::FxHashMap;

use super::declaration::Attached;
use super::row::subject::*;
use super::row::{Effect, Subjects};
use super::{AttributeList, Entry, Written};
use crate::Sema;

messages! {
    NOT_PUSHED: Error "this `#pragma {}` has no `push`";
    NOT_POPPED: Error "this `#pragma clang attribute push` has no `pop`";
    UNKNOWN_RULE: Error "`{}` is no subject that `apply_to` knows";
    UNSUPPORTED: Error "`#pragma clang attribute` can't apply the attribute `{}`";
    WRONG_SUBJECT: Error "attribute `{}` can't apply to `{}`";
    TOO_MANY: Fatal "the open regions give more than {} attributes, which is the limit";
    NEVER_APPLIED: Warning("pragma-clang-attribute") "nothing in this region gets the attribute `{}`";
    UNKNOWN_VISIBILITY: Warning("ignored-attributes") "there is no visibility `{}`";
}

/// Clang lets no region give these, since they name no subjects.
const NEVER_GIVEN: [&str; 7] =
    ["aligned", "deprecated", "may_alias", "pure", "selectany", "unavailable", "unused"];

/// Each declaration in a region gets them all.
const MOST_GIVEN: usize = 256;

/// The declarations that a rule of `apply_to` matches.
fn matched_by(rule: &str) -> Option<Subjects> {
    Some(match rule {
        "function" => FUNCTION,
        "hasType(functionType)" => CALLABLE,
        "variable" => VARIABLE,
        "variable(is_global)" => GLOBAL,
        "variable(is_local)" => LOCAL,
        "variable(is_parameter)" => PARAMETER,
        "variable(is_thread_local)" => THREAD_LOCAL,
        "variable(unless(is_parameter))" => GLOBAL | LOCAL,
        "record" => RECORD,
        "record(unless(is_union))" => STRUCT,
        "field" => FIELD,
        "enum" => ENUM,
        "enum_constant" => ENUMERATOR,
        "type_alias" => TYPEDEF,
        "block" => BLOCK,
        // Nothing in C is one of these.
        _ if matches!(rule, "namespace" | "function(is_member)") || rule.starts_with("objc_") => 0,
        _ => return None,
    })
}

type Given<'a> = (Written<'a>, Subjects);

/// One `push`, and what has been added since.
struct Region {
    name: Option<Symbol>,
    start: Location,
    /// Where its attributes start among all that are given.
    first: usize,
}

#[derive(Default)]
pub(super) struct Regions<'a> {
    open: Vec<Region>,
    given: Timeline<Rc<[Given<'a>]>>,
    /// The names of the attributes that nothing has got yet, by their places.
    unapplied: FxHashMap<Location, &'static str>,
    visibility: Timeline<Option<Attribute<'a>>>,
    outer_visibilities: Vec<Option<Attribute<'a>>>,
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn attribute_region(&mut self, step: AttributeRegion<'a>, at: Location) {
        let regions = &mut self.attributes.regions;
        let given = regions.given.latest().clone();
        match step {
            AttributeRegion::Push(name) => {
                regions.open.push(Region { name, start: at, first: given.len() })
            }
            AttributeRegion::Add { attributes, subjects } if !regions.open.is_empty() => {
                let added = self.region_attributes(attributes, subjects, at);
                if !added.is_empty() {
                    self.attributes.regions.given.change(at, [&given, &added[..]].concat().into());
                }
            }
            AttributeRegion::Pop(name)
                if let Some(index) = regions.open.iter().rposition(|it| it.name == name) =>
            {
                let first = regions.open.remove(index).first;
                let end = regions.open.get(index).map_or(given.len(), |next| next.first);
                regions.open[index..].iter_mut().for_each(|later| later.first -= end - first);
                regions.given.change(at, [&given[..first], &given[end..]].concat().into());
            }
            _ => self.report(NOT_PUSHED.with(at, &[&"clang attribute"])),
        }
    }

    fn region_attributes(
        &mut self,
        parsed: Attributes<'a>,
        rules: &[&str],
        at: Location,
    ) -> Vec<Given<'a>> {
        let mut given = Vec::new();
        for attribute in parsed {
            let Some((row, name)) = self.attribute_row(attribute).filter(|(row, name)| {
                !NEVER_GIVEN.contains(name)
                    && matches!(
                        row.effect,
                        Effect::Attach(_) | Effect::Foreign(_) | Effect::Nothing
                    )
            }) else {
                self.report(UNSUPPORTED.with(at, &[&self.session.name(attribute.name)]));
                continue;
            };
            let Some(written) = self.known_attribute(attribute, row, name) else { continue };
            let is_for_callables = row.subjects & (CALLABLE | PROTOTYPED) != 0;
            let allowed = row.subjects | if is_for_callables { FUNCTION | CALLABLE } else { 0 };
            let mut subjects = 0;
            for rule in rules {
                match matched_by(rule) {
                    None => self.report(UNKNOWN_RULE.with(at, &[rule])),
                    Some(matched @ 1..) if matched & allowed == 0 => {
                        self.report(WRONG_SUBJECT.with(at, &[&name, rule]))
                    }
                    Some(matched) => subjects |= matched,
                }
            }
            given.push((written, subjects));
            self.attributes.regions.unapplied.insert(written.span.first, name);
        }
        if self.attributes.regions.given.latest().len() + given.len() > MOST_GIVEN {
            self.report(TOO_MANY.with(at, &[&MOST_GIVEN]));
            given.clear();
        }
        given
    }

    /// Adds to `list` what the open regions give a declaration of these classes at `at`.
    pub(super) fn add_region_attributes(
        &mut self,
        list: &mut AttributeList,
        classes: Subjects,
        at: Location,
    ) {
        let given = &self.attributes.regions.given;
        if given.has_changes() && !at.is_none() {
            let given = given.at(at, &self.session.sources.borrow()).clone();
            for &(written, _) in given.iter().filter(|&&(_, subjects)| subjects & classes != 0) {
                self.add_entry(list, Entry::Written(written));
                self.attributes.regions.unapplied.remove(&written.span.first);
            }
        }
    }

    /// A function needs them early, since they may make it an overload or a version.
    #[inline]
    pub(crate) fn add_function_region_attributes(
        &mut self,
        list: &mut AttributeList,
        at: Location,
    ) {
        self.add_region_attributes(list, FUNCTION | CALLABLE, at);
    }

    pub(super) fn visibility_pragma(&mut self, kind: Option<Name>, at: Location) {
        let regions = &mut self.attributes.regions;
        let visibility = match kind.map(|kind| self.session.name(kind.symbol)) {
            None => match regions.outer_visibilities.pop() {
                Some(outer) => outer,
                None => return self.report(NOT_PUSHED.with(at, &[&"GCC visibility"])),
            },
            Some(word) => {
                let Some(kind) = VisibilityKind::from_word(word) else {
                    return self.report(UNKNOWN_VISIBILITY.with(at, &[&word]));
                };
                regions.outer_visibilities.push(*regions.visibility.latest());
                Some(
                    Attribute::new(AttributeKind::Visibility(kind), at.into())
                        .in_form(AttributeForm::Implicit),
                )
            }
        };
        regions.visibility.change(at, visibility);
    }

    /// Gives the region's visibility to a declaration with linkage that has none yet.
    pub(super) fn add_region_visibility(&self, id: DeclId, attached: &mut Attached<'a>) {
        let (timeline, decl) = (&self.attributes.regions.visibility, &self.decls[id]);
        let is_visibility = |kind: &AttributeKind<'_>| matches!(kind, AttributeKind::Visibility(_));
        if timeline.has_changes()
            && (self.linkage_of(id) == Linkage::External
                || matches!(decl.kind, DeclKind::Record { .. } | DeclKind::Enum { .. }))
            && !attached.iter().any(|it| is_visibility(&it.kind))
            && !decl
                .previous
                .is_some_and(|previous| self.carries_attribute(previous, is_visibility))
        {
            attached.extend(*timeline.at(decl.location, &self.session.sources.borrow()));
        }
    }

    pub(crate) fn finish_attribute_regions(&self) {
        if let Some(region) = self.attributes.regions.open.last() {
            self.report(NOT_POPPED.at(region.start));
        } else if self.session.error_count() == 0 {
            for (&at, name) in &self.attributes.regions.unapplied {
                self.report(NEVER_APPLIED.with(at, &[name]));
            }
        }
    }
}
