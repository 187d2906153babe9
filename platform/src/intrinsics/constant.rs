//! The values that an immediate operand may have.

use std::fmt;

use super::operand::Scope;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    least: i64,
    most: i64,
    step: i64,
}

/// Runs of values, in ascending order. Without any, each constant will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant(Vec<Run>);

impl Constant {
    /// `None` for text that is a type.
    pub(super) fn parse(text: &str, scope: &Scope) -> Option<Self> {
        let bound = |text: &str| {
            text.parse().ok().or_else(|| match text.strip_suffix("-1") {
                Some(word) => Some(i64::from(scope.number(word)?) - 1),
                None => scope.number(text).map(i64::from),
            })
        };
        let run = |text: &str| {
            if let Some(vector) = text.strip_prefix('@') {
                let lanes = scope.operand(vector)?.lanes();
                return Some(Run { least: 0, most: i64::from(lanes) - 1, step: 1 });
            }
            let (range, step) = text.split_once('/').unwrap_or((text, "1"));
            let (least, most) = range.split_once("..").unwrap_or((range, range));
            Some(Run { least: bound(least)?, most: bound(most)?, step: bound(step)? })
        };
        match text {
            ".." => Some(Self(Vec::new())),
            _ => text.split('|').map(run).collect::<Option<_>>().map(Self),
        }
    }

    pub fn allows(&self, value: i128) -> bool {
        let is_in = |run: &Run| {
            (run.least.into()..=run.most.into()).contains(&value)
                && (value - i128::from(run.least)) % i128::from(run.step) == 0
        };
        self.0.is_empty() || self.0.iter().any(is_in)
    }

    /// The least and the greatest value, if there are limits.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.least, self.0.last()?.most))
    }
}

/// As in "needs 4 or a value from 8 to 11".
impl fmt::Display for Constant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &Run { least, most, step }) in self.0.iter().enumerate() {
            formatter.write_str(match index {
                0 => "",
                _ if index + 1 == self.0.len() => " or ",
                _ => ", ",
            })?;
            match step {
                _ if least == most => write!(formatter, "{least}"),
                1 => write!(formatter, "a value from {least} to {most}"),
                _ => write!(formatter, "a multiple of {step} from {least} to {most}"),
            }?;
        }
        Ok(())
    }
}
