//! The edit for a conversion that is of the right sort, but of another width than its argument.

use rcfe_base::Span;
use rcfe_base::diagnostics::{Edit, EditPlace};

use super::conversion::Conversion;
use crate::Unit;

/// Where a conversion starts in the text of its format.
#[derive(Clone, Copy)]
pub(super) struct Place<'t> {
    pub(super) text: &'t [u8],
    pub(super) offset: usize,
    pub(super) conversion: &'t Conversion<'t>,
}

impl Place<'_> {
    /// Gives the conversion, of `length` bytes, the width of `fitting`. Its flags and base stay.
    pub(super) fn edit(
        self,
        unit: Unit<'_, '_>,
        format: Span,
        length: usize,
        fitting: &str,
    ) -> Option<Edit> {
        let (width, letter) = fitting.split_at(fitting.len() - 1);
        let own = self.conversion;
        let letter = match (own.letter, letter) {
            _ if own.lanes.is_some() || own.position.is_some() || width.starts_with('v') => {
                return None;
            }
            (b'd' | b'i' | b'u', "d" | "u") => letter.chars().next()?,
            (b'o' | b'x' | b'X', "d" | "u") => own.letter.into(),
            (_, "f") if own.is_floating() => own.letter.into(),
            _ => return None,
        };
        // Escapes shift the offsets, so the conversion is found by counting the `%` before it.
        let token = unit.token_text(format.first);
        let signs = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'%').count();
        (format.first == format.last && signs(token) == signs(self.text)).then_some(())?;
        let mut starts = (0..token.len()).filter(|&at| token[at] == b'%');
        let start = starts.nth(signs(&self.text[..self.offset]))?;
        token[start..].starts_with(&self.text[self.offset..][..length]).then_some(())?;
        let end = (start + length) as u32;
        let start = end - 1 - own.length.len() as u32;
        let place = EditPlace::Inside { token: format.first, start, end };
        Some(Edit { place, text: format!("{width}{letter}") })
    }
}
