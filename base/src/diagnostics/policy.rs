//! Which warnings are on, and which of them are errors.

use super::{Level, Message, Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningSetting {
    /// `-Wno-name`, or the pragma's `ignored`.
    Ignored,
    /// `-Wname`, or the pragma's `warning`.
    Warning,
    /// `-Werror=name`, or the pragma's `error`.
    Error,
}

#[derive(Clone, Debug, Default)]
pub struct WarningPolicy {
    settings: Vec<(Box<str>, WarningSetting)>,
}

impl WarningPolicy {
    pub fn set(&mut self, name: &str, setting: WarningSetting) {
        self.settings.push((name.into(), setting));
    }

    pub(super) fn severity(&self, message: &Message) -> Option<Severity> {
        let named = self.settings.iter().rfind(|(name, _)| Some(&**name) == message.warning);
        match (named.map(|&(_, setting)| setting), message.level) {
            (Some(WarningSetting::Ignored), _) | (None, Level::Off | Level::Pedantic) => None,
            (Some(WarningSetting::Error), _) | (_, Level::DefaultError) => Some(Severity::Error),
            _ => Some(Severity::Warning),
        }
    }
}
