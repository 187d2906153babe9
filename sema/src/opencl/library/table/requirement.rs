//! What a device must offer for a function or a type to exist.

use std::fmt;

use rcfe_platform::{Extension, ExtensionSet, Language, OpenClVersion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Requirement {
    since: OpenClVersion,
    all: ExtensionSet,
    /// Unless it is empty, one of these.
    any: ExtensionSet,
}

const VERSIONS: [(&str, OpenClVersion); 5] = [
    ("1.0", OpenClVersion::V1_0),
    ("1.1", OpenClVersion::V1_1),
    ("1.2", OpenClVersion::V1_2),
    ("2.0", OpenClVersion::V2_0),
    ("3.0", OpenClVersion::V3_0),
];

impl Requirement {
    pub(crate) const NONE: Self =
        Self { since: OpenClVersion::V1_0, all: ExtensionSet::EMPTY, any: ExtensionSet::EMPTY };

    pub(crate) fn since(self, version: OpenClVersion) -> Self {
        Self { since: self.since.max(version), ..self }
    }

    pub(crate) fn with(self, extension: Extension) -> Self {
        Self { all: self.all.with(extension), ..self }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        debug_assert!(self.any.is_empty() || other.any.is_empty(), "two sets of alternatives");
        let (all, any) = (self.all.union(other.all), self.any.union(other.any));
        Self { since: self.since.max(other.since), all, any }
    }

    /// What both need.
    pub(crate) fn shared_with(self, other: Self) -> Self {
        let all = self.all.difference(self.all.difference(other.all));
        Self { since: self.since.min(other.since), all, any: self.any }
    }

    /// Reads one word of the table: a version, an extension, or extensions with `|` between them.
    pub(crate) fn parse(word: &str) -> Self {
        let extension = |name| Extension::from_name(name).expect("an extension in the table");
        if let Some(&(_, version)) = VERSIONS.iter().find(|version| version.0 == word) {
            Self::NONE.since(version)
        } else if word.contains('|') {
            let any = word.split('|').map(extension).fold(ExtensionSet::EMPTY, ExtensionSet::with);
            Self { any, ..Self::NONE }
        } else {
            Self::NONE.with(extension(word))
        }
    }

    pub(crate) fn is_met(self, language: &Language) -> bool {
        self.unmet(language) == Self::NONE
    }

    /// The part that `language` lacks.
    pub(crate) fn unmet(self, language: &Language) -> Self {
        let has_version = language.opencl >= Some(self.since);
        Self {
            since: if has_version { OpenClVersion::V1_0 } else { self.since },
            all: self.all.difference(language.extensions),
            any: if self.any.intersects(language.extensions) {
                ExtensionSet::EMPTY
            } else {
                self.any
            },
        }
    }

    /// How much is asked for, to find the nearest of several ways out.
    pub(crate) fn weight(self) -> (OpenClVersion, usize) {
        (self.since, self.extensions().count())
    }

    /// Extensions that would meet it.
    pub(crate) fn extensions(self) -> impl Iterator<Item = Extension> {
        self.all.iter().chain(self.any.iter().take(1))
    }

    /// What is lacking and the flags that supply it, to follow "needs".
    pub(crate) fn advice(self, language: &Language) -> String {
        let unmet = self.unmet(language);
        let version = unmet.extensions().map(Extension::since).fold(unmet.since, Ord::max);
        let flags = if language.opencl < Some(version) {
            format!("-cl-std=CL{}", number(version))
        } else {
            let items: Vec<_> = unmet.extensions().map(|it| format!("+{}", it.name())).collect();
            format!("-cl-ext={}", items.join(","))
        };
        format!("{unmet}; if the device has that, pass `{flags}`")
    }
}

fn number(version: OpenClVersion) -> &'static str {
    VERSIONS.iter().find(|known| known.1 == version).map_or("", |known| known.0)
}

impl fmt::Display for Requirement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |extension: Extension| format!("`{}`", extension.name());
        let mut parts = Vec::new();
        if self.since > OpenClVersion::V1_0 {
            parts.push(format!("OpenCL C {}", number(self.since)));
        }
        parts.extend(self.all.iter().map(quoted));
        if !self.any.is_empty() {
            parts.push(self.any.iter().map(quoted).collect::<Vec<_>>().join(" or "));
        }
        match parts.split_last() {
            Some((last, [])) => formatter.write_str(last),
            Some((last, others)) => write!(formatter, "{} and {last}", others.join(", ")),
            None => Ok(()),
        }
    }
}
