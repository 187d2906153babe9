//! Loops, of which only the rounds that can show something new are run.
//!
//! A short loop runs whole. A long one whose counters grow evenly runs two rounds, and then leaps
//! to its last. One whose end is unknown runs two rounds. For the rounds that are passed over, the
//! body runs once with everything that the loop changes unknown, which marks all that they may store.

use super::flow::DEEPEST;
use super::path::{Path, Trust};
use super::{Frame, Machine, Mode, Stop};
use crate::simulation::counters::Changes;
use crate::simulation::finding::Gap;
use crate::simulation::program::{Loop, Register};
use crate::simulation::value::{Origins, Value, combine};

/// A loop runs whole if that takes no more steps than these. Local memory is worth more, since only
/// a loop that runs whole tells which of its elements are set.
const CHEAP: u64 = 600;
const CHEAP_WITH_LOCAL_MEMORY: u64 = 12_000;
/// A loop that can't leap is cut after this many steps.
const DEAR: u64 = 100_000;
/// Enough to halve any guessed bound down to zero.
const MOST_GUESSED_ROUNDS: u32 = 24;

/// What the branches that can leave a loop have depended on.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    end: u32,
    origins: Origins,
    differs_by_lane: bool,
}

impl Watch {
    pub const NONE: Self = Self { end: u32::MAX, origins: Origins::NONE, differs_by_lane: false };

    /// Returns whether the branch leaves the loop.
    pub fn note_branch(&mut self, condition: &Value, target: u32) -> bool {
        if target > self.end {
            self.origins |= condition.origins;
            self.differs_by_lane |= !condition.is_uniform();
        }
        target > self.end
    }
}

/// The loops in progress that are past their first round.
#[derive(Clone, Copy, Default)]
pub(super) struct Rounds {
    /// How many there are, leaving out those that only share work among the work-items.
    pub repeating: u32,
    /// What their going on has depended on.
    pub origins: Origins,
    /// Whether there is any.
    pub is_later: bool,
}

impl<'m> Machine<'m, '_> {
    /// Runs a loop until every path has left it, and waits somewhere after it.
    pub(super) fn run_loop(
        &mut self,
        frame: &mut Frame<'m>,
        path: Path,
        it: &'m Loop,
    ) -> Result<(), Stop> {
        if self.depth >= 2 * DEEPEST {
            return Err(Stop::Exhausted);
        }
        if it.changes.get().is_none() {
            self.spend((it.end - it.head) as usize)?;
        }
        let changes = it.changes.get_or_init(|| Changes::of(it, frame.function, self.program));
        let outer = (frame.innermost_loop, self.rounds);
        frame.innermost_loop = Watch { end: it.end, ..Watch::NONE };
        self.depth += 1;
        let unfinished = match self.mode {
            Mode::Judging => self.run_rounds(frame, path, it, changes)?,
            _ => Some(path),
        };
        if let Some(path) = unfinished {
            self.run_blurred_round(frame, path, it, changes)?;
        }
        self.depth -= 1;
        (frame.innermost_loop, self.rounds) = outer;
        Ok(())
    }

    /// Returns the path that is still in the loop when further rounds aren't worth running.
    fn run_rounds(
        &mut self,
        frame: &mut Frame<'m>,
        mut path: Path,
        it: &Loop,
        changes: &Changes,
    ) -> Result<Option<Path>, Stop> {
        let (first_fork, steps_at_start) = (self.group.forks.len() as u32, self.countdown());
        let cheap =
            if frame.function.summary.uses_local_memory { CHEAP_WITH_LOCAL_MEMORY } else { CHEAP };
        // The steps that were left when the loop was found to follow a pattern.
        let mut pattern_since = None;
        for round in 1.. {
            let steps_before = self.countdown();
            let before: Vec<_> = match round {
                2 => changes.counters.iter().map(|it| path.registers[it.index()].clone()).collect(),
                _ => Vec::new(),
            };
            self.spend(1)?;
            let Some(next) = self.run_span(frame, path, it.head + 1, it.end)? else {
                return Ok(None);
            };
            path = next;
            let watch = frame.innermost_loop;
            self.rounds.origins |= watch.origins;
            self.rounds.is_later = true;
            self.rounds.repeating +=
                u32::from(round == 1 && (changes.synchronizes || !watch.differs_by_lane));
            if path.doubts.iter().any(|doubt| doubt.fork >= first_fork) {
                // A loop that waits for a signal orders work-items in a way that isn't followed.
                self.group.order.is_unknown |= watch.origins.has(Origins::SIGNAL);
                if round >= 2 || path.trust() == Trust::Doubtful {
                    break;
                }
                continue;
            }
            let is_guessed = self.knowledge.is_guessed(watch.origins);
            if round == 2 && changes.is_counted {
                let cost = (steps_before - self.countdown()).max(1);
                let is_worthless =
                    is_guessed && !changes.uses_local_memory || path.trust() == Trust::Doubtful;
                let affordable = if is_worthless { 2 } else { (cheap / cost).max(2) };
                if self.leap(frame, &mut path, (it, changes), &before, affordable as i64)? {
                    pattern_since = Some(self.countdown() + cost);
                }
            }
            match pattern_since {
                Some(since) if round > 4 && since - self.countdown() > cheap => break,
                None if is_guessed && round >= MOST_GUESSED_ROUNDS => break,
                None if round > 4 && steps_at_start - self.countdown() > DEAR => {
                    if !is_guessed {
                        self.outcome.gap.get_or_insert((Gap::Loop, it.span));
                    }
                    break;
                }
                _ => {}
            }
        }
        Ok(Some(path))
    }

    /// Moves `path` on to the last round that all its work-items run, if more than `affordable`
    /// rounds lie before that. `before` has the counters as they were a round ago.
    fn leap(
        &mut self,
        frame: &mut Frame<'m>,
        path: &mut Path,
        (it, changes): (&Loop, &Changes),
        before: &[Value],
        affordable: i64,
    ) -> Result<bool, Stop> {
        let math = self.math;
        let mut start = self.copy_path(path)?;
        self.blur_registers(&mut start, &changes.others, it)?;
        let later = |machine: &mut Self, rounds: i64| {
            let mut later = machine.copy_path(&start)?;
            for (counter, before) in changes.counters.iter().zip(before) {
                let now = &mut later.registers[counter.index()];
                *now = math.extrapolate(before, now, rounds).unwrap_or_else(|| {
                    math.blur(combine(it.head.into(), counter.0.into()), now, &start.mask)
                });
                machine.spend(machine.cost_of(now))?;
            }
            Ok(later)
        };
        let waiting = std::mem::take(&mut frame.waiting);
        let inherited_doubts = std::mem::replace(&mut frame.inherited_doubts, path.doubts.len());
        self.mode = Mode::Probing;
        let last_round = last_passing(affordable, |rounds| {
            let later = later(self, rounds)?;
            self.run_span(frame, later, it.head + 1, it.body)?;
            Ok(frame.waiting.drain(..).count() == 0)
        })?;
        self.mode = Mode::Judging;
        if let Some(rounds) = last_round {
            let passed_over = self.copy_path(path)?;
            self.run_blurred_round(frame, passed_over, it, changes)?;
            *path = later(self, rounds)?;
            for counter in &changes.counters {
                path.registers[counter.index()].origins |=
                    frame.innermost_loop.origins.guesses(Origins::NONE);
            }
        }
        (frame.waiting, frame.inherited_doubts) = (waiting, inherited_doubts);
        Ok(last_round.is_some())
    }

    /// The paths that leave the loop in this round stand for those of all the rounds that aren't run.
    fn run_blurred_round(
        &mut self,
        frame: &mut Frame<'m>,
        mut path: Path,
        it: &Loop,
        changes: &Changes,
    ) -> Result<(), Stop> {
        self.blur_registers(&mut path, &changes.others, it)?;
        self.blur_registers(&mut path, &changes.counters, it)?;
        if changes.synchronizes {
            self.group.copies.wait(None);
        }
        if changes.uses_local_memory && self.mode == Mode::Judging {
            self.outcome.long_bounds |= frame.innermost_loop.origins;
        }
        let mode = std::mem::replace(&mut self.mode, Mode::Blurring);
        let watch = frame.innermost_loop;
        self.run_span(frame, path, it.head + 1, it.end)?;
        (self.mode, frame.innermost_loop) = (mode, watch);
        Ok(())
    }

    fn blur_registers(
        &mut self,
        path: &mut Path,
        registers: &[Register],
        it: &Loop,
    ) -> Result<(), Stop> {
        for register in registers {
            let value = &mut path.registers[register.index()];
            *value = self.math.blur(combine(it.head.into(), register.0.into()), value, &path.mask);
            self.spend(self.cost_of(value))?;
        }
        Ok(())
    }
}

/// The greatest number from `least` on that passes, supposing that all below it pass too. `None` if
/// `least` fails, or if no number does.
fn last_passing(
    least: i64,
    mut passes: impl FnMut(i64) -> Result<bool, Stop>,
) -> Result<Option<i64>, Stop> {
    if !passes(least)? {
        return Ok(None);
    }
    let (mut passing, mut failing) = (least, least * 16);
    while passes(failing)? {
        if failing > 1 << 32 {
            return Ok(None);
        }
        (passing, failing) = (failing, failing * 16);
    }
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        *if passes(middle)? { &mut passing } else { &mut failing } = middle;
    }
    Ok(Some(passing))
}
