//! The table of OpenCL C's builtin functions, which look-up, the header and the tests all read.
//!
//! The table is the text files beside this one:
//!
//! ```text
//! [cl_khr_subgroups|cl_intel_subgroups]       what the rows below need: versions and extensions
//! fmax fmin vload{V}                          one or more lines of names
//!     const Real.N (Real.N, Real.N)           their signatures, indented
//!     const Real.V (Real.V, Real) if 1.1      what only this one needs
//! ```
//!
//! A capitalized word is one of the [`generics`], and has one value throughout a name and its
//! signature. `T.N` is a vector of `N` lanes, and `unsigned:T`, `signed:T`, `wide:T`, `atomic:T` and
//! `texel:T` derive a type from `T`. A last parameter with `?` is optional. What a type needs, as
//! `double` needs `cl_khr_fp64`, goes without saying. A `custom` signature is only for display: the
//! function has a rule of its own.
//!
//! The index of names is built at compile time, and a row is read when its name is first called.

mod generics;
mod requirement;
mod shape;
mod signature;

use std::sync::LazyLock;

use rcfe_platform::Language;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

pub(super) use requirement::Requirement;
pub(super) use shape::{Element, Shape, motion_estimation_type, texel_name};
pub(super) use signature::{Effects, Overload, Signature};

const TEXT: &str = concat!(
    include_str!("core.txt"),
    include_str!("atomic.txt"),
    include_str!("image.txt"),
    include_str!("group.txt"),
    include_str!("vendor.txt"),
    include_str!("motion_estimation.txt"),
);
static TABLE: &str = TEXT;
static INDEX: Index = Index::build();

/// The generics that a name has fixed, each with its word.
type Bindings = SmallVec<[(&'static str, &'static str); 4]>;

/// One name in the table, as offsets into its text.
#[derive(Clone, Copy)]
struct Entry {
    name: u16,
    length: u8,
    section: u16,
    /// The next entry of the same bucket, counted from 1.
    next: u16,
}

/// Names are hashed by their first three letters, which no generic is ever part of.
struct Index {
    buckets: [u16; Self::BUCKETS],
    entries: [Entry; Self::CAPACITY],
    count: usize,
}

impl Index {
    const BUCKETS: usize = 1024;
    const CAPACITY: usize = 704;

    const fn bucket(name: &[u8], at: usize) -> usize {
        (name[at] as usize * 961 + name[at + 1] as usize * 31 + name[at + 2] as usize)
            % Self::BUCKETS
    }

    const fn build() -> Self {
        let text = TEXT.as_bytes();
        assert!(text.len() <= u16::MAX as usize, "offsets into the table need more bits");
        let blank = Entry { name: 0, length: 0, section: 0, next: 0 };
        let mut index = Self { buckets: [0; _], entries: [blank; _], count: 0 };
        let (mut at, mut section) = (0, 0);
        while at < text.len() {
            if text[at] == b'[' {
                section = at as u16;
            }
            while text[at].is_ascii_lowercase() {
                let start = at;
                while !text[at].is_ascii_whitespace() {
                    at += 1;
                }
                let (name, length) = (start as u16, (at - start) as u8);
                index.entries[index.count] = Entry { name, length, section, next: 0 };
                index.count += 1;
                at += (text[at] == b' ') as usize;
            }
            while text[at] != b'\n' {
                at += 1;
            }
            at += 1;
        }
        // Linked from the last entry on, a bucket lists its names in the table's order.
        let mut number = index.count;
        while number > 0 {
            let bucket = Self::bucket(text, index.entries[number - 1].name as usize);
            index.entries[number - 1].next = index.buckets[bucket];
            index.buckets[bucket] = number as u16;
            number -= 1;
        }
        index
    }

    fn entry(&self, number: u16) -> Option<Entry> {
        Some(self.entries[usize::from(number.checked_sub(1)?)])
    }
}

impl Entry {
    fn pattern(self) -> &'static str {
        &TABLE[self.name.into()..][..self.length.into()]
    }

    fn signatures(self, bindings: Bindings) -> impl Iterator<Item = Signature> {
        let heading = TABLE[self.section.into()..].lines().next().unwrap_or_default();
        let section = heading.trim_matches(['[', ']']);
        let lines = TABLE[self.name.into()..].lines().skip_while(|line| !line.starts_with(' '));
        lines
            .take_while(|line| line.starts_with(' '))
            .map(move |line| Signature::new(line.trim_start(), section, bindings.clone()))
    }
}

/// Every signature of the function `name`, whatever it needs.
pub(super) fn signatures(name: &str) -> impl Iterator<Item = Signature> {
    let first = if name.len() < 3 { 0 } else { INDEX.buckets[Index::bucket(name.as_bytes(), 0)] };
    std::iter::successors(INDEX.entry(first), |entry| INDEX.entry(entry.next))
        .filter_map(move |entry| {
            let mut bindings = Bindings::new();
            matches(entry.pattern(), name, &mut bindings).then(|| entry.signatures(bindings))
        })
        .flatten()
}

/// Every function's name, once, in the table's order, with what its first row needs.
fn catalogue() -> &'static [(String, Requirement)] {
    static CATALOGUE: LazyLock<Vec<(String, Requirement)>> = LazyLock::new(|| {
        let (mut catalogue, mut seen) = (Vec::new(), FxHashSet::default());
        for entry in &INDEX.entries[..INDEX.count] {
            let mut names = Vec::new();
            expand(entry.pattern().to_owned(), &mut names);
            names.retain(|name| seen.insert(name.clone()));
            let first =
                entry.signatures(Bindings::new()).next().expect("a signature for each name");
            let requirement = first.requirement();
            catalogue.extend(names.into_iter().map(|name| (name, requirement)));
        }
        catalogue
    });
    &CATALOGUE
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    catalogue().iter().map(|(name, _)| name.as_str())
}

/// The names that are worth suggesting in `language`.
pub(super) fn names_in(
    language: &Language,
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = &'static str> {
    let listed = catalogue().iter().map(|(name, needs)| (name.as_str(), needs));
    listed.filter(move |(name, needs)| is_wanted(name) && needs.is_met(language)).map(|it| it.0)
}

/// Splits a pattern around its first `{Generic}`.
fn split_at_generic(pattern: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = pattern.split_once('{')?;
    let (generic, after) = rest.split_once('}')?;
    Some((before, generic, after))
}

fn words(generic: &str) -> impl Iterator<Item = &'static str> + use<> {
    generics::alternatives(generic).expect("a generic of the table").split_ascii_whitespace()
}

/// How a generic's word is written in a name.
fn in_name(word: &str) -> &str {
    if matches!(word, "-" | "1") { "" } else { word }
}

fn matches(pattern: &'static str, name: &str, bindings: &mut Bindings) -> bool {
    let shared =
        pattern.bytes().zip(name.bytes()).take_while(|(ours, theirs)| ours == theirs).count();
    if pattern.as_bytes().get(shared) != Some(&b'{') {
        return pattern == name;
    }
    let Some((_, generic, after)) = split_at_generic(&pattern[shared..]) else { return false };
    let bound = bindings.iter().find(|binding| binding.0 == generic).map(|binding| binding.1);
    words(generic).filter(|&word| bound.is_none_or(|bound| bound == word)).any(|word| {
        let Some(rest) = name[shared..].strip_prefix(in_name(word)) else { return false };
        bindings.push((generic, word));
        matches(after, rest, bindings) || bindings.pop().is_none()
    })
}

fn expand(pattern: String, names: &mut Vec<String>) {
    let Some((_, generic, _)) = split_at_generic(&pattern) else { return names.push(pattern) };
    for word in words(generic) {
        expand(pattern.replace(&format!("{{{generic}}}"), in_name(word)), names);
    }
}
