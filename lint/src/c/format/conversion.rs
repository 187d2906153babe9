//! The syntax of one conversion specification (C23 7.23.6, OpenCL C 6.15.14).

use super::Family;
use crate::Unit;

/// A field width or a precision.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Amount {
    #[default]
    Absent,
    Number(usize),
    /// `*`, or `*2$` with its position.
    Argument(Option<usize>),
}

#[derive(Default)]
pub(super) struct Conversion<'t> {
    /// The `2` of `%2$d`.
    pub(super) position: Option<usize>,
    flags: &'t [u8],
    pub(super) width: Amount,
    pub(super) precision: Amount,
    /// The `4` of OpenCL's `%v4d`.
    pub(super) lanes: Option<usize>,
    /// POSIX's `%ms`, which allocates its string.
    pub(super) allocates: bool,
    pub(super) length: &'static str,
    /// 0 if the text ends first.
    pub(super) letter: u8,
    is_unclosed: bool,
    has_position_zero: bool,
}

pub(super) enum Fault {
    Unknown,
    /// The rest of the format can't be read.
    Broken(&'static str),
    /// A part of the conversion has no effect, or an undefined one.
    Meaningless(String),
}

struct Cursor<'t>(&'t [u8]);

impl<'t> Cursor<'t> {
    fn eat(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text.as_bytes()).map(|rest| self.0 = rest).is_some()
    }

    fn take_while(&mut self, accepts: impl Fn(&u8) -> bool) -> &'t [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.iter().take_while(|byte| accepts(byte)).count());
        taken
    }

    fn number(&mut self) -> Option<usize> {
        let digits =
            self.take_while(u8::is_ascii_digit).iter().map(|digit| usize::from(digit - b'0'));
        digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    fn position(&mut self) -> Option<usize> {
        let mut ahead = Cursor(self.0);
        let position = ahead.number().filter(|_| ahead.eat("$"))?;
        *self = ahead;
        Some(position)
    }

    fn amount(&mut self) -> Amount {
        if self.eat("*") {
            Amount::Argument(self.position())
        } else {
            self.number().map_or(Amount::Absent, Amount::Number)
        }
    }
}

impl<'t> Conversion<'t> {
    /// Reads the conversion that `text` starts with, and returns its length too.
    pub(super) fn parse(text: &'t [u8], family: Family, is_opencl: bool) -> (Self, usize) {
        let mut cursor = Cursor(&text[1..]);
        let mut it = Self { position: cursor.position(), ..Self::default() };
        if family == Family::Print {
            it.flags = cursor.take_while(|byte| b"-+ #0'".contains(byte));
            it.width = cursor.amount();
            if cursor.eat(".") {
                it.precision = Some(cursor.amount())
                    .filter(|&it| it != Amount::Absent)
                    .unwrap_or(Amount::Number(0));
            }
            it.lanes = (is_opencl && cursor.eat("v")).then(|| cursor.number().unwrap_or(0));
        } else {
            it.flags = cursor.take_while(|&byte| byte == b'*');
            it.width = cursor.number().map_or(Amount::Absent, Amount::Number);
            it.allocates = cursor.eat("m");
        }
        let lengths = ["hl", "hh", "h", "ll", "l", "j", "z", "t", "L", "q", "I64", "I32"];
        let mut lengths = lengths.into_iter().skip(usize::from(!is_opencl));
        it.length = lengths.find(|length| cursor.eat(length)).unwrap_or_default();
        if let [letter, rest @ ..] = cursor.0 {
            (it.letter, cursor.0) = (*letter, rest);
        }
        if it.letter == b'[' && family == Family::Scan {
            // A `]` that comes first is a member of the set.
            cursor.eat("^");
            cursor.eat("]");
            cursor.take_while(|&byte| byte != b']');
            it.is_unclosed = !cursor.eat("]");
        }
        it.has_position_zero =
            it.position == Some(0) || [it.width, it.precision].contains(&Amount::Argument(Some(0)));
        (it, text.len() - cursor.0.len())
    }

    pub(super) fn takes_argument(&self, family: Family) -> bool {
        !b"%m".contains(&self.letter) && (family == Family::Print || self.flags.is_empty())
    }

    fn is_among(&self, letters: &str) -> bool {
        letters.as_bytes().contains(&self.letter)
    }

    pub(super) fn is_integer(&self) -> bool {
        self.is_among("diouxXbB")
    }

    pub(super) fn is_floating(&self) -> bool {
        self.is_among("aAeEfFgG")
    }

    /// The fewest characters that it prints.
    pub(super) fn least_length(&self) -> usize {
        let number = |amount, absent| match amount {
            Amount::Number(number) => number,
            Amount::Absent => absent,
            Amount::Argument(_) => 0,
        };
        let fraction = Some(number(self.precision, 6))
            .filter(|&it| it > 0)
            .map_or(0, |it| it.saturating_add(1));
        let has_sign = self.flags.iter().any(|flag| b"+ ".contains(flag))
            && (self.is_floating() || self.is_among("di"));
        let digits = match self.letter.to_ascii_lowercase() {
            _ if self.is_integer() => number(self.precision, 1),
            b'f' => fraction.saturating_add(1),
            b'e' => fraction.saturating_add(5),
            b'a' => 6,
            b'c' | b'g' | b'p' | b'%' => 1,
            _ => 0,
        };
        digits.saturating_add(has_sign.into()).max(number(self.width, 0))
    }

    /// The most bytes that it stores when it scans text, if its width says so.
    pub(super) fn most_stored(&self) -> Option<usize> {
        let Amount::Number(width) = self.width else { return None };
        (self.is_among("sc[") && !self.allocates)
            .then(|| width.saturating_add((self.letter != b'c').into()))
    }

    pub(super) fn fault(&self, family: Family, unit: Unit<'_, '_>) -> Option<Fault> {
        let is_numeric = self.is_integer() || self.is_floating();
        if self.letter == 0 {
            return Some(Fault::Broken("lacks its conversion letter"));
        } else if self.is_unclosed {
            return Some(Fault::Broken("lacks its closing `]`"));
        } else if self.has_position_zero {
            return Some(Fault::Broken("names argument 0, but they are counted from 1"));
        } else if !(is_numeric
            || self.is_among("cspnCS%")
            || self.is_among(if family == Family::Print { "m" } else { "[" }))
        {
            return Some(Fault::Unknown);
        } else if self.is_among("%m") {
            return None;
        }
        let letter = char::from(self.letter);
        let part = if !self.has_valid_length(unit) {
            format!("the length `{}`", self.length)
        } else if let Some(&flag) = self.flags.iter().find(|&&flag| !self.allows_flag(flag)) {
            format!("the flag `{}`", char::from(flag))
        } else if self.precision != Amount::Absent && !is_numeric && !self.is_among("s") {
            "a precision".to_owned()
        } else if self.width != Amount::Absent && self.is_among("n") && family == Family::Print {
            "a width".to_owned()
        } else if self.width == Amount::Number(0) {
            "a width of 0".to_owned()
        } else {
            let has = |flag: u8| self.flags.contains(&flag);
            let (idle, winner) = [(' ', '+'), ('0', '-')]
                .into_iter()
                .find(|&(idle, winner)| has(idle as u8) && has(winner as u8))?;
            return Some(Fault::Meaningless(format!(
                "has the flag `{idle}`, which `{winner}` overrides"
            )));
        };
        Some(Fault::Meaningless(format!("has {part}, which means nothing to `%{letter}`")))
    }

    fn allows_flag(&self, flag: u8) -> bool {
        match flag {
            b'+' | b' ' => self.is_among("di") || self.is_floating(),
            b'#' => self.is_among("oxXbB") || self.is_floating(),
            b'0' => self.is_integer() || self.is_floating(),
            b'\'' => self.is_among("diufFgG"),
            b'-' => !self.is_among("n"),
            _ => true,
        }
    }

    pub(super) fn has_valid_length(&self, unit: Unit<'_, '_>) -> bool {
        let is_windows = unit.types.target.system.is_windows();
        match (self.length, self.lanes) {
            ("hh", Some(_)) => self.is_integer(),
            ("" | "h" | "hl" | "l", Some(_)) => self.is_integer() || self.is_floating(),
            (_, Some(_)) | ("hl", _) => false,
            ("", _) => true,
            ("l", _) if self.is_floating() => !unit.language.is_opencl(),
            ("I64" | "I32", _) => is_windows && self.is_integer(),
            ("l", _) => !self.is_among("pCS"),
            ("L", _) => self.is_floating() || (self.is_integer() && !is_windows),
            ("h", _) if is_windows && self.is_among("cCsS") => true,
            _ => self.is_integer() || self.is_among("n"),
        }
    }
}
