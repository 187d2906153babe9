//! Branches and calls.

use rcfe_ast::AddressSpace;
use smallvec::SmallVec;

use super::loops::Watch;
use super::path::{Path, Trust};
use super::{Frame, Machine, Mode, Stop};
use crate::simulation::finding::Gap;
use crate::simulation::program::{
    Function, FunctionId, Operand, Operation, Operator, SiteId, Switch,
};
use crate::simulation::value::{Kind, Origins, Value, combine};

/// Calls and loops inside more than this many others are not followed.
pub(super) const DEEPEST: u32 = 48;
/// A call that takes more steps, and touches only private memory, is run once for its arguments.
const LONG_CALL: u64 = 400;

impl<'m> Machine<'m, '_> {
    /// Runs a function with the arguments that have been passed. Work-items that never return leave
    /// `caller`.
    pub(super) fn run_function(
        &mut self,
        function: &'m Function,
        caller: &mut Path,
    ) -> Result<Value, Stop> {
        self.spend(4 + function.register_count as usize / 8)?;
        let unset = |count: u32| vec![Value::UNSET; count as usize];
        let (mask, doubts) = (caller.mask.clone(), caller.doubts.clone());
        let mut path = Path { mask, doubts, registers: unset(function.carried_count) };
        for (position, value) in self.arguments.drain(..) {
            if let Some(register) =
                function.parameters.get(position as usize).and_then(|it| it.register)
            {
                path.registers[register.index()] = value;
            }
        }
        let mut frame = Frame {
            function,
            scratch: unset(function.register_count - function.carried_count),
            waiting: Vec::new(),
            inherited_doubts: caller.doubts.len(),
            innermost_loop: Watch::NONE,
        };
        let Some(mut path) = self.run_span(&mut frame, path, 0, function.code.len() as u32)? else {
            caller.mask.take(|_| true);
            return Ok(Value::UNSET);
        };
        caller.mask = path.mask;
        Ok(function.result.map_or(Value::UNSET, |it| path.registers.swap_remove(it.index())))
    }

    /// Runs from `start` until every path has reached `end`, where they are one, or jumped past it.
    pub(super) fn run_span(
        &mut self,
        frame: &mut Frame<'m>,
        path: Path,
        start: u32,
        end: u32,
    ) -> Result<Option<Path>, Stop> {
        let (function, mut next) = (frame.function, Some((start, path)));
        'paths: while let Some((mut position, mut path)) =
            next.take().or_else(|| frame.waiting.pop_if(|it| it.0 <= end))
        {
            self.close_forks(frame, &mut path)?;
            loop {
                if let Some((_, mut other)) = frame.waiting.pop_if(|it| it.0 == position) {
                    self.merge(&mut path, &mut other)?;
                    self.close_forks(frame, &mut path)?;
                }
                if position == end {
                    return Ok(Some(path));
                }
                let instruction = &function.code[position as usize];
                let mut constant = None;
                match instruction.operation {
                    Operation::Jump(target) => self.park(frame, target, path)?,
                    Operation::Branch { target, when } => {
                        let condition =
                            frame.read(instruction.operands[0], &path, &mut constant).clone();
                        if self.branch(frame, &mut path, &condition, (position, target), when)? {
                            position += 1;
                            continue;
                        }
                        self.park(frame, target, path)?;
                    }
                    Operation::Switch(id) => {
                        let value =
                            frame.read(instruction.operands[0], &path, &mut constant).clone();
                        self.switch(
                            frame,
                            path,
                            &value,
                            &function.switches[id as usize],
                            position,
                        )?;
                    }
                    // Only a jump into a loop's body meets its `Repeat` here.
                    Operation::Loop(id) | Operation::Repeat(id) => {
                        self.run_loop(frame, path, &function.loops[id as usize])?;
                    }
                    operation => {
                        self.execute(instruction, frame, &mut path)?;
                        let may_lose_lanes =
                            matches!(operation, Operation::Call(..) | Operation::Assume { .. });
                        if !(may_lose_lanes && path.mask.is_empty()) {
                            position += 1;
                            continue;
                        }
                    }
                }
                continue 'paths;
            }
        }
        Ok(None)
    }

    /// Sends off the part of `path` that jumps. Returns false if that is all of it, and then leaves
    /// it to the caller.
    fn branch(
        &mut self,
        frame: &mut Frame<'m>,
        path: &mut Path,
        condition: &Value,
        (position, target): (u32, u32),
        when: bool,
    ) -> Result<bool, Stop> {
        self.spend(self.cost_of(condition))?;
        self.knowledge.decisive |= condition.origins;
        let leaves_loop = frame.innermost_loop.note_branch(condition, target);
        let hint =
            self.hint.take().or_else(|| self.input_behind(condition).map(|input| (input, 0)));
        // Passing a test that has no `else` leaves no code out.
        if let Some((input, hint)) = hint
            && (!condition.is_exact()
                || (condition.at(path.mask.first()) != 0) == when
                || matches!(
                    frame.function.code[target as usize - 1].operation,
                    Operation::Jump(_) | Operation::Branch { .. }
                ))
        {
            self.knowledge.add_hint(input, hint);
        }
        if !condition.is_exact() {
            let is_open = frame.open_outcomes(position, path);
            let (doubt, mut jumping) =
                (self.fork(condition, position, leaves_loop), self.copy_path(path)?);
            jumping.doubts.push(doubt(0, is_open[usize::from(when)]));
            path.doubts.push(doubt(1, is_open[usize::from(!when)]));
            return self.park(frame, target, jumping).map(|()| true);
        }
        let jumps = |lane| (condition.at(lane) != 0) == when;
        if condition.is_uniform() {
            return Ok(!jumps(0));
        }
        let mask = path.mask.take(jumps);
        if path.mask.is_empty() {
            path.mask = mask;
            return Ok(false);
        }
        if !mask.is_empty() {
            let jumping = Path { mask, ..self.copy_path(path)? };
            self.park(frame, target, jumping)?;
        }
        Ok(true)
    }

    fn switch(
        &mut self,
        frame: &mut Frame<'m>,
        mut path: Path,
        value: &Value,
        switch: &Switch,
        position: u32,
    ) -> Result<(), Stop> {
        self.knowledge.decisive |= value.origins;
        if !value.is_exact() {
            let doubt = self.fork(value, position, false);
            let mut targets: SmallVec<[u32; 16]> = switch.cases.iter().map(|it| it.2).collect();
            targets.push(switch.otherwise);
            targets.dedup();
            // From the last, so that each takes its place at the end of the waiting paths.
            for target in targets.into_iter().rev() {
                let mut way = self.copy_path(&path)?;
                way.doubts.push(doubt(target, false));
                self.park(frame, target, way)?;
            }
            return Ok(());
        }
        if let Some(input) = self.input_behind(value) {
            switch.cases.iter().for_each(|case| self.knowledge.add_hint(input, case.0));
        }
        loop {
            self.spend(self.cost_of(value) + switch.cases.len() / 8)?;
            let number = value.at(path.mask.first());
            let case = switch.cases.iter().find(|case| (case.0..=case.1).contains(&number));
            let target = case.map_or(switch.otherwise, |case| case.2);
            if value.common_number(&path.mask).is_some() {
                return self.park(frame, target, path);
            }
            let way = Path {
                mask: path.mask.take(|lane| value.at(lane) == number),
                ..self.copy_path(&path)?
            };
            self.park(frame, target, way)?;
        }
    }

    pub(super) fn call(
        &mut self,
        callee: FunctionId,
        site: SiteId,
        path: &mut Path,
    ) -> Result<Value, Stop> {
        let function = self.program.function(callee);
        let print = self.private_call(callee, path);
        if self.depth >= DEEPEST {
            self.outcome.gap.get_or_insert((Gap::Construct, self.program.site(site).span));
            self.group.order.pass_barrier(site, None);
            self.group.copies.wait(None);
        } else if self.can_matter(function, path)
            && !print.is_some_and(|it| self.long_calls.contains(&it))
        {
            let steps_before = self.countdown();
            self.calls.push(site);
            self.depth += 1;
            let result = self.run_function(function, path);
            self.depth -= 1;
            self.calls.pop();
            if steps_before - self.countdown() > LONG_CALL && path.is_certain() {
                self.long_calls.extend(print);
            }
            return result;
        }
        let mut result = Value::shared(callee.0.into(), Origins::TIED);
        let summary = function.summary;
        if summary.has_effects || summary.asked.any() {
            result = Value::opaque(Origins::TIED);
        }
        let mut arguments = std::mem::take(&mut self.arguments);
        for (position, value) in arguments.drain(..) {
            result = self.math.mix(0, &result, &value);
            if summary.has_effects && function.parameters[position as usize].is_written {
                self.clobber(&value, &path.mask)?;
            }
        }
        self.arguments = arguments;
        if summary.has_effects {
            self.clobber_escaped()?;
        }
        Ok(result)
    }

    /// Whether a call can give a witness, or order other accesses. One that can't isn't run: it only
    /// makes its result and what it may store unknown.
    fn can_matter(&self, function: &Function, path: &Path) -> bool {
        function.summary.synchronizes
            || match (self.mode, path.trust()) {
                (Mode::Blurring, _) | (_, Trust::Doubtful) => false,
                (_, Trust::Certain) => true,
                _ => !function.summary.has_effects || self.may_share(function, path),
            }
    }

    /// Whether a call may use memory that some work-item stores in for others.
    fn may_share(&self, function: &Function, path: &Path) -> bool {
        let is_shared_memory = |(_, value): &(u32, Value)| {
            self.program.locate(value.at(path.mask.first())).is_some_and(|(object, _)| {
                match self.program.object(object).space {
                    AddressSpace::Global => self.knowledge.written.contains(&object),
                    space => space == AddressSpace::Local,
                }
            })
        };
        function.summary.stores_shared || self.arguments.iter().any(is_shared_memory)
    }

    /// For a call that concerns no other work-item, the print of its callee and its known arguments.
    fn private_call(&self, callee: FunctionId, path: &Path) -> Option<u64> {
        let function = self.program.function(callee);
        let summary = &function.summary;
        let is_private = summary.has_effects
            && !(summary.synchronizes || summary.uses_local_memory || summary.asked.any())
            && !self.may_share(function, path);
        is_private.then(|| {
            let known = self.arguments.iter().filter(|it| it.1.is_exact());
            known.fold(callee.0.into(), |all, (position, value)| {
                let lanes = path.mask.lanes().take(if value.is_uniform() { 1 } else { usize::MAX });
                lanes.fold(combine(all, (*position).into()), |all, lane| {
                    combine(all, value.print(lane))
                })
            })
        })
    }
}

impl Frame<'_> {
    /// For false and for true, whether data can give all work-items that outcome of the condition that
    /// is tested at `position`. `id < count` holds for all once `count` is large.
    fn open_outcomes(&self, position: u32, path: &Path) -> [bool; 2] {
        let [.., test, branch] = &self.function.code[..=position as usize] else {
            return [false; 2];
        };
        if test.result.map(Operand::Register) != Some(branch.operands[0])
            || !matches!(test.operation, Operation::Binary(Operator::Less | Operator::LessEqual, _))
        {
            return [false; 2];
        }
        let is_uniform = test.operands.map(|operand| {
            let mut constant = None;
            let value = self.read(operand, path, &mut constant);
            (value.kind <= Kind::Shared).then(|| value.is_uniform())
        });
        [is_uniform == [Some(true), Some(false)], is_uniform == [Some(false), Some(true)]]
    }
}
