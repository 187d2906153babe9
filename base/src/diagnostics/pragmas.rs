//! What `#pragma clang diagnostic` and `#pragma GCC diagnostic` have set, place by place.
//!
//! Each setting links to the one in force before it, so a state is one index, and `push` and `pop`
//! copy nothing.

use rustc_hash::FxHashMap;

use super::policy::{Names, WarningSetting};
use crate::{Location, SourceMap, Timeline};

/// The latest setting in force, if any.
type State = Option<usize>;

#[derive(Debug)]
struct Setting {
    name: Box<str>,
    setting: WarningSetting,
    previous: State,
}

impl Setting {
    fn controls(&self, names: &Names) -> bool {
        names.contains(&self.name) || &*self.name == "everything"
    }
}

#[derive(Debug, Default)]
pub(super) struct Pragmas {
    settings: Vec<Setting>,
    states: Timeline<State>,
    pushed: Vec<State>,
}

/// For one message, the answers found so far by state, so that no chain is walked twice.
pub(super) type Answers = FxHashMap<usize, Option<WarningSetting>>;

impl Pragmas {
    pub(super) fn count(&self) -> usize {
        self.settings.len()
    }

    pub(super) fn set(&mut self, location: Location, name: &str, setting: WarningSetting) {
        let previous = *self.states.latest();
        self.states.change(location, Some(self.settings.len()));
        self.settings.push(Setting { name: name.into(), setting, previous });
    }

    pub(super) fn push(&mut self) {
        self.pushed.push(*self.states.latest());
    }

    pub(super) fn pop(&mut self, location: Location) -> bool {
        self.pushed.pop().map(|state| self.states.change(location, state)).is_some()
    }

    /// Whether any setting after the first `skipped` controls a message.
    pub(super) fn any_controls(&self, names: &Names, skipped: usize) -> bool {
        self.settings[skipped..].iter().any(|setting| setting.controls(names))
    }

    pub(super) fn setting_at(
        &self,
        names: &Names,
        answers: &mut Answers,
        location: Location,
        sources: &SourceMap<'_>,
    ) -> Option<WarningSetting> {
        let start = (*self.states.at(location, sources))?;
        let mut chain = std::iter::successors(Some(start), |&index| self.settings[index].previous);
        let answer = chain.find_map(|index| {
            let setting = &self.settings[index];
            let own = || setting.controls(names).then_some(Some(setting.setting));
            answers.get(&index).copied().or_else(own)
        });
        *answers.entry(start).or_insert(answer.flatten())
    }
}
