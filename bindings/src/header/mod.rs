//! Rust bindings for a C header, with bindgen's names and types.
//!
//! The unit's items are listed and named first. Then those that the settings choose are written,
//! and with them every type that their text names.

mod bit_fields;
mod constants;
mod documentation;
mod enums;
mod facts;
mod items;
mod linked;
mod records;
mod settings;
mod support;
mod types;

use std::collections::BTreeSet;

use rcfe_analysis::View;
use rcfe_ast::comment::Comments;
use rcfe_ast::{DeclId, RecordId};
use rcfe_base::Location;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Omission;
use crate::macros::Macro;
use crate::names::Namespace;
use crate::rust::{is_keyword, is_primitive, is_unescapable};
use facts::Facts;
use items::{Entry, Item};
use settings::Patterns;
pub use settings::{
    DeriveInfo, EnumVariantValue, EnumVariation, ItemInfo, ItemKind, MacroTypeVariation,
    ParseCallbacks, Selector, Settings, Traits, TypeKind,
};
use support::Support;

struct Generator<'g, 'a> {
    view: View<'g, 'a>,
    comments: &'g Comments<'g, 'a>,
    settings: &'g Settings,
    patterns: Patterns,
    /// `::core` or `::std`
    root: &'static str,
    /// What stands before `c_int` and its like.
    c_types: String,
    macros: &'g [Macro<'a>],
    entries: Vec<Entry>,
    indices: FxHashMap<Item, usize>,
    /// Whether any typedef is blocked or opaque, and so more than a name for its target.
    has_special_typedefs: bool,
    /// Whether the signature that is being written is one that compilers know, such as `strlen`'s.
    is_in_builtin: bool,
    facts: FxHashMap<RecordId, Facts>,
    types: Namespace,
    values: Namespace,
    /// The values of the chosen macros that are integers, by their names.
    macro_values: FxHashMap<String, i128>,
    /// Those for which an enumerator of the same name and value stands.
    redundant_macros: FxHashSet<String>,
    /// The entries that are wanted, in the order in which they came to be.
    wanted: Vec<usize>,
    support: BTreeSet<Support>,
    /// Where the entry that is being written is declared, and what it leaves out.
    location: Location,
    remarks: Vec<Omission>,
}

/// The bindings, and what they leave out. The error names a pattern that is malformed.
pub fn generate<'a>(
    view: View<'_, 'a>,
    comments: &Comments<'_, 'a>,
    macros: &[Macro<'a>],
    settings: &Settings,
) -> Result<(String, Vec<Omission>), String> {
    let (root, c_types) =
        if settings.uses_core { ("::core", "::core::ffi") } else { ("::std", "::std::os::raw") };
    let mut generator = Generator {
        view,
        comments,
        settings,
        patterns: Patterns::new(&settings.patterns)?,
        root,
        c_types: format!("{}::", settings.c_types.as_deref().unwrap_or(c_types)),
        macros,
        entries: Vec::new(),
        indices: FxHashMap::default(),
        has_special_typedefs: false,
        is_in_builtin: false,
        facts: FxHashMap::default(),
        types: Namespace::new(is_reserved),
        values: Namespace::new(is_reserved),
        macro_values: FxHashMap::default(),
        redundant_macros: FxHashSet::default(),
        wanted: Vec::new(),
        support: BTreeSet::new(),
        location: Location::NONE,
        remarks: Vec::new(),
    };
    generator.list_items();
    Ok(generator.write_all())
}

/// What bindgen puts a `_` after, and the variables of the bindings' own functions, which a
/// constant of the same name would turn into patterns.
fn is_reserved(name: &str) -> bool {
    is_keyword(name)
        || is_unescapable(name)
        || is_primitive(name)
        || matches!(name, "alignof" | "offsetof" | "proc" | "pure" | "sizeof" | "__bits" | "__this")
        || name.starts_with("__rcfe") && !name.ends_with('_')
}

impl<'a> Generator<'_, 'a> {
    fn write_all(mut self) -> (String, Vec<Omission>) {
        let (macros, others): (Vec<_>, Vec<_>) = (0..self.entries.len())
            .filter(|&index| self.is_chosen(index))
            .partition(|&index| matches!(self.entries[index].item, Item::Macro(_)));
        self.note_macro_values(&macros);
        // Macros come last, since an enumerator may stand for one.
        let mut written = Vec::new();
        for roots in [others, macros] {
            roots.into_iter().for_each(|index| self.want(index));
            while let Some(&index) = self.wanted.get(written.len()) {
                let text = self.write_entry(index);
                written.push((self.entries[index].order, text, std::mem::take(&mut self.remarks)));
            }
        }
        written.sort_by_key(|&(order, ..)| order);
        let mut text =
            "// Written by rcfe. Change the header that it describes instead.\n\n".to_owned();
        self.settings.raw_lines.iter().for_each(|line| emit!(&mut text, "{line}"));
        self.write_support(&mut text);
        let mut omissions = Vec::new();
        for (_, item, remarks) in written {
            remarks.iter().for_each(|remark| emit!(&mut text, "// {}", remark.message));
            text += &item;
            omissions.extend(remarks);
        }
        (text, omissions)
    }

    fn want(&mut self, index: usize) {
        let entry = &mut self.entries[index];
        if !entry.is_blocked && !std::mem::replace(&mut entry.is_wanted, true) {
            self.wanted.push(index);
        }
    }

    fn write_entry(&mut self, index: usize) -> String {
        let (mut text, entry) = (String::new(), self.entries[index].clone());
        self.location = entry.location;
        match entry.item {
            Item::Record(id) => self.write_record(&mut text, &entry, id),
            Item::Enum(id) => self.write_enum(&mut text, &entry, id),
            Item::Typedef(_) => self.write_typedef(&mut text, &entry),
            Item::Function(_) => self.write_function(&mut text, &entry),
            Item::Variable(_) => self.write_variable(&mut text, &entry),
            Item::Macro(index) => self.write_macro(&mut text, &entry, self.macros[index]),
        }
        text
    }

    /// Says, in a comment and in a warning, what the bindings lack of a declaration or of the entry.
    fn remark(&mut self, decl: Option<DeclId>, message: &str) {
        let location = decl.map_or(self.location, |decl| self.view.decls[decl].location);
        self.remarks.push(Omission::new(self.view.sources, location, message));
    }
}
