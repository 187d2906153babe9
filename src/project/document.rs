//! Reads typed values out of TOML, with errors that name the line.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::OptionsError;

pub(super) type Key<'t> = Spanned<DeString<'t>>;
pub(super) type Value<'t> = Spanned<DeValue<'t>>;
pub(super) type Result<T> = std::result::Result<T, OptionsError>;

pub(super) struct Document<'t> {
    pub(super) path: &'t Path,
    pub(super) text: &'t str,
}

impl<'t> Document<'t> {
    pub(super) fn root(&self) -> &'t Path {
        self.path.parent().unwrap_or(self.path)
    }

    pub(super) fn parse(&self) -> Result<Value<'t>> {
        let table = DeTable::parse(self.text)
            .map_err(|error| self.fault(error.span().unwrap_or_default(), error.message()))?;
        Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
    }

    pub(super) fn fault(&self, at: Range<usize>, message: impl Display) -> OptionsError {
        let line = self.text.bytes().take(at.start).filter(|&byte| byte == b'\n').count() + 1;
        OptionsError(format!("{}:{line}: {message}", self.path.display()))
    }

    /// `name` is none of the `known` names of its `kind`.
    pub(super) fn unknown(
        &self,
        at: Range<usize>,
        kind: &str,
        name: &str,
        known: &[&str],
    ) -> OptionsError {
        let is_near = |known: &&str| known.starts_with(name) || name.starts_with(known);
        let nearest = rcfe_base::closest(name, known.iter().copied());
        let advice = match nearest.or_else(|| known.iter().copied().find(is_near)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("use one of `{}`", known.join("`, `")),
        };
        self.fault(at, format_args!("unknown {kind} `{name}`; {advice}"))
    }

    pub(super) fn mistyped(&self, key: &Key<'_>, value: &Value<'_>, wanted: &str) -> OptionsError {
        self.fault(value.span(), format_args!("`{}` must be {wanted}", key.get_ref()))
    }

    /// A table's entries as they were written; `None` for any other value.
    pub(super) fn entries<'v>(value: &'v Value<'t>) -> Option<Vec<(&'v Key<'t>, &'v Value<'t>)>> {
        let mut entries: Vec<_> = value.get_ref().as_table()?.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        Some(entries)
    }

    /// A list whose items `read` all accepts. `wanted` describes such a list.
    pub(super) fn list<'v, T>(
        &self,
        (key, value): (&Key<'_>, &'v Value<'t>),
        wanted: &str,
        read: impl Fn(&'v Value<'t>) -> Option<T>,
    ) -> Result<Vec<T>> {
        let items = value.get_ref().as_array().ok_or_else(|| self.mistyped(key, value, wanted))?;
        items
            .iter()
            .map(|item| read(item).ok_or_else(|| self.mistyped(key, item, wanted)))
            .collect()
    }

    pub(super) fn strings<'v>(
        &self,
        entry: (&Key<'_>, &'v Value<'t>),
    ) -> Result<Vec<Spanned<&'v str>>> {
        let wanted = match entry.1.get_ref().as_str() {
            Some(text) => format!("a list of strings; did you mean `[{text:?}]`?"),
            None => "a list of strings".into(),
        };
        self.list(entry, &wanted, |item| Some(Spanned::new(item.span(), item.get_ref().as_str()?)))
    }
}

pub(super) fn integer(value: &Value<'_>) -> Option<i128> {
    let integer = value.get_ref().as_integer()?;
    i128::from_str_radix(integer.as_str(), integer.radix()).ok()
}
