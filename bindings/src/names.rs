//! Turns C's names into distinct identifiers of another language.

use rustc_hash::{FxHashMap, FxHashSet};

/// The names in one namespace.
pub(crate) struct Namespace {
    is_reserved: fn(&str) -> bool,
    taken: FxHashSet<String>,
    /// How often a name was asked for after it had been taken.
    repeats: FxHashMap<String, usize>,
}

impl Namespace {
    pub(crate) fn new(is_reserved: fn(&str) -> bool) -> Self {
        Self { is_reserved, taken: FxHashSet::default(), repeats: FxHashMap::default() }
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    /// A name that is reserved or taken gets a trailing `_`, and after that a number.
    pub(crate) fn claim(&mut self, c_name: &str) -> String {
        let mut name = identifier(c_name);
        while (self.is_reserved)(&name) || !self.taken.insert(name.clone()) {
            let stem = identifier(c_name);
            let repeats = self.repeats.entry(stem.clone()).or_default();
            *repeats += 1;
            name = if *repeats == 1 { format!("{stem}_") } else { format!("{stem}_{repeats}") };
        }
        name
    }
}

/// `é` becomes `_ue9`, and `$` and any other ASCII that no identifier holds become `_`.
pub(crate) fn identifier(text: &str) -> String {
    let mut name = String::with_capacity(text.len());
    if text.is_empty() || text.starts_with(|it: char| it.is_ascii_digit()) {
        name.push('_');
    }
    if text.bytes().all(|it| it.is_ascii_alphanumeric() | (it == b'_')) {
        return name + text;
    }
    for character in text.chars() {
        match character {
            _ if character.is_ascii_alphanumeric() => name.push(character),
            _ if character.is_ascii() => name.push('_'),
            _ => name += &format!("_u{:x}", u32::from(character)),
        }
    }
    name
}

/// Whether `name` is among the `words`, which white space separates.
pub(crate) fn is_among(words: &str, name: &str) -> bool {
    const LONGEST_WORD: usize = 16;
    name.len() <= LONGEST_WORD && words.split_ascii_whitespace().any(|word| word == name)
}
