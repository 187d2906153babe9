//! Every warning, a row each: its name, default and groups, what it means, and an example.
//!
//! The flags, the pragmas, `__has_warning`, `rcfe explain` and the docs' list all read these rows.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// Declares `ROWS`. A row is `"name" Default "groups" "explanation" ["flags"] "example";`, where
/// the groups are those that hold the warning directly, and the flags are optional.
macro_rules! rows {
    ($($name:literal $default:ident $groups:literal $text:literal $([$flags:literal])? $code:literal;)*) => {
        pub(super) static ROWS: &[super::Warning] = &[$(super::Warning {
            name: $name,
            default: super::WarningDefault::$default,
            parents: $groups,
            explanation: $text,
            example_flags: concat!($($flags)?),
            example: $code,
        }),*];
    };
}

mod attributes;
mod conversions;
mod declarations;
mod devices;
mod expressions;
mod extensions;
mod flow;
mod hazards;
mod library;
mod opencl;
mod pointers;
mod preprocessor;
mod statements;
mod unused;

/// The rows, under the headings that lists of them have.
static TOPICS: &[(&str, &[Warning])] = &[
    ("Control flow", flow::ROWS),
    ("Statements", statements::ROWS),
    ("Expressions", expressions::ROWS),
    ("Conversions", conversions::ROWS),
    ("Pointers", pointers::ROWS),
    ("The C library", library::ROWS),
    ("Unused code", unused::ROWS),
    ("Declarations", declarations::ROWS),
    ("Attributes", attributes::ROWS),
    ("The preprocessor and pragmas", preprocessor::ROWS),
    ("Extensions of C", extensions::ROWS),
    ("OpenCL C", opencl::ROWS),
    ("Work-group hazards", hazards::ROWS),
    ("Devices and portability", devices::ROWS),
];

/// The groups that are no warning themselves but lie in other groups, each with those.
const INNER_GROUPS: &[(&str, &str)] = &[
    ("most", "all"),
    ("unused", "most"),
    ("implicit", "most"),
    ("enum-conversion", "conversion"),
    ("type-limits", "tautological-constant-in-range-compare"),
    ("default-const-init-unsafe", "default-const-init"),
];

/// What a warning is when no flag or pragma names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningDefault {
    /// An error, until `-Wno-error=NAME` or `-Wno-NAME` says otherwise.
    Error,
    /// A warning.
    On,
    /// Silent, but on under `-pedantic`.
    Pedantic,
    /// Silent.
    Off,
}

/// A warning that rcfe can give.
#[derive(Debug)]
pub struct Warning {
    name: &'static str,
    default: WarningDefault,
    parents: &'static str,
    explanation: &'static str,
    example_flags: &'static str,
    example: &'static str,
}

impl Warning {
    /// Every warning, by topic.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        TOPICS.iter().flat_map(|(_, rows)| *rows)
    }

    /// The warning with this name after `-W`.
    pub fn named(name: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, &Warning>> =
            LazyLock::new(|| Warning::all().map(|warning| (warning.name, warning)).collect());
        BY_NAME.get(name).copied()
    }

    /// The warning or group whose name is nearest to a mistyped one.
    pub fn nearest_name(typed: &str) -> Option<&'static str> {
        let groups = Self::all().flat_map(|it| it.parents.split_ascii_whitespace());
        crate::closest(typed, Self::all().map(Self::name).chain(groups).chain(["all"]))
    }

    /// Its name after `-W`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is when nothing names it. Where its cases differ, this is that of the example.
    pub fn default(&self) -> WarningDefault {
        self.default
    }

    /// The other names after `-W` that switch it, innermost first.
    pub fn groups(&self) -> impl Iterator<Item = &'static str> + use<> {
        names_of(self.name).into_iter().skip(1)
    }

    /// The most common way to get it: `default`, `default, as an error`, or a flag.
    pub fn on_with(&self) -> String {
        let usual = ["all", "extra", "conversion", "portability"];
        match (self.default, usual.into_iter().find(|&it| self.groups().any(|group| group == it))) {
            (WarningDefault::Error, _) => "default, as an error".to_owned(),
            (WarningDefault::On, _) => "default".to_owned(),
            (WarningDefault::Pedantic, None) => "-pedantic".to_owned(),
            (_, group) => format!("-W{}", group.unwrap_or(self.name)),
        }
    }

    /// The heading that it is listed under.
    pub fn topic(&self) -> &'static str {
        let topic = TOPICS.iter().find(|(_, rows)| rows.iter().any(|row| row.name == self.name));
        topic.map_or("", |&(heading, _)| heading)
    }

    /// What it finds and why that matters, in a sentence or two of Markdown.
    pub fn explanation(&self) -> &'static str {
        self.explanation
    }

    /// A unit that draws it: C, unless [`Self::example_flags`] say otherwise.
    pub fn example(&self) -> &'static str {
        self.example
    }

    /// The flags that the example needs besides `-WNAME`, such as `-xcl`.
    pub fn example_flags(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.example_flags.split_ascii_whitespace()
    }
}

/// Every name after `-W` that controls `warning`: itself, and the groups around it.
pub(super) fn names_of(warning: &'static str) -> SmallVec<[&'static str; 8]> {
    let mut names: SmallVec<[&str; 8]> = smallvec![warning];
    let mut next = 0;
    while let Some(&name) = names.get(next) {
        let of_group = || INNER_GROUPS.iter().find(|group| group.0 == name).map(|group| group.1);
        let parents = Warning::named(name).map(|row| row.parents).or_else(of_group);
        for parent in parents.unwrap_or_default().split_ascii_whitespace() {
            if !names.contains(&parent) {
                names.push(parent);
            }
        }
        next += 1;
    }
    names
}

/// Whether this name after `-W` switches any warning of rcfe's.
pub fn is_checked(name: &str) -> bool {
    let has_it = |parents: &str| {
        parents.len() >= name.len() && parents.split_ascii_whitespace().any(|parent| parent == name)
    };
    name == "everything"
        || Warning::named(name).is_some()
        || Warning::all().any(|row| has_it(row.parents))
        || INNER_GROUPS.iter().any(|&(group, parents)| has_it(parents) && is_checked(group))
}
