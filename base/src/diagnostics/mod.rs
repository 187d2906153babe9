//! Diagnostics as data: tables of messages, their instances, and the unit's collection of them.

mod allow;
mod catalog;
mod diagnostic;
mod journal;
mod message;
mod policy;
mod pragmas;
mod unchecked;

use std::cell::{RefCell, RefMut};

use rustc_hash::FxHashMap;

pub use catalog::{Warning, WarningDefault, is_checked};
pub use diagnostic::{Contents, DefinedMacro, Diagnostic, Edit, EditPlace, Label, Severity};
pub use journal::Entry;
pub use message::{Level, Message};
pub use policy::{WarningPolicy, WarningSetting};
pub use unchecked::Unchecked;

use crate::{Location, SourceMap, Span, Timeline};
use allow::Allowances;
use journal::Change;
use policy::Names;
use pragmas::{Answers, Pragmas};

crate::messages! {
    TOO_MANY_ERRORS: Fatal "stopped after {} errors";
    TOO_MANY_WARNINGS: Warning "{} more warnings are not shown";
}

/// Warnings beyond this many are only counted, which bounds their memory and their time.
const MOST_WARNINGS: usize = 50_000;
/// Tracing a warning through this many macros takes as long as all the rest of its reporting.
const MACROS_PER_WARNING: usize = 32;

/// What the flags and pragmas say of one message, worked out when it is first asked about.
#[derive(Debug)]
struct Verdict {
    by_flags: Option<Severity>,
    pragmas_seen: usize,
    /// Found when the first pragma is seen.
    names: Option<Box<Names>>,
    /// Present once a pragma controls the message; until then its place doesn't matter.
    by_pragmas: Option<Answers>,
}

/// What has been reported for a unit, and the policy that decides which warnings count.
#[derive(Debug)]
pub struct Diagnostics {
    policy: WarningPolicy,
    pragmas: Pragmas,
    allowances: Allowances,
    /// Whether `__extension__` covers a place, which silences what only `-pedantic` reports.
    in_extension: Timeline<bool>,
    /// By the address of the message.
    verdicts: RefCell<FxHashMap<usize, Verdict>>,
    reported: Vec<Diagnostic>,
    journal: Option<Vec<Entry>>,
    error_limit: usize,
    error_count: usize,
    /// How many of those are warnings about valid code that a flag or a pragma has made errors.
    promoted: usize,
    /// The index of the error that was shown for each cause, and how many others had one of them.
    causes: FxHashMap<&'static str, usize>,
    repeats: usize,
    /// How much of [`MOST_WARNINGS`] is used up.
    warning_weight: usize,
    omitted_warnings: usize,
    has_fatal_error: bool,
    /// A fatal error that waits until the source before it has been checked.
    held: Option<Box<Diagnostic>>,
    /// How many errors have only followed from that one.
    consequences: usize,
    /// Those in force at the end of the unit, of which a misspelt name may have meant one.
    macros: Vec<DefinedMacro>,
}

impl Diagnostics {
    /// An `error_limit` of 0 is none.
    pub fn new(policy: WarningPolicy, error_limit: u32) -> Self {
        Self {
            policy,
            pragmas: Pragmas::default(),
            allowances: Allowances::default(),
            in_extension: Timeline::default(),
            verdicts: RefCell::default(),
            reported: Vec::new(),
            journal: None,
            error_limit: if error_limit == 0 { usize::MAX } else { error_limit as usize },
            error_count: 0,
            promoted: 0,
            causes: FxHashMap::default(),
            repeats: 0,
            warning_weight: 0,
            omitted_warnings: 0,
            has_fatal_error: false,
            held: None,
            consequences: 0,
            macros: Vec::new(),
        }
    }

    /// The severity of `message`, a `static`, at `location`, or `None` if it is silent there.
    pub fn severity(
        &self,
        message: &Message,
        location: Location,
        sources: &SourceMap<'_>,
    ) -> Option<Severity> {
        if matches!(message.level, Level::Error | Level::Fatal) {
            return Some(Severity::Error);
        }
        let mut verdict = self.verdict(message);
        let Verdict { names, by_pragmas, .. } = &mut *verdict;
        let setting = names.as_ref().zip(by_pragmas.as_mut()).and_then(|(names, answers)| {
            self.pragmas.setting_at(names, answers, location, sources)
        });
        let severity = match setting {
            Some(setting) => self.policy.pragma_severity(message, setting)?,
            None => verdict.by_flags?,
        };
        if message.level == Level::Pedantic && *self.in_extension.at(location, sources) {
            return None;
        }
        let is_shown =
            self.policy.warns_in_system_headers || !sources.is_in_system_header(location);
        is_shown.then_some(severity)
    }

    /// False if `message`, a `static`, is silent everywhere so far, so that its check can be skipped.
    pub fn may_be_on(&self, message: &Message) -> bool {
        let verdict = self.verdict(message);
        verdict.by_flags.is_some() || verdict.by_pragmas.is_some()
    }

    /// How many pragmas have set a warning. [`Self::may_be_on`] changes only when this does.
    pub fn pragma_count(&self) -> usize {
        self.pragmas.count()
    }

    fn verdict(&self, message: &Message) -> RefMut<'_, Verdict> {
        RefMut::map(self.verdicts.borrow_mut(), |verdicts| {
            let verdict =
                verdicts.entry(std::ptr::from_ref(message).addr()).or_insert_with(|| Verdict {
                    by_flags: self.policy.severity(message),
                    pragmas_seen: 0,
                    names: None,
                    by_pragmas: None,
                });
            if verdict.by_pragmas.is_none() && verdict.pragmas_seen < self.pragmas.count() {
                let names = verdict.names.get_or_insert_with(|| Box::new(Names::of(message)));
                if self.pragmas.any_controls(names, verdict.pragmas_seen) {
                    verdict.by_pragmas = Some(Answers::default());
                }
                verdict.pragmas_seen = self.pragmas.count();
            }
            verdict
        })
    }

    /// Starts or ends what `__extension__` covers.
    pub fn set_in_extension(&mut self, location: Location, is_inside: bool) {
        self.in_extension.change(location, is_inside);
        self.record(|| Change::InExtension(location, is_inside));
    }

    pub fn report(&mut self, mut diagnostic: Diagnostic, sources: &SourceMap<'_>) {
        let severity = self.severity(diagnostic.message, diagnostic.location, sources);
        let (Some(severity), false) = (severity, self.has_fatal_error) else { return };
        let Contents { message, location, cause, .. } = *diagnostic;
        let is_shown = severity == Severity::Error || self.warning_weight < MOST_WARNINGS;
        if message.warning.is_some() && self.allowances.cover(message, location, is_shown, sources)
        {
            return;
        }
        if let Some(first) = cause.and_then(|cause| self.reported.get_mut(*self.causes.get(cause)?))
        {
            let note = "later uses of the same missing feature are not shown".to_owned();
            let notes = &mut first.notes;
            notes.extend((notes.last() != Some(&note)).then_some(note));
            return self.repeats += 1;
        }
        if let Some(held) = &self.held {
            let is_later = sources.order(diagnostic.location, held.location).is_ge();
            if is_later && severity == Severity::Error {
                // Sema and the lints still tell damaged declarations by the count.
                self.consequences += 1;
                self.record(|| Change::Report(Box::new(diagnostic.clone())));
                if diagnostic.message.level == Level::Fatal {
                    self.release_fatal();
                }
                return;
            } else if is_later || severity == Severity::Warning && self.consequences > 0 {
                return;
            }
        }
        diagnostic.severity = severity;
        if severity == Severity::Warning {
            if !is_shown {
                return self.omit_warnings(1);
            }
            self.warning_weight +=
                1 + sources.expansion_depth(diagnostic.location) / MACROS_PER_WARNING;
        } else {
            if self.error_count == self.error_limit {
                diagnostic = TOO_MANY_ERRORS
                    .with(Span::NONE, &[&self.error_limit])
                    .help("pass `-ferror-limit=0` to see them all");
            }
            self.error_count += 1;
            self.promoted += usize::from(!matches!(
                diagnostic.message.level,
                Level::Fatal | Level::Error | Level::DefaultError
            ));
            self.has_fatal_error =
                diagnostic.message.level == Level::Fatal || self.policy.errors_are_fatal;
        }
        diagnostic.shorten();
        self.causes.extend(cause.map(|cause| (cause, self.reported.len())));
        match self.journal {
            Some(_) => self.record(|| Change::Report(Box::new(diagnostic))),
            None => self.reported.push(diagnostic),
        }
    }

    /// Keeps a fatal error back, since the later stages have yet to check what comes before it. What
    /// is reported at its place or beyond is dropped.
    pub fn hold_fatal(&mut self, mut fatal: Diagnostic) {
        if self.held.is_none() && !self.has_fatal_error {
            fatal.shorten();
            self.record(|| Change::Hold(Box::new(fatal.clone())));
            self.held = Some(Box::new(fatal));
        }
    }

    pub fn holds_fatal(&self) -> bool {
        self.held.is_some()
    }

    /// Whether that error has ended the source in the middle of a declaration.
    pub fn is_cut_short(&self) -> bool {
        self.consequences > 0
    }

    /// Reports the fatal error that was kept back, if any.
    pub fn release_fatal(&mut self) {
        if let Some(fatal) = self.held.take().filter(|_| !self.has_fatal_error) {
            (self.has_fatal_error, self.error_count) = (true, self.error_count + 1);
            self.reported.push(*fatal);
        }
    }

    fn omit_warnings(&mut self, count: usize) {
        self.omitted_warnings += count;
        self.record(|| Change::Omit(count));
    }

    /// `#pragma clang diagnostic ignored "-Wname"` and its like.
    pub fn set_warning(&mut self, location: Location, name: &str, setting: WarningSetting) {
        self.pragmas.set(location, name, setting);
        self.record(|| Change::SetWarning(location, name.into(), setting));
    }

    /// `#pragma clang diagnostic push`
    pub fn push_policy(&mut self) {
        self.pragmas.push();
        self.record(|| Change::PushPolicy);
    }

    /// `#pragma clang diagnostic pop`; false if nothing was pushed.
    pub fn pop_policy(&mut self, location: Location) -> bool {
        self.record(|| Change::PopPolicy(location));
        self.pragmas.pop(location)
    }

    /// Keeps the unit's macros for "did you mean", since no stage after the preprocessor sees them.
    pub fn set_macros(&mut self, macros: Vec<DefinedMacro>) {
        match self.journal {
            Some(_) => self.record(|| Change::SetMacros(macros)),
            None => self.macros = macros,
        }
    }

    pub fn macros(&self) -> &[DefinedMacro] {
        &self.macros
    }

    /// The errors that may have damaged the tree. `-Werror` adds none, so it hides no warning.
    pub fn error_count(&self) -> usize {
        self.error_count - self.promoted + self.consequences + self.repeats
    }

    /// After a fatal error nothing more is reported, so the stages may as well stop.
    pub fn has_fatal_error(&self) -> bool {
        self.has_fatal_error
    }

    /// The diagnostics in the order of their reporting.
    pub fn take_reported(&mut self) -> Vec<Diagnostic> {
        self.release_fatal();
        if self.omitted_warnings > 0 {
            let mut summary = TOO_MANY_WARNINGS.with(Span::NONE, &[&self.omitted_warnings]);
            summary.severity = Severity::Warning;
            self.reported.push(summary);
        }
        std::mem::take(&mut self.reported)
    }
}
