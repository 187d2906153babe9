//! Places in the source, as offsets in one address space that covers files and macro expansions.

/// The place of a token, in a file or in a macro expansion.
///
/// Locations have no order of their own: only the unit that they come from can compare them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(u32);

impl Location {
    /// The place of something that is written nowhere, such as a builtin's declaration.
    pub const NONE: Self = Self(0);

    /// Files take the addresses below this one, and expansions the rest.
    pub(crate) const FIRST_EXPANSION: u32 = 1 << 31;

    #[doc(hidden)]
    #[inline]
    pub const fn from_raw(raw: u32) -> Self {
        Self(raw)
    }

    #[doc(hidden)]
    #[inline]
    pub const fn raw(self) -> u32 {
        self.0
    }

    /// The location `bytes` further on in the same file or expansion.
    #[doc(hidden)]
    #[inline]
    pub const fn advance(self, bytes: u32) -> Self {
        Self(self.0 + bytes)
    }

    /// Whether this is [`Location::NONE`].
    #[inline]
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    /// Whether the token came out of a macro, from its body or from an argument.
    #[inline]
    pub const fn is_in_macro(self) -> bool {
        self.0 >= Self::FIRST_EXPANSION
    }
}

/// The locations of the first and the last token of a construct.
///
/// The two may lie in different expansions, so spans order and nest only once mapped to a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Span {
    /// Where the first token starts.
    pub first: Location,
    /// Where the last token starts.
    pub last: Location,
}

impl Span {
    /// The span of something that is written nowhere.
    pub const NONE: Self = Self::new(Location::NONE, Location::NONE);

    /// The span from the token at `first` to the token at `last`.
    #[inline]
    pub const fn new(first: Location, last: Location) -> Self {
        Self { first, last }
    }

    /// The span from the start of this one to the end of `end`.
    #[inline]
    pub const fn to(self, end: Span) -> Self {
        Self::new(self.first, end.last)
    }
}

impl From<Location> for Span {
    #[inline]
    fn from(token: Location) -> Self {
        Self::new(token, token)
    }
}
