//! Comments and splices that reach further than they seem to.

use rcfe_base::{Diagnostic, Location, messages};

use super::splice::splice_end;

messages! {
    NESTED_OPENER: Warning("comment") "this `/*` is inside a comment, and comments don't nest";
    CONTINUED: Warning("comment") "this `\\` makes the next line a part of the `//` comment";
    SPACED_SPLICE: Warning("backslash-newline-escape") "spaces follow this `\\`, and not every compiler then joins the lines";
    UNCLOSED_QUOTE: Extension("invalid-pp-token") "this quote has no partner on its line";
}

/// Something that the functions which pass over text have met.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Oddity {
    NestedOpener,
    /// A splice in a `//` comment.
    Continuation,
    /// Any splice, which is odd only with blanks after its backslash.
    Splice,
    UnclosedQuote,
}

impl Oddity {
    /// The warning, if any, for the oddity that starts `rest`.
    #[inline(never)]
    pub(super) fn warning(self, rest: &[u8], at: Location) -> Option<Diagnostic> {
        Some(match self {
            Self::NestedOpener => NESTED_OPENER.at(at).help("an earlier comment may lack its `*/`"),
            Self::Continuation => {
                let next_line = rest[splice_end(rest, 0)?..].trim_ascii_start();
                (!next_line.starts_with(b"//")).then(|| CONTINUED.at(at).help("remove the `\\`"))?
            }
            Self::Splice if matches!(rest, [_, b'\n' | b'\r', ..]) => return None,
            Self::Splice => SPACED_SPLICE.at(at).help("remove the spaces"),
            Self::UnclosedQuote => UNCLOSED_QUOTE.at(at),
        })
    }
}
