//! Attributes that have been read but not yet applied.
//!
//! Every declarator copies its specifiers' list, so a list holds only indices. The entries are kept
//! until the top-level declaration ends.

use rcfe_ast::Attribute;
use rcfe_ast::attribute::AttributeForm;
use smallvec::SmallVec;

use super::Written;
use super::row::Effect;
use crate::Sema;

#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    Written(Written<'a>),
    Unknown(Attribute<'a>),
    Keyword(Attribute<'a>),
}

/// Those among the specifiers apply once for each declarator.
#[derive(Clone, Default)]
pub(crate) struct AttributeList {
    pub(super) indices: SmallVec<[u32; 4]>,
    /// Whether any of them may have something to do with a type.
    pub(super) concerns_types: bool,
    is_overloadable: bool,
    /// Whether any of them may make its function one of several versions.
    names_version: bool,
}

impl AttributeList {
    #[inline]
    pub(crate) fn append(&mut self, other: &Self) {
        for &index in &other.indices {
            self.indices.push(index);
        }
        self.concerns_types |= other.concerns_types;
        self.is_overloadable |= other.is_overloadable;
        self.names_version |= other.names_version;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub(super) fn names_version(&self) -> bool {
        self.names_version
    }

    pub(crate) fn is_overloadable(&self) -> bool {
        self.is_overloadable
    }
}

impl<'a> Sema<'_, 'a> {
    #[inline]
    pub(super) fn add_entry(&mut self, list: &mut AttributeList, entry: Entry<'a>) {
        if let Entry::Written(written) = &entry {
            list.is_overloadable |= written.name == "overloadable";
            list.names_version |=
                written.name.starts_with("target") || written.name.starts_with("cpu_");
            list.concerns_types |= !matches!(written.row.effect, Effect::Attach(_))
                || written.form == AttributeForm::Standard;
        }
        list.indices.push(self.attributes.entries.len() as u32);
        self.attributes.entries.push(entry);
    }

    /// Adds an attribute that a keyword stands for, such as `_Alignas` or `_Noreturn`.
    pub(crate) fn add_keyword(&mut self, list: &mut AttributeList, attribute: Attribute<'a>) {
        self.add_entry(list, Entry::Keyword(attribute));
    }

    pub(super) fn entry(&self, index: u32) -> &Entry<'a> {
        &self.attributes.entries[index as usize]
    }

    pub(super) fn written_in(&self, list: &AttributeList) -> impl Iterator<Item = &Written<'a>> {
        list.indices.iter().filter_map(|&index| match self.entry(index) {
            Entry::Written(attribute) => Some(attribute),
            _ => None,
        })
    }
}
