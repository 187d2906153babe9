//! The words for types that follow a row's element and size.
//!
//! A word is changes to the element, a shape, and perhaps a tuple's length: `uwQ2`.
//!
//! - The changes are a kind's letter, a number of bits, `w` for twice the bits, `h` for half, `o`
//!   for the row's other element, and `n` for only the bits of that.
//! - The shapes are `E` for a scalar and `K` for the mask of a `V`. The vectors are `V` of the row's
//!   size, `H` of half and `W` of twice that, `L` with the lanes of the row's own vector, and `D`, `Q`
//!   and `Y` of 64, 128 and 256 bits. `M` is `P` times the size of `V`. `u32` is short for `u32E`.
//! - The length is a digit, or `T` for the row's.
//!
//! With `B`, `N`, `S`, `T` or `P` for a shape, the word is a number: the element's bits, the lanes or the
//! bits of a `V`, the row's digit, or two to the power of that digit.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Signed,
    Unsigned,
    Float,
    Polynomial,
    BrainFloat,
    MiniFloat,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Signed,
        Self::Unsigned,
        Self::Float,
        Self::Polynomial,
        Self::BrainFloat,
        Self::MiniFloat,
    ];

    fn from_letter(letter: u8) -> Option<Self> {
        b"sufpbm".iter().position(|&known| known == letter).map(|index| Self::ALL[index])
    }

    /// The word that Arm's and RISC-V's type names start with.
    pub(crate) fn stem(self) -> &'static str {
        ["int", "uint", "float", "poly", "bfloat", "mfloat"][self as usize]
    }

    fn widths(self) -> &'static [u32] {
        match self {
            Self::Signed | Self::Unsigned => &[8, 16, 32, 64],
            Self::Float => &[16, 32, 64],
            Self::Polynomial => &[8, 16, 64],
            Self::BrainFloat => &[16],
            Self::MiniFloat => &[8],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Element {
    pub(crate) kind: Kind,
    pub(crate) bits: u32,
}

/// Arm's suffix, such as `u8`.
impl fmt::Display for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", ["s", "u", "f", "p", "bf", "mf"][self.kind as usize], self.bits)
    }
}

/// The number that `text` starts with, and the rest.
pub(crate) fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

impl Element {
    /// What a row without elements works on.
    pub(super) const NONE: Self = Self { kind: Kind::Signed, bits: 32 };

    pub(crate) const BYTE: Self = Self { kind: Kind::Unsigned, bits: 8 };

    /// The elements of a list such as `su8-32,f`.
    pub(super) fn listed(list: &str) -> Vec<Self> {
        let mut elements = Vec::new();
        for item in list.split(',') {
            let range = item.trim_start_matches(char::is_alphabetic);
            let (least, rest) = leading_number(range).unwrap_or((0, "-64"));
            let most = rest.get(1..).and_then(leading_number).map_or(least, |(most, _)| most);
            for kind in item.bytes().map_while(Kind::from_letter) {
                let widths = kind.widths().iter().chain(&[128]);
                let widths = widths.filter(|bits| (least..=most).contains(bits));
                elements.extend(widths.map(|&bits| Self { kind, bits }));
            }
        }
        elements
    }

    /// The element that a type's name such as `uint8x8_t` starts with, and the rest of the name.
    pub(crate) fn named(name: &str) -> Option<(Self, &str)> {
        Kind::ALL.into_iter().find_map(|kind| {
            let (bits, rest) = leading_number(name.strip_prefix(kind.stem())?)?;
            Some((Self { kind, bits }, rest)).filter(|(element, _)| element.exists())
        })
    }

    /// The letter for its size in the names of instructions.
    pub(crate) fn size_letter(self) -> &'static str {
        ["b", "h", "w", "d", "q"][self.bits.ilog2() as usize - 3]
    }

    /// Whether there are vectors of it.
    pub(crate) fn exists(self) -> bool {
        self.kind.widths().contains(&self.bits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Scalar,
    Vector,
    Mask,
}

/// A type, which a table spells in its vendor's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub(crate) element: Element,
    pub(crate) shape: Shape,
    /// The bits of the vector, or of the one that a mask is for.
    pub(crate) size: u32,
    /// The length of a tuple, and otherwise 1.
    pub(crate) count: u32,
}

impl Operand {
    pub(crate) fn scalar(element: Element) -> Self {
        Self { element, shape: Shape::Scalar, size: element.bits, count: 1 }
    }

    pub(crate) fn lanes(self) -> u32 {
        self.size / self.element.bits
    }
}

/// What the words of a row stand for in one of its functions.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) element: Element,
    pub(super) other: Element,
    pub(super) size: u32,
    pub(super) count: u32,
}

impl Scope {
    /// The element after the changes that start `word`, and the rest of the word.
    fn changed<'w>(&self, mut word: &'w str) -> (Element, &'w str) {
        let mut element = self.element;
        while let Some(&letter) = word.as_bytes().first() {
            match (letter, Kind::from_letter(letter)) {
                (_, Some(kind)) => element.kind = kind,
                (b'w', _) => element.bits *= 2,
                (b'h', _) => element.bits /= 2,
                (b'n', _) => element.bits = self.other.bits,
                (b'o', _) => element = self.other,
                _ if let Some((bits, rest)) = leading_number(word) => {
                    (element.bits, word) = (bits, rest);
                    continue;
                }
                _ => break,
            }
            word = &word[1..];
        }
        (element, word)
    }

    /// `None` for a word of C's own.
    pub(super) fn operand(&self, word: &str) -> Option<Operand> {
        let (element, rest) = self.changed(word);
        let (letter, count) = match *rest.as_bytes() {
            [] if word.ends_with(|last: char| last.is_ascii_digit()) => (b'E', 1),
            [letter] => (letter, 1),
            [letter, b'T'] => (letter, self.count),
            [letter, digit @ b'2'..=b'8'] => (letter, u32::from(digit - b'0')),
            _ => return None,
        };
        let (shape, size) = match letter {
            b'E' => (Shape::Scalar, element.bits),
            b'K' => (Shape::Mask, self.size),
            b'V' => (Shape::Vector, self.size),
            b'H' => (Shape::Vector, self.size / 2),
            b'W' => (Shape::Vector, self.size * 2),
            b'L' => (Shape::Vector, self.size * element.bits / self.element.bits),
            b'M' => (Shape::Vector, self.size << self.count),
            b'D' => (Shape::Vector, 64),
            b'Q' => (Shape::Vector, 128),
            b'Y' => (Shape::Vector, 256),
            _ => return None,
        };
        Some(Operand { element, shape, size, count })
    }

    pub(super) fn number(&self, word: &str) -> Option<u32> {
        let (element, rest) = self.changed(word);
        match rest {
            "B" => Some(element.bits),
            "N" => Some(self.size / element.bits),
            "S" => Some(self.size),
            "P" => Some(1 << self.count),
            "T" => Some(self.count),
            _ => None,
        }
    }
}
