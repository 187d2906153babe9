//! The stretch of a file that a span's tokens were written as.

use super::SourceMap;
use crate::Span;

impl SourceMap<'_> {
    /// The first and last token of the least source that gives all of `span`: the text of a macro's
    /// argument if that holds the span, and otherwise the macro's whole use.
    pub fn written_span(&self, Span { mut first, mut last }: Span) -> Span {
        loop {
            match (self.expansion(first), self.expansion(last)) {
                (Some((one, start)), Some((other, end)))
                    if one.name.is_none() && other.name.is_none() && one.site == other.site =>
                {
                    (first, last) = (one.spelling.advance(start), other.spelling.advance(end));
                }
                // An expansion has higher addresses than its site, so the higher end is the inner.
                (Some((inner, _)), _) if first.raw() >= last.raw() => first = inner.site.first,
                (_, Some((inner, _))) => last = inner.site.last,
                _ => return Span::new(first, last),
            }
        }
    }
}
