//! Diagnostics as data: tables of messages, their instances, and the unit's collection of them.

mod diagnostic;
mod message;
mod policy;

pub use diagnostic::{Diagnostic, Edit, EditPlace, Label, Severity};
pub use message::{Level, Message};
pub use policy::{WarningPolicy, WarningSetting};

use crate::{Location, SourceMap, Timeline};

/// What has been reported for a unit, and the policy that decides which warnings count.
#[derive(Debug)]
pub struct Diagnostics {
    policy: Timeline<WarningPolicy>,
    pushed: Vec<WarningPolicy>,
    reported: Vec<Diagnostic>,
    error_count: usize,
    has_fatal_error: bool,
}

impl Diagnostics {
    pub fn new(policy: WarningPolicy) -> Self {
        Self {
            policy: Timeline::new(policy),
            pushed: Vec::new(),
            reported: Vec::new(),
            error_count: 0,
            has_fatal_error: false,
        }
    }

    /// The severity of `message` at `location`, or `None` if it is silent there.
    pub fn severity(
        &self,
        message: &Message,
        location: Location,
        sources: &SourceMap<'_>,
    ) -> Option<Severity> {
        if matches!(message.level, Level::Error | Level::Fatal) {
            return Some(Severity::Error);
        }
        let severity = self.policy.at(location, sources).severity(message)?;
        (!sources.is_in_system_header(location)).then_some(severity)
    }

    pub fn report(&mut self, mut diagnostic: Diagnostic, sources: &SourceMap<'_>) {
        let severity = self.severity(diagnostic.message, diagnostic.location, sources);
        let (Some(severity), false) = (severity, self.has_fatal_error) else { return };
        diagnostic.severity = severity;
        self.error_count += usize::from(severity == Severity::Error);
        self.has_fatal_error = diagnostic.message.level == Level::Fatal;
        self.reported.push(diagnostic);
    }

    /// `#pragma clang diagnostic ignored "-Wname"` and its like.
    pub fn set_warning(&mut self, location: Location, name: &str, setting: WarningSetting) {
        let mut policy = self.policy.latest().clone();
        policy.set(name, setting);
        self.policy.change(location, policy);
    }

    /// `#pragma clang diagnostic push`
    pub fn push_policy(&mut self) {
        self.pushed.push(self.policy.latest().clone());
    }

    /// `#pragma clang diagnostic pop`; false if nothing was pushed.
    pub fn pop_policy(&mut self, location: Location) -> bool {
        self.pushed.pop().map(|policy| self.policy.change(location, policy)).is_some()
    }

    pub fn error_count(&self) -> usize {
        self.error_count
    }

    /// After a fatal error nothing more is reported, so the stages may as well stop.
    pub fn has_fatal_error(&self) -> bool {
        self.has_fatal_error
    }

    pub fn into_reported(self) -> Vec<Diagnostic> {
        self.reported
    }
}
