//! Work-items that go one way together, and what they have taken on trust to get there.

use smallvec::SmallVec;

use super::{Frame, Machine, Stop};
use crate::simulation::mask::Mask;
use crate::simulation::value::{Origins, Value, combine};

/// One way out of a branch whose condition is unknown. Both ways are run, by the same work-items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Doubt {
    /// The index of its condition in [`super::Group::forks`].
    pub fork: u32,
    /// Tells this way from the others, and is the same in every work-group that shares the condition.
    pub way: u32,
    /// The work-group decides as one.
    pub is_shared: bool,
    /// It was met in a later round of a loop, so the data may be what ends that loop in time.
    pub is_repeated: bool,
    pub trust: Trust,
}

/// Whether some input sends work-items this way. The order is from the most trusted to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    Certain,
    /// The host's data alone decides.
    Free,
    /// A loop that the work-group leaves as one has an early round.
    Plausible,
    /// Data decides together with ids or counters. Some sends work-items this way, but the condition
    /// may be what keeps an index in its range.
    Possible,
    /// The condition may well exclude what follows, so nothing there is a witness.
    Doubtful,
}

#[derive(Clone)]
pub(super) struct Path {
    pub mask: Mask,
    pub doubts: SmallVec<[Doubt; 2]>,
    pub registers: Vec<Value>,
}

impl Path {
    pub fn start(mask: Mask) -> Self {
        Self { mask, doubts: SmallVec::new(), registers: Vec::new() }
    }

    pub fn is_certain(&self) -> bool {
        self.doubts.is_empty()
    }

    pub fn trust(&self) -> Trust {
        self.doubts.iter().map(|doubt| doubt.trust).max().unwrap_or(Trust::Certain)
    }

    fn doubt_at(&self, fork: u32) -> Option<&Doubt> {
        self.doubts.iter().find(|doubt| doubt.fork == fork)
    }
}

impl<'m> Machine<'m, '_> {
    pub(super) fn copy_path(&mut self, path: &Path) -> Result<Path, Stop> {
        self.spend(2 + (path.registers.len() + path.doubts.len()) / 4)?;
        Ok(path.clone())
    }

    /// Opens a fork at an unknown condition. The result makes the doubt of each way out of it, given
    /// whether that way is open to all work-items at once.
    pub(super) fn fork(
        &mut self,
        condition: &Value,
        position: u32,
        leaves_loop: bool,
    ) -> impl Fn(u32, bool) -> Doubt + use<> {
        let (fork, is_shared) = (self.group.forks.len() as u32, condition.is_uniform());
        let origins = condition.origins;
        let follows_data = self.follows_data(origins);
        let trust = match () {
            _ if origins.has(Origins::SIGNAL) => Trust::Doubtful,
            _ if is_shared && leaves_loop => Trust::Plausible,
            _ if follows_data && !origins.has(Origins::TIED) && !leaves_loop => Trust::Free,
            _ if follows_data && (is_shared || origins.has(Origins::OWN_DATA) && !leaves_loop) => {
                Trust::Possible
            }
            _ => Trust::Doubtful,
        };
        let (print, is_repeated) =
            (combine(condition.print(0), position.into()), self.rounds.is_later);
        self.group.forks.push(condition.clone());
        move |way, is_open| Doubt {
            fork,
            way: combine(print, way.into()) as u32 | 1,
            is_shared,
            is_repeated,
            trust: if is_open && follows_data { trust.min(Trust::Possible) } else { trust },
        }
    }

    /// Whether the host can sway such a value by its choice of data.
    pub(super) fn follows_data(&self, origins: Origins) -> bool {
        origins.has(Origins::DATA) && !origins.has(Origins::SIGNAL) && !self.is_data_constrained
    }

    /// Lets `path` wait at `target`, together with any that is there already.
    pub(super) fn park(
        &mut self,
        frame: &mut Frame<'m>,
        target: u32,
        mut path: Path,
    ) -> Result<(), Stop> {
        match frame.waiting.binary_search_by(|(position, _)| target.cmp(position)) {
            Ok(index) => self.merge(&mut frame.waiting[index].1, &mut path),
            Err(index) => {
                frame.waiting.insert(index, (target, path));
                self.spend(1 + (frame.waiting.len() - index) / 4)
            }
        }
    }

    pub(super) fn merge(&mut self, path: &mut Path, other: &mut Path) -> Result<(), Stop> {
        let (math, mut steps) = (self.math, 1 + path.doubts.len() * other.doubts.len() / 4);
        // The same work-items arrive by two ways only if an unknown condition parted them.
        let condition = path.mask.meets(&other.mask).then(|| {
            let own = path.doubts.iter().filter(|it| other.doubt_at(it.fork) != Some(it));
            let others = other.doubts.iter().filter(|it| path.doubt_at(it.fork).is_none());
            let start = if path.mask == other.mask {
                Value::number(0)
            } else {
                Value::opaque(Origins::TIED)
            };
            own.chain(others).fold(start, |all, it| {
                let condition = math.mix(0, &all, &self.group.forks[it.fork as usize]);
                steps += self.cost_of(&condition);
                condition
            })
        });
        let other_lane = other.mask.first();
        for (own, other) in path.registers.iter_mut().zip(&other.registers) {
            if own.is_copy_of(other) {
                own.origins |= other.origins;
                continue;
            }
            *own = match &condition {
                Some(condition) => math.either(condition, own, other, &path.mask),
                None => math.blend(own, &path.mask, other, other_lane),
            };
            steps += self.cost_of(own);
        }
        path.mask.add(&other.mask);
        for doubt in other.doubts.drain(..) {
            match path.doubts.iter_mut().find(|it| it.fork == doubt.fork) {
                Some(own) if own.way != doubt.way => {
                    own.way = combine(own.way.into(), doubt.way.into()) as u32 | 1
                }
                Some(_) => {}
                None => path.doubts.push(doubt),
            }
        }
        self.spend(steps + path.registers.len() / 4)
    }

    /// A fork whose other ways have all rejoined `path` is in doubt no more.
    pub(super) fn close_forks(&mut self, frame: &Frame<'m>, path: &mut Path) -> Result<(), Stop> {
        let (mut index, mut steps) = (0, 0);
        path.doubts.retain(|doubt| {
            index += 1;
            index <= frame.inherited_doubts
                || frame.waiting.iter().rev().any(|(_, waiting)| {
                    steps += waiting.doubts.len();
                    waiting.doubt_at(doubt.fork).is_some()
                })
        });
        self.spend(steps / 8)
    }
}
