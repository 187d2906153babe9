//! Turns C's names into distinct Rust identifiers.

use rustc_hash::FxHashSet;

/// Those of every edition. As raw identifiers they keep their spelling.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref
    return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// These can't be raw identifiers.
const UNESCAPABLE: &str = "_ crate self Self super";

/// The types and modules that the bindings themselves name.
pub(super) const OWN_TYPES: &str =
    "bool char str u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize
    f32 f64 cl kernels core";

/// The names in one Rust namespace.
pub(super) struct Namespace(FxHashSet<String>);

impl Namespace {
    /// `reserved` is separated by white space.
    pub(super) fn new(reserved: &str) -> Self {
        let names = UNESCAPABLE.split_whitespace().chain(reserved.split_whitespace());
        Self(names.map(String::from).collect())
    }

    /// A name that is taken gets a trailing `_`. `$` becomes `_`, and `é` becomes `_ue9`.
    pub(super) fn claim(&mut self, c_name: &str) -> String {
        let mut name = String::new();
        for character in c_name.chars() {
            match character {
                '$' => name.push('_'),
                _ if character.is_ascii() => name.push(character),
                _ => name += &format!("_u{:x}", u32::from(character)),
            }
        }
        while name.is_empty() || !self.0.insert(name.clone()) {
            name.push('_');
        }
        match KEYWORDS.split_whitespace().any(|keyword| keyword == name) {
            true => format!("r#{name}"),
            false => name,
        }
    }
}
