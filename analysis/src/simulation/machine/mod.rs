//! Runs a kernel's code for a few work-groups, each with all its work-items at once.
//!
//! Work-items that part at a branch go on as separate [`path::Path`]s. The path that is furthest
//! back in the code always runs next, so paths meet again at the first instruction they share.

mod access;
mod apart;
mod copies;
mod flow;
mod inputs;
mod loops;
mod path;
mod private;
mod races;
mod shadow;
mod shared;
mod sighting;

use rcfe_base::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use self::path::Path;
use super::arithmetic::Arithmetic;
use super::finding::Gap;
use super::mask::Mask;
use super::program::{
    Function, FunctionId, Instruction, ObjectId, Operand, Operation, Operator, Program, Query,
    SiteId,
};
use super::setting::{Knowledge, Setting};
use super::value::{Kind, Numbers, Origins, Value};
use crate::View;

pub(super) use sighting::{Badness, Coverage, Sighting};

/// Lane-wise arithmetic does this many lanes in the time of one other instruction.
const LANES_PER_STEP: usize = 16;
const MOST_LANES: u64 = 1 << 16;

/// Why a run ended early.
#[derive(Debug)]
pub(super) enum Stop {
    Exhausted,
    /// It has learnt something that it should have known from the start.
    Restart,
    /// An assumption fails. `passed` others held before it.
    Unmet {
        passed: u32,
        origins: Origins,
        sides: [i64; 2],
    },
    /// It is already worse than the run that it is compared with.
    Outdone,
    /// Only the stored values can tell whether something is a race.
    NeedsValues,
}

#[derive(Debug, Default)]
pub(super) struct Outcome {
    pub sightings: Vec<Sighting>,
    /// By site.
    pub coverage: FxHashMap<SiteId, Coverage>,
    /// What decided the length of the loops over `local` memory that were too long to run whole.
    pub long_bounds: Origins,
    /// An access before the start of a buffer that rests on the guess for one input, with that input.
    pub underrun: Option<(usize, Sighting)>,
    pub gap: Option<(Gap, Span)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Judging,
    /// Trying a loop's test, which changes nothing.
    Probing,
    /// Running one round that stands for all those of a loop that are passed over.
    Blurring,
}

/// One call in progress.
struct Frame<'p> {
    function: &'p Function,
    /// The registers that no jump crosses.
    scratch: Vec<Value>,
    /// The paths that have jumped ahead, with their positions, the nearest last.
    waiting: Vec<(u32, Path)>,
    /// How many of a path's doubts are the callers'.
    inherited_doubts: usize,
    innermost_loop: loops::Watch,
}

/// The state of the work-group that is running.
#[derive(Default)]
struct Group {
    /// Its position among those that are run.
    index: u32,
    id: [u64; 3],
    /// It is run to meet the first in `global` memory. The first and the last show what happens in
    /// `local` memory, at an edge and away from it.
    is_neighbour: bool,
    global_ids: [Option<Value>; 3],
    order: races::Order,
    waiting_reads: Vec<shared::WaitingRead>,
    /// The unknown condition of each fork.
    forks: Vec<Value>,
    private: private::Memory,
    copies: copies::Pending,
    /// The latest cast of each object's address to a pointer to a vector.
    casts: FxHashMap<ObjectId, SiteId>,
    /// For an object in `local` memory, the latest array in it that data chose an element of: its
    /// address, and the size of an element.
    tables: FxHashMap<ObjectId, (i64, u32)>,
    /// An assumption has ruled work-items out, so what they would have stored is missing.
    has_lost_lanes: bool,
}

pub(super) struct Machine<'m, 'a> {
    view: &'m View<'m, 'a>,
    program: &'m Program,
    setting: &'m Setting,
    knowledge: &'m mut Knowledge,
    steps_left: &'m mut u64,
    /// The steps that went into accesses long after they had run.
    steps_made_up: u64,
    /// The run stops once it is worse than this.
    worst: Badness,
    math: Arithmetic,
    local_ids: [Option<Value>; 3],
    mode: Mode,
    group: Group,
    shared: shadow::Memory,
    arguments: Vec<(u32, Value)>,
    /// Calls and loops in progress.
    depth: u32,
    /// The calls in progress, from the host's call of the kernel.
    calls: Vec<SiteId>,
    rounds: loops::Rounds,
    /// An input, and a value of it that turns the latest comparison the other way.
    hint: Option<(usize, i64)>,
    /// The prints of the long calls so far that touch only private memory.
    long_calls: FxHashSet<u64>,
    assumptions_passed: u32,
    /// An assumption speaks of data, so the data can't be just anything.
    is_data_constrained: bool,
    outcome: Outcome,
}

impl<'m, 'a> Machine<'m, 'a> {
    pub fn new(
        view: &'m View<'m, 'a>,
        program: &'m Program,
        setting: &'m Setting,
        knowledge: &'m mut Knowledge,
        steps_left: &'m mut u64,
        worst: Badness,
    ) -> Self {
        Self {
            view,
            program,
            setting,
            knowledge,
            steps_left,
            steps_made_up: 0,
            worst,
            math: Arithmetic { lanes: setting.shape.lanes() as usize, detail: program.detail },
            local_ids: Default::default(),
            mode: Mode::Judging,
            group: Group::default(),
            shared: shadow::Memory::default(),
            arguments: Vec::new(),
            depth: 0,
            calls: Vec::new(),
            rounds: loops::Rounds::default(),
            hint: None,
            long_calls: FxHashSet::default(),
            assumptions_passed: 0,
            is_data_constrained: false,
            outcome: Outcome::default(),
        }
    }

    /// A run that is out of steps still has its outcome so far.
    pub fn run(mut self, entry: FunctionId) -> (Outcome, Result<(), Stop>) {
        let result = self.run_groups(entry);
        self.drop_explained_sightings();
        (self.outcome, result)
    }

    fn run_groups(&mut self, entry: FunctionId) -> Result<(), Stop> {
        if self.setting.shape.lanes() > MOST_LANES {
            return Err(Stop::Exhausted);
        }
        let groups = self.setting.shape.sampled_groups();
        for (index, &id) in (0..).zip(&groups) {
            self.spend(8)?;
            let is_neighbour = groups.len() > 3 && index > 0 && Some(&id) != groups.last();
            if is_neighbour && self.knowledge.written.is_empty() {
                continue;
            }
            self.group = Group { index, id, is_neighbour, ..Group::default() };
            self.shared.start_group(self.program);
            self.run_function(
                self.program.function(entry),
                &mut Path::start(Mask::full(self.math.lanes)),
            )?;
            self.finish_copies()?;
        }
        Ok(())
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        let is_enough = *self.steps_left >= steps as u64;
        *self.steps_left = self.steps_left.saturating_sub(steps as u64);
        if is_enough { Ok(()) } else { Err(Stop::Exhausted) }
    }

    /// Falls by what the running code costs. A loop or a call isn't long for work that was put off.
    fn countdown(&self) -> u64 {
        *self.steps_left + self.steps_made_up
    }

    #[inline]
    fn cost_of(&self, value: &Value) -> usize {
        match &value.numbers {
            Numbers::Same(_) => 1,
            Numbers::Each(numbers) => 2 + numbers.len() / LANES_PER_STEP,
            Numbers::Components(components) => self.cost_of_each(components),
        }
    }

    #[inline(never)]
    fn cost_of_each(&self, values: &[Value]) -> usize {
        values.iter().map(|it| self.cost_of(it)).sum()
    }

    /// Runs an instruction that doesn't jump. It may take lanes out of `path`.
    fn execute(
        &mut self,
        instruction: &Instruction,
        frame: &mut Frame<'m>,
        path: &mut Path,
    ) -> Result<(), Stop> {
        let (mut first, mut second) = (None, None);
        let a = frame.read(instruction.operands[0], path, &mut first);
        let b = frame.read(instruction.operands[1], path, &mut second);
        let (math, mask) = (self.math, &path.mask);
        let value = match instruction.operation {
            Operation::Copy => a.clone(),
            Operation::Unset => Value::UNSET,
            Operation::Unknown => Value::opaque(Origins::TIED),
            // An input from which each work-item takes other bits is a table, and no guess fits one.
            Operation::Binary(Operator::ShiftRight, _)
                if !b.is_uniform()
                    && self
                        .input_behind(a)
                        .is_some_and(|it| self.knowledge.is_guessed(Origins::input(it))) =>
            {
                Value::opaque(Origins::TIED)
            }
            Operation::Binary(operator, ty) => {
                if self.knowledge.is_guessed(a.origins | b.origins) {
                    self.study(instruction, operator, ty, [a, b])?;
                }
                tied(math.binary(operator, ty, a, b, mask), instruction, [a, b])
            }
            Operation::Convert(ty) => math.convert(ty, a),
            Operation::Mix(tag) => tied(math.mix(tag.into(), a, b), instruction, [a, b]),
            Operation::Offset(size) if b.kind > Kind::Shared => {
                self.choose_element(a, b, size, mask)
            }
            Operation::Offset(size) => shifted(math.offset(a, b, size.into(), mask), [a, b]),
            Operation::Extract(component) => math.extract(a, component),
            Operation::Insert { component, count } => math.insert(a, component, count, b),
            Operation::Query(query) => self.query(query, a, mask),
            Operation::Access(site) => {
                self.access(site, a, b, instruction.result.is_some(), path)?
            }
            Operation::Content(size) => self.content(a, size, path)?,
            Operation::StartCopy(site) => self.start_copy(site, path)?,
            Operation::Call(callee, site) => self.call(callee, site, path)?,
            Operation::Assume { operator, ty, names_value } => {
                let (a, b) = (a.clone(), b.clone());
                return self.assume(operator, ty, [&a, &b], names_value, path);
            }
            operation => return self.perform(operation, a, b, path),
        };
        self.spend(self.cost_of(&value))?;
        if let Some(result) = instruction.result {
            match result.index().checked_sub(path.registers.len()) {
                Some(index) => frame.scratch[index] = value,
                None => path.registers[result.index()] = value,
            }
        }
        Ok(())
    }

    /// Runs an operation that has no result.
    fn perform(
        &mut self,
        operation: Operation,
        a: &Value,
        b: &Value,
        path: &Path,
    ) -> Result<(), Stop> {
        match operation {
            Operation::Argument(position) => self.arguments.push((position, a.clone())),
            Operation::Declare { object, is_zeroed } => {
                let steps = self.group.private.declare(
                    object,
                    self.program.object(object),
                    is_zeroed,
                    path,
                );
                self.spend(steps)?;
            }
            Operation::Transfer(size) => self.transfer(a, b, size, path)?,
            Operation::Bound(site) => self.check_index(site, a, b.at(0), path)?,
            Operation::Retype(site) => {
                if let Some((object, _)) = self.program.locate(a.at(path.mask.first())) {
                    self.group.casts.insert(object, site);
                }
            }
            Operation::Clobber => self.clobber(a, &path.mask)?,
            Operation::Barrier(site) => {
                self.group.order.pass_barrier(site, a.known(&path.mask));
                self.group.waiting_reads.clear();
            }
            Operation::Wait => self.group.copies.wait(a.known(&path.mask)),
            _ => unreachable!("the other operations jump or have a result"),
        }
        self.spend(1)
    }

    fn query(&mut self, query: Query, dimension: &Value, mask: &Mask) -> Value {
        let (shape, math) = (self.setting.shape, self.math);
        let dimension = match dimension.known(mask) {
            Some(dimension @ 0..3) => dimension as usize,
            Some(_) => {
                let is_size =
                    matches!(query, Query::GlobalSize | Query::LocalSize | Query::GroupCount);
                return Value::number(is_size.into());
            }
            None => return Value::opaque(Origins::TIED),
        };
        let (size, count) =
            (i64::from(shape.local_size[dimension]), shape.group_count[dimension] as i64);
        let ids_from = |start: i64| match size {
            1 => Value::number(start),
            _ => {
                let stride = shape.local_size[..dimension].iter().product::<u32>();
                let id =
                    |lane: usize| start.wrapping_add((lane as u32 / stride % size as u32).into());
                Value::exact(math.each(id), Origins::NONE)
            }
        };
        let group = self.group.id[dimension] as i64;
        match query {
            Query::LocalId => self.local_ids[dimension].get_or_insert_with(|| ids_from(0)).clone(),
            Query::GlobalId => self.group.global_ids[dimension]
                .get_or_insert_with(|| ids_from(group.wrapping_mul(size)))
                .clone(),
            Query::GroupId => Value::number(group),
            Query::LocalSize => Value::number(size),
            Query::GroupCount => Value::number(count).with(Origins::GROUP_COUNT),
            Query::GlobalSize => Value::number(count.wrapping_mul(size)).with(Origins::GROUP_COUNT),
        }
    }
}

/// Marks an unknown result that an id or a counter went into.
#[inline(always)]
fn tied(result: Value, instruction: &Instruction, operands: [&Value; 2]) -> Value {
    if result.is_exact() { result } else { tied_unknown(result, instruction, operands) }
}

fn tied_unknown(result: Value, instruction: &Instruction, operands: [&Value; 2]) -> Value {
    use Operator::{Add, And, Maximum, Minimum, Multiply, Or, Subtract};
    let ties = |(operand, value): (&Operand, &Value)| {
        matches!(operand, Operand::Register(_))
            && value.is_exact()
            && !(value.is_uniform() && value.origins.only_input().is_some())
    };
    let is_tied = instruction.operands.iter().zip(operands).any(ties);
    match instruction.operation {
        // As in `flag & (id < 16)`, the id may leave the data no say.
        Operation::Binary(And | Or | Multiply | Minimum | Maximum, _) if is_tied => {
            Value { origins: result.origins.without(Origins::OWN_DATA) | Origins::TIED, ..result }
        }
        _ if is_tied => result.with(Origins::TIED),
        Operation::Binary(Add | Subtract | Or, _) => shifted(result, operands),
        _ => result,
    }
}

/// Marks an unknown sum with a known part.
fn shifted(sum: Value, parts: [&Value; 2]) -> Value {
    let moves = |part: &Value| part.is_exact() && (!part.is_uniform() || part.at(0) != 0);
    if sum.kind > Kind::Shared && parts.into_iter().any(moves) {
        sum.with(Origins::SHIFTED)
    } else {
        sum
    }
}

impl Frame<'_> {
    /// `constant` gives a constant's value a place.
    #[inline(always)]
    fn read<'v>(
        &'v self,
        operand: Operand,
        path: &'v Path,
        constant: &'v mut Option<Value>,
    ) -> &'v Value {
        match operand {
            Operand::Register(register) => match register.index().checked_sub(path.registers.len())
            {
                Some(index) => &self.scratch[index],
                None => &path.registers[register.index()],
            },
            Operand::Number(number) => constant.insert(Value::number(number)),
            Operand::Token(print) => constant.insert(Value::shared(print, Origins::NONE)),
            Operand::Omitted => constant.insert(Value::opaque(Origins::DATA | Origins::OWN_DATA)),
        }
    }
}
