//! Functions with a version for each of several processors.

use rcfe_ast::{AttributeKind, DeclId};
use rcfe_base::{Span, messages};
use rcfe_platform::Attributes;
use rustc_hash::FxHashMap;

use super::AttributeList;
use crate::Sema;

messages! {
    UNMARKED: Error "`{}` has several versions, so each declaration needs the attribute `{}`";
    MIXED: Error "`{}` can't have versions by both `{}` and `{}`";
    NO_DEFAULT: Error "`{}` has several versions, but no `target(\"default\")` one to call";
}

/// Which version a declaration is of.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Version {
    attribute: &'static str,
    /// The names that it lists, sorted.
    names: Vec<String>,
}

impl Version {
    fn new<'n>(attribute: &'static str, lists: impl IntoIterator<Item = &'n str>) -> Self {
        let names = lists.into_iter().flat_map(|list| list.split([',', '+']));
        let mut names: Vec<_> = names.map(|name| name.trim().to_owned()).collect();
        names.sort_unstable();
        Self { attribute, names }
    }

    fn is_default(&self) -> bool {
        self.attribute == "cpu_dispatch" || self.names.iter().any(|name| name == "default")
    }

    /// The attributes of one family can be mixed.
    fn family(&self) -> &'static str {
        match self.attribute {
            "cpu_dispatch" => "cpu_specific",
            "target_clones" => "target_version",
            other => other,
        }
    }
}

struct Versions {
    first: Version,
    /// The latest declaration of each.
    members: FxHashMap<Version, DeclId>,
    default: Option<DeclId>,
}

#[derive(Default)]
pub(super) struct State {
    sets: Vec<Versions>,
    /// The set that a declaration belongs to.
    set_of: FxHashMap<DeclId, usize>,
}

impl<'a> Sema<'_, 'a> {
    fn written_version(&self, list: &AttributeList) -> Option<Version> {
        let written = self.written_in(list).find(|written| match written.name {
            // Elsewhere `target` only gives one function more features.
            "target" => self.session.target.has_attributes(Attributes::X86),
            name => {
                matches!(name, "target_version" | "target_clones" | "cpu_specific" | "cpu_dispatch")
            }
        })?;
        let text = String::from_utf8_lossy(&written.tokens.concat()).replace('"', "");
        Some(Version::new(written.name, [text.as_str()]))
    }

    /// The `target` of a function that is the only one of its name so far.
    fn lone_version(&self, function: DeclId) -> Option<Version> {
        self.decls[function].attributes.iter().find_map(|attribute| match attribute.kind {
            AttributeKind::Target(list) => Some(Version::new("target", [list])),
            _ => None,
        })
    }

    /// Enters `decl`, which is about to get `list`, among the versions of its function. `earlier` is
    /// the declaration of its name; the result is the one that it declares again.
    #[inline]
    pub(crate) fn join_versions(
        &mut self,
        earlier: Option<DeclId>,
        decl: DeclId,
        list: &AttributeList,
    ) -> Option<DeclId> {
        if !list.names_version() && self.attributes.versions.sets.is_empty() {
            return earlier;
        }
        self.join_some_versions(earlier, decl, list)
    }

    #[cold]
    fn join_some_versions(
        &mut self,
        earlier: Option<DeclId>,
        decl: DeclId,
        list: &AttributeList,
    ) -> Option<DeclId> {
        let written = self.written_version(list);
        let known =
            earlier.and_then(|earlier| self.attributes.versions.set_of.get(&earlier).copied());
        let index = match (known, &written) {
            (Some(index), _) => index,
            (None, Some(version)) if let Some(index) = self.start_versions(earlier, version) => {
                index
            }
            _ => return earlier,
        };
        let (first, at, name) = (
            self.attributes.versions.sets[index].first.clone(),
            self.decls[decl].location,
            self.name_of(decl),
        );
        let version = match written {
            Some(version) if version.family() == first.family() => version,
            None if first.attribute == "target_clones" => first,
            None if first.attribute == "target_version" => {
                Version::new("target_version", ["default"])
            }
            other => {
                let diagnostic = match other {
                    Some(version) => MIXED.with(at, &[&name, &first.attribute, &version.attribute]),
                    None => UNMARKED.with(at, &[&name, &first.attribute]),
                };
                self.reject(decl, diagnostic);
                return None;
            }
        };
        let state = &self.attributes.versions;
        let same = state.sets[index].members.get(&version).copied();
        if let Some(earlier) = earlier.filter(|_| same.is_none())
            && !self.compatible(self.decls[earlier].ty, self.decls[decl].ty)
        {
            self.reject_conflicting_type(earlier, decl);
            return None;
        }
        self.add_version(index, version, decl);
        same
    }

    /// Makes a set, unless `version` is a `target` that only gives one function more features.
    fn start_versions(&mut self, earlier: Option<DeclId>, version: &Version) -> Option<usize> {
        let old = earlier.and_then(|earlier| self.lone_version(earlier));
        let is_second = old.as_ref().is_some_and(|old| old != version);
        if version.attribute == "target" && !is_second && !version.is_default() {
            return None;
        }
        let sets = &mut self.attributes.versions.sets;
        sets.push(Versions {
            first: version.clone(),
            members: FxHashMap::default(),
            default: None,
        });
        let index = sets.len() - 1;
        if let Some(earlier) = earlier {
            let unmarked = || match version.attribute {
                "target_version" => Version::new("target_version", ["default"]),
                _ => version.clone(),
            };
            self.add_version(index, old.unwrap_or_else(unmarked), earlier);
        }
        Some(index)
    }

    fn add_version(&mut self, index: usize, version: Version, decl: DeclId) {
        let state = &mut self.attributes.versions;
        state.set_of.insert(decl, index);
        if version.is_default() {
            state.sets[index].default = Some(decl);
        } else {
            // A call names the default, and may reach any.
            self.decls[decl].is_referenced = true;
        }
        state.sets[index].members.insert(version, decl);
    }

    /// The declaration that the name of `decl` is to stand for.
    #[inline]
    pub(crate) fn default_version(&self, decl: DeclId) -> DeclId {
        self.versions_of(decl).and_then(|set| set.default).unwrap_or(decl)
    }

    #[inline]
    fn versions_of(&self, decl: DeclId) -> Option<&Versions> {
        let state = &self.attributes.versions;
        if state.sets.is_empty() {
            None
        } else {
            state.set_of.get(&decl).map(|&index| &state.sets[index])
        }
    }

    pub(super) fn require_default_version(&self, callee: DeclId, call: Span) {
        if self.versions_of(callee).is_some_and(|set| set.default.is_none()) {
            self.report(NO_DEFAULT.with(call, &[&self.name_of(callee)]));
        }
    }
}
