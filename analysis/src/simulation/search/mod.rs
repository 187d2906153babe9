//! Looks for a launch in which a kernel is clean, and reports only if there is none.
//!
//! The first run guesses every input large. If it sees a fault, other sizes and other values are
//! tried, one change at a time, and a change is kept if the run is cleaner and still reaches the
//! accesses at fault. Then `explore` tries the inputs that reach what that launch doesn't.

mod explore;

use rcfe_base::{Launch, Span};

use crate::View;
use crate::simulation::finding::{Examination, Finding, Gap, Hazard, Scenario};
use crate::simulation::layout::spell_part;
use crate::simulation::machine::{Badness, Machine, Outcome, Sighting, Stop};
use crate::simulation::program::{Detail, FunctionId, Program};
use crate::simulation::setting::{Knowledge, SMALL, Setting};
use crate::simulation::shapes::Shapes;
use crate::simulation::value::Origins;

/// One run may take this share of the steps that a kernel has.
const RUN_SHARE: u64 = 4;
/// The runs that may go into meeting a kernel's assumptions, for one launch.
const MOST_REPAIRS: u32 = 200;

/// The quick search has seen something that only the stored values can judge.
pub(super) struct NeedsValues;

struct Trial {
    setting: Setting,
    outcome: Outcome,
    is_complete: bool,
}

impl Trial {
    fn badness(&self) -> Badness {
        Badness::of(&self.outcome.sightings)
    }
}

/// What a launch must still reach to be compared with another.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Shape,
    Input,
}

pub(super) struct Search<'s, 'a> {
    view: &'s View<'s, 'a>,
    program: &'s Program,
    entry: FunctionId,
    shapes: Shapes<'s, 'a>,
    knowledge: Knowledge,
    steps_left: &'s mut u64,
    steps_per_run: u64,
    gap: Option<(Gap, Span)>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        view: &'s View<'s, 'a>,
        program: &'s Program,
        entry: FunctionId,
        launch: Launch,
        steps_left: &'s mut u64,
    ) -> Self {
        Self {
            view,
            program,
            entry,
            shapes: Shapes::new(view, program, entry, launch),
            knowledge: Knowledge::new(launch.global_size),
            steps_per_run: *steps_left / RUN_SHARE,
            steps_left,
            gap: program.function(entry).summary.gap,
        }
    }

    pub fn run(mut self) -> Result<Examination, NeedsValues> {
        let mut first = None;
        let start = Setting { shape: self.shapes.first(), values: Default::default() };
        if self.program.function(self.entry).summary.has_effects {
            first = self.try_setting(start.clone(), Badness::ANY)?;
            for shape in first.is_none().then(|| self.shapes.all()).into_iter().flatten() {
                if first.is_none() {
                    first = self.try_setting(Setting { shape, ..start.clone() }, Badness::ANY)?;
                }
            }
            if first.is_none() {
                self.gap.get_or_insert((Gap::Assumptions, Span::NONE));
            }
        }
        let mut findings = Vec::new();
        if let Some(first) = first {
            let best = self.settle(first, None)?;
            self.collect(&best, &mut findings)?;
            self.explore(best, &mut findings)?;
        }
        Ok(Examination { findings, gap: self.gap })
    }

    /// The inputs that matter and that may be changed.
    fn open_inputs(&self, held: Option<usize>) -> Vec<usize> {
        let open = self.knowledge.decisive.guesses(self.knowledge.stated);
        open.inputs().filter(|&input| Some(input) != held).collect()
    }

    /// Runs once. Stops that concern only the machine are dealt with here.
    fn run_once(&mut self, setting: &Setting, worst: Badness) -> (Outcome, Result<(), Stop>) {
        loop {
            let granted = self.steps_per_run.min(*self.steps_left);
            let mut steps = granted;
            let machine = Machine::new(
                self.view,
                self.program,
                setting,
                &mut self.knowledge,
                &mut steps,
                worst,
            );
            let result = machine.run(self.entry);
            *self.steps_left -= granted - steps;
            if !matches!(result.1, Err(Stop::Restart)) {
                return result;
            }
        }
    }

    /// Runs a launch, with its inputs changed as far as the kernel's assumptions need. `None` if no
    /// change meets them, or if the run is worse than `worst`.
    fn try_setting(
        &mut self,
        setting: Setting,
        worst: Badness,
    ) -> Result<Option<Trial>, NeedsValues> {
        // Each with the number of assumptions that it must pass to be a step forward.
        let mut waiting = vec![(setting, 0)];
        for _ in 0..MOST_REPAIRS {
            let Some((setting, needed)) = waiting.pop() else { break };
            let (outcome, result) = self.run_once(&setting, worst);
            match result {
                Err(Stop::NeedsValues) => return Err(NeedsValues),
                Err(Stop::Unmet { passed, origins, sides }) if passed >= needed => {
                    let repairs = self.repairs(&setting, origins, sides);
                    waiting.extend(repairs.into_iter().rev().map(|it| (it, passed + 1)));
                }
                Err(Stop::Unmet { .. }) => {}
                Err(Stop::Outdone | Stop::Restart) => break,
                Ok(()) | Err(Stop::Exhausted) => {
                    if worst == Badness::ANY {
                        self.gap = self
                            .gap
                            .or(outcome.gap)
                            .or(result.is_err().then_some((Gap::Steps, Span::NONE)));
                    }
                    return Ok(Some(Trial { setting, outcome, is_complete: result.is_ok() }));
                }
            }
        }
        Ok(None)
    }

    /// The changes of one input that might bring the two sides of an assumption together.
    fn repairs(
        &self,
        setting: &Setting,
        origins: Origins,
        [left, right]: [i64; 2],
    ) -> Vec<Setting> {
        let inputs: Vec<_> = origins.guesses(self.knowledge.stated).inputs().collect();
        let candidates = |input: usize| {
            let (value, gap) = (self.knowledge.value(input, setting), right.wrapping_sub(left));
            let scaled = |from: i64, to: i64| {
                (i128::from(value) * i128::from(to))
                    .checked_div(from.into())
                    .map_or(0, |it| it as i64)
            };
            let power = 1 << value.max(1).ilog2();
            // The far side of a bound leaves room for the assumptions that follow.
            let near = [gap, gap.wrapping_neg()].map(|gap| value.wrapping_add(gap));
            let beyond =
                near.into_iter().flat_map(|it| [it, it.wrapping_sub(1), it.wrapping_add(1)]);
            let rest = [
                scaled(left, right),
                scaled(right, left),
                power,
                value.wrapping_add(gap / 2),
                value.wrapping_sub(gap / 2),
            ];
            let mut values: Vec<_> =
                beyond.chain(rest).chain([64, 16, SMALL, 1, 0]).filter(|&it| it != value).collect();
            values.sort_by_key(|&it| it < 0);
            values
        };
        let mut repairs = Vec::new();
        for &input in inputs.iter().rev() {
            for changed in candidates(input).into_iter().map(|value| setting.with(input, value)) {
                if !repairs.contains(&changed) {
                    repairs.push(changed);
                }
            }
        }
        repairs
    }

    /// The cleanest launch that is found from `best` on, with the input `held` left as it is.
    fn settle(&mut self, mut best: Trial, held: Option<usize>) -> Result<Trial, NeedsValues> {
        let shapes = if best.badness() == Badness::CLEAN { Vec::new() } else { self.shapes.all() };
        for pass in 0..2 {
            let before = best.setting.clone();
            for &shape in &shapes {
                let setting = Setting { shape, ..best.setting.clone() };
                self.consider(&mut best, setting, Change::Shape, false)?;
            }
            if pass == 1 || best.badness() == Badness::CLEAN {
                break;
            }
            // Small values are kept even if they mend nothing, since it may take several at once.
            let shape = best.setting.shape;
            for input in self.open_inputs(held) {
                let setting = best.setting.with(input, SMALL);
                self.consider(&mut best, setting, Change::Input, true)?;
            }
            for input in self.open_inputs(held) {
                let it = &self.knowledge.inputs[input];
                let sizes = (0..3).flat_map(|it| {
                    [1, shape.group_count[it]]
                        .map(|count| count.saturating_mul(shape.local_size[it].into()) as i64)
                });
                let power = 1 << it.guess.max(1).ilog2();
                let mut values: Vec<_> =
                    [1, 0].into_iter().chain(it.hints.iter().copied()).chain(sizes).collect();
                values.extend([
                    shape.lanes() as i64,
                    4,
                    16,
                    power,
                    power - 1,
                    it.guess.saturating_mul(9) + 17,
                ]);
                for (index, &value) in values.iter().enumerate() {
                    if !values[..index].contains(&value) {
                        let setting = best.setting.with(input, value);
                        self.consider(&mut best, setting, Change::Input, false)?;
                    }
                }
            }
            if best.setting.values == before.values {
                break;
            }
        }
        // A search that was cut short may have missed the launch that the kernel is meant for.
        if *self.steps_left == 0 && best.badness() != Badness::CLEAN {
            self.gap.get_or_insert((Gap::Steps, Span::NONE));
            if shapes.len() > 1 || !self.open_inputs(held).is_empty() {
                best.outcome.sightings.retain(|it| matches!(it.hazard, Hazard::Misaligned { .. }));
            }
        }
        Ok(best)
    }

    fn consider(
        &mut self,
        best: &mut Trial,
        setting: Setting,
        change: Change,
        takes_equal: bool,
    ) -> Result<(), NeedsValues> {
        let badness = best.badness();
        if badness == Badness::CLEAN || setting == best.setting || *self.steps_left == 0 {
            return Ok(());
        }
        let worst = if takes_equal { badness } else { badness.next_better() };
        let Some(trial) = self.try_setting(setting, worst)? else { return Ok(()) };
        let reaches = |sighting: &Sighting| {
            sighting.sites.iter().all(|site| {
                let [old, new] = [&*best, &trial]
                    .map(|it| it.outcome.coverage.get(site).copied().unwrap_or_default());
                let has_groups =
                    change == Change::Shape && new.groups != 0 || old.groups & !new.groups == 0;
                match sighting.is_about_order() {
                    true => {
                        has_groups
                            && old.dimensions & !new.dimensions == 0
                            && new.repeating >= old.repeating
                            && !(sighting.lacks_barrier() && new.is_sampled && !old.is_sampled)
                    }
                    false => change == Change::Shape || has_groups,
                }
            })
        };
        if trial.badness() <= worst
            && trial.is_complete >= best.is_complete
            && best.outcome.sightings.iter().all(reaches)
        {
            *best = trial;
        }
        Ok(())
    }

    fn collect(&self, trial: &Trial, findings: &mut Vec<Finding>) -> Result<(), NeedsValues> {
        for sighting in &trial.outcome.sightings {
            // The quick search trusts conditions that it can't see, and counts ids that go unused.
            let is_sure = !sighting.is_about_order() && !sighting.access.depends_on_data;
            if self.program.detail == Detail::Addresses && !is_sure {
                return Err(NeedsValues);
            }
            let (object, size) =
                (self.program.object(sighting.object), self.program.site(sighting.sites[0]).size);
            let spelled_size = match sighting.hazard {
                Hazard::OutsidePart { length, .. } => size.saturating_mul(length as u32),
                _ => size,
            };
            findings.push(Finding {
                hazard: sighting.hazard,
                access: sighting.access,
                object: object.decl,
                object_size: object.size,
                space: object.space,
                element: sighting
                    .offset
                    .map(|offset| spell_part(self.view, object, offset, spelled_size)),
                offset: sighting.offset.unwrap_or(0),
                size,
                scenario: self.scenario(&trial.setting),
            });
        }
        Ok(())
    }

    fn scenario(&self, setting: &Setting) -> Scenario {
        let describe = |input: usize| {
            let it = &self.knowledge.inputs[input];
            let name = spell_part(
                self.view,
                self.program.object(it.object),
                it.offset,
                (it.ty.bits / 8).into(),
            );
            (name, self.knowledge.value(input, setting))
        };
        Scenario {
            local_size: setting.shape.local_size,
            group_count: setting.shape.group_count,
            source: self.shapes.source_of(&setting.shape),
            inputs: self.knowledge.decisive.inputs().map(describe).collect(),
        }
    }
}
