//! The macros whose replacement is computed: `__LINE__`, `__has_include` and their like.

use std::time::{SystemTime, UNIX_EPOCH};

use rcfe_base::{Expansion, FileId, Location, Symbol, messages};
use rcfe_platform::Language;

use super::feature::Query;
use super::{Preprocessor, Token, TokenKind};

messages! {
    POISONED: Error "`{}` is forbidden by `#pragma GCC poison`";
    DATE_TIME: Off("date-time") "`{}` makes the build irreproducible";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Builtin {
    Line,
    File,
    FileName,
    BaseFile,
    IncludeLevel,
    Counter,
    Date,
    Time,
    Timestamp,
    EvaluationMethod,
    Pragma,
    MicrosoftPragma,
    Query(Query),
    Poisoned,
}

impl Builtin {
    #[inline]
    pub(super) fn named(name: &[u8], language: &Language) -> Option<Self> {
        Some(match name.strip_prefix(b"_")? {
            b"_LINE__" => Self::Line,
            b"_FILE__" => Self::File,
            b"_FILE_NAME__" => Self::FileName,
            b"_BASE_FILE__" => Self::BaseFile,
            b"_INCLUDE_LEVEL__" => Self::IncludeLevel,
            b"_COUNTER__" => Self::Counter,
            b"_DATE__" => Self::Date,
            b"_TIME__" => Self::Time,
            b"_TIMESTAMP__" => Self::Timestamp,
            b"_FLT_EVAL_METHOD__" => Self::EvaluationMethod,
            b"Pragma" => Self::Pragma,
            b"_pragma" if language.microsoft => Self::MicrosoftPragma,
            _ => Self::Query(Query::named(name)?),
        })
    }
}

/// A string literal that holds `text`.
pub(super) fn quote(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '\\' | '"' => literal.extend(['\\', character]),
            '\n' => literal += "\\n",
            _ if character.is_control() => {
                literal.extend(character.to_string().bytes().map(|byte| format!("\\{byte:03o}")));
            }
            _ => literal.push(character),
        }
    }
    literal + "\""
}

/// `__DATE__`, `__TIME__` or `__TIMESTAMP__` for a number of seconds since 1970, in UTC.
fn clock(builtin: Builtin, seconds: u64) -> String {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let mut days = seconds / 86_400;
    let weekday = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"][(days % 7) as usize];
    let (mut year, mut month) = (1970, 0);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        let Some(rest) = days.checked_sub(length) else { break };
        (days, year, month) = (rest, year + month / 11, (month + 1) % 12);
    }
    let day = format!("{} {:2}", MONTHS[month], days + 1);
    let time = format!("{:02}:{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    match builtin {
        Builtin::Date => format!("{day} {year}"),
        Builtin::Time => time,
        _ => format!("{weekday} {day} {time} {year}"),
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn poisoned<T>(&self, name: Symbol, at: Location) -> Option<T> {
        self.fail(POISONED.with(at, &[&self.session.name(name)]))
    }

    /// Replaces a builtin macro; false if `name` stays.
    pub(super) fn expand_builtin(&mut self, builtin: Builtin, name: Token) -> bool {
        let position =
            || self.session.sources.borrow_mut().presumed_line(name.location).unwrap_or(("", 1));
        let text = match builtin {
            Builtin::Line => position().1.to_string(),
            Builtin::File => quote(position().0),
            Builtin::FileName => quote(position().0.rsplit(['/', '\\']).next().unwrap_or_default()),
            Builtin::BaseFile => quote(self.session.sources.borrow().file(FileId::MAIN).name),
            Builtin::IncludeLevel => self.includers.len().to_string(),
            Builtin::Counter => {
                self.counter = self.counter.wrapping_add(1);
                self.counter.wrapping_sub(1).to_string()
            }
            Builtin::Date | Builtin::Time | Builtin::Timestamp => {
                self.session.report(DATE_TIME.with(name.location, &[&self.word(name)]));
                let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
                quote(&clock(builtin, now.as_secs()))
            }
            Builtin::EvaluationMethod => self.predefined.evaluation_method().to_string(),
            // In an argument it waits for the rescan, so that it acts where it reaches the output.
            Builtin::Pragma | Builtin::MicrosoftPragma => {
                let acts = self.depth == 0 && !self.scanner.in_directive;
                if acts {
                    self.nested("pragmas", name.location, |this| {
                        this.pragma_operator(builtin, name)
                    });
                }
                return acts;
            }
            Builtin::Query(query) => {
                let answer = self.nested("operators", name.location, |this| this.answer(query));
                let answer = answer.unwrap_or(0);
                format!("{answer}{}", if answer > 2 { "L" } else { "" })
            }
            Builtin::Poisoned => {
                // A macro that was defined before the pragma may go on using the name.
                if let Some(symbol) = name.symbol().filter(|_| !name.location.is_in_macro()) {
                    self.poisoned::<()>(symbol, name.location);
                }
                return false;
            }
        };
        let kind = if text.starts_with('"') { TokenKind::String } else { TokenKind::Number };
        let expansion =
            Expansion { spelling: name.location, site: name.location.into(), name: name.symbol() };
        let location = self.add_expansion(expansion, 1);
        self.pending.push(self.make_token(kind, text.as_bytes(), location));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_a_leap_day() {
        assert_eq!(clock(Builtin::Timestamp, 1_709_210_096), "Thu Feb 29 12:34:56 2024");
        assert_eq!(clock(Builtin::Date, 0), "Jan  1 1970");
    }
}
