//! Which registers a loop changes, and which of them grow by the same amount in every round.

use rcfe_ast::AddressSpace;
use rustc_hash::FxHashMap;

use super::program::{Function, Loop, Operand, Operation, Operator, Program, Register};

#[derive(Debug, Default)]
pub(super) struct Changes {
    /// The carried registers that change in some other way.
    pub others: Vec<Register>,
    pub counters: Vec<Register>,
    /// Only the test leaves the loop, and trying it changes nothing. So the test alone tells how
    /// many rounds there are.
    pub is_counted: bool,
    pub synchronizes: bool,
    pub uses_local_memory: bool,
}

/// A register's value in terms of those at the start of the round.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// The same in every round.
    Steady,
    /// That register's, plus something steady.
    Beyond(Register),
    Other,
}

impl Changes {
    pub fn of(it: &Loop, function: &Function, program: &Program) -> Self {
        let code = || (it.head + 1..it.end).map(|at| (at, &function.code[at as usize]));
        let results = code().filter_map(|(_, instruction)| instruction.result);
        let mut forms: FxHashMap<_, _> = results.map(|it| (it, Form::Beyond(it))).collect();
        let mut changes = Self { is_counted: it.body > it.head + 1, ..Self::default() };
        // What stands before this position is skipped or repeated in some rounds.
        let mut always_from = 0;
        for (at, instruction) in code() {
            let [first, second] = instruction.operands.map(|operand| match operand {
                Operand::Register(register) => *forms.get(&register).unwrap_or(&Form::Steady),
                Operand::Omitted => Form::Other,
                _ => Form::Steady,
            });
            if let Some(result) = instruction.result {
                let form = form_of(instruction.operation, first, second);
                forms.insert(result, if at < always_from { Form::Other } else { form });
            }
            changes.uses_local_memory |= match instruction.operation {
                Operation::Access(site) => program.site(site).space == AddressSpace::Local,
                Operation::Call(callee, _) => program.function(callee).summary.uses_local_memory,
                _ => false,
            };
            let (has_effect, synchronizes, target) = match instruction.operation {
                Operation::Jump(target) | Operation::Branch { target, .. } => {
                    (false, false, target)
                }
                Operation::Switch(switch) => {
                    let switch = &function.switches[switch as usize];
                    let targets = switch.cases.iter().map(|case| case.2);
                    (false, false, targets.fold(switch.otherwise, u32::max))
                }
                Operation::Loop(inner) => (true, false, function.loops[inner as usize].end),
                Operation::Access(site) => (program.site(site).usage != super::Use::Read, false, 0),
                Operation::Call(callee, _) => {
                    let summary = program.function(callee).summary;
                    (summary.has_effects, summary.synchronizes, 0)
                }
                Operation::Barrier(_) | Operation::StartCopy(_) | Operation::Wait => {
                    (true, true, 0)
                }
                Operation::Clobber | Operation::Transfer(_) => (true, false, 0),
                _ => continue,
            };
            changes.synchronizes |= synchronizes;
            changes.is_counted &= if at < it.body { !has_effect } else { target <= it.end };
            if target <= it.end {
                always_from = always_from.max(target);
            }
        }
        for (register, form) in forms.into_iter().filter(|it| it.0.0 < function.carried_count) {
            match form == Form::Beyond(register) {
                true => changes.counters.push(register),
                false => changes.others.push(register),
            }
        }
        changes
    }
}

fn form_of(operation: Operation, first: Form, second: Form) -> Form {
    use Operation::*;
    match (operation, first, second) {
        (Copy, _, _) => first,
        (Convert(ty), Form::Beyond(_), _) if ty.bits >= 32 => first,
        (Binary(Operator::Add | Operator::Subtract, ty), Form::Beyond(_), Form::Steady)
            if ty.bits >= 32 =>
        {
            first
        }
        (Binary(Operator::Add, ty), Form::Steady, Form::Beyond(_)) if ty.bits >= 32 => second,
        (Offset(_), Form::Beyond(_), Form::Steady) => first,
        (
            Convert(_) | Binary(..) | Offset(_) | Query(_) | Extract(_),
            Form::Steady,
            Form::Steady,
        ) => Form::Steady,
        _ => Form::Other,
    }
}
