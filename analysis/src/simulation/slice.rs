//! Cuts a function down to what decides its addresses, its paths to them, and its result.
//!
//! An instruction stays if it has an effect, if one that stays reads its result, or if it jumps
//! over one that stays. Passes from the last instruction to the first find these, with an
//! [`Enclosed`] object counting as a register. Then the registers are numbered again, those that
//! live across a jump first.

use rcfe_ast::AddressSpace;

use super::enclosed::Enclosed;
use super::program::{Detail, Function, Operand, Operation, Program, Query, Register};

/// Each pass follows one more dependency around a loop. Past this many, everything stays.
const MOST_PASSES: usize = 12;

pub(super) fn slice(function: &mut Function, program: &Program) {
    let enclosed = Enclosed::new(function, program);
    // By register, and then by enclosed object.
    let mut is_needed = vec![false; function.register_count as usize + enclosed.count()];
    let mut stays = vec![false; function.code.len()];
    function.result.iter().for_each(|result| is_needed[result.index()] = true);
    let is_settled = (0..MOST_PASSES).any(|_| {
        !mark(function, program, &enclosed, &mut is_needed, &mut stays) || function.loops.is_empty()
    });
    if !is_settled {
        stays.fill(true);
        is_needed.fill(true);
    }
    summarize(function, program, &stays);
    remove(function, &stays, &is_needed);
    renumber(function);
}

/// One pass. Returns whether it found more that must stay.
fn mark(
    function: &Function,
    program: &Program,
    enclosed: &Enclosed,
    is_needed: &mut [bool],
    stays: &mut [bool],
) -> bool {
    let (mut has_grown, mut next_staying) = (false, u32::MAX);
    // The function that the arguments just ahead are passed to; `None` for anything else.
    let mut callee = None;
    let first_object = function.register_count as usize;
    for (index, instruction) in function.code.iter().enumerate().rev() {
        let is_read = instruction.result.is_some_and(|it| is_needed[it.index()]);
        let must_stay = match instruction.operation {
            Operation::Jump(target) | Operation::Branch { target, .. } => next_staying < target,
            Operation::Switch(switch) => {
                let switch = &function.switches[switch as usize];
                switch.cases.iter().any(|it| next_staying < it.2) || next_staying < switch.otherwise
            }
            Operation::Loop(id) => {
                let end = function.loops[id as usize].end;
                has_grown |=
                    next_staying < end && !std::mem::replace(&mut stays[end as usize], true);
                next_staying <= end
            }
            Operation::Repeat(_) => false,
            Operation::Call(id, _) => {
                callee = Some(program.function(id));
                is_read || program.function(id).summary.has_effects
            }
            Operation::StartCopy(_) | Operation::Bound(_) => {
                callee = None;
                true
            }
            Operation::Argument(position) => {
                let mut after = function.code[index..].iter();
                let distance = after.position(|it| !matches!(it.operation, Operation::Argument(_)));
                let is_used = |it: &Function| {
                    it.parameters.get(position as usize).is_some_and(|it| it.register.is_some())
                };
                distance.is_some_and(|it| stays[index + it]) && callee.is_none_or(is_used)
            }
            Operation::Declare { object, .. } if let Some(index) = enclosed.index(object) => {
                is_needed[first_object + index]
            }
            Operation::Access(site)
                if let Some(index) = enclosed.accessed(instruction, program) =>
            {
                let is_object_needed = &mut is_needed[first_object + index];
                *is_object_needed |= is_read;
                is_read || *is_object_needed && program.site(site).stores()
            }
            operation => is_read || has_effect(operation),
        };
        if must_stay && !stays[index] {
            (stays[index], has_grown) = (true, true);
            instruction.registers_read().for_each(|it| is_needed[it.index()] = true);
        }
        if stays[index] {
            next_staying = index as u32;
        }
    }
    has_grown
}

fn has_effect(operation: Operation) -> bool {
    use Operation::*;
    matches!(
        operation,
        Declare { .. }
            | Access(_)
            | Transfer(_)
            | Bound(_)
            | Retype(_)
            | Clobber
            | Barrier(_)
            | StartCopy(_)
            | Wait
            | Assume { .. }
    )
}

fn summarize(function: &mut Function, program: &Program, stays: &[bool]) {
    let summary = &mut function.summary;
    for (instruction, &stays) in function.code.iter().zip(stays) {
        // An id that decides only what is stored still shows that its dimension is in use.
        let counts = stays || program.detail == Detail::Addresses;
        summary.has_effects |= stays && has_effect(instruction.operation);
        match instruction.operation {
            Operation::Query(query) if counts => {
                let dimensions = match instruction.operands[0] {
                    Operand::Number(dimension @ 0..3) => 1 << dimension,
                    Operand::Number(_) => 0,
                    _ => 0b111,
                };
                match query {
                    Query::GlobalId => summary.asked.global |= dimensions,
                    Query::LocalId => summary.asked.local |= dimensions,
                    Query::GroupId => summary.asked.group |= dimensions,
                    _ => {}
                }
            }
            Operation::Access(site) => {
                let site = program.site(site);
                summary.uses_local_memory |= site.space == AddressSpace::Local;
                summary.stores_shared |= site.stores()
                    && matches!(site.space, AddressSpace::Local | AddressSpace::Global);
            }
            Operation::Barrier(_) | Operation::StartCopy(_) | Operation::Wait => {
                summary.synchronizes = true;
            }
            Operation::Call(callee, _) if counts => {
                let called = program.function(callee).summary;
                summary.has_effects |= called.has_effects;
                summary.synchronizes |= called.synchronizes;
                summary.uses_local_memory |= called.uses_local_memory;
                summary.stores_shared |= called.stores_shared;
                summary.asked.global |= called.asked.global;
                summary.asked.local |= called.asked.local;
                summary.asked.group |= called.asked.group;
                summary.gap = summary.gap.or(called.gap);
            }
            _ => {}
        }
    }
    summary.uses_local_memory |= !function.local_objects.is_empty();
}

fn remove(function: &mut Function, stays: &[bool], is_needed: &[bool]) {
    let mut positions = Vec::with_capacity(stays.len() + 1);
    positions.push(0);
    positions.extend(stays.iter().scan(0, |count, &stays| {
        *count += u32::from(stays);
        Some(*count)
    }));
    let moved = |target: &mut u32| *target = positions[*target as usize];
    let (mut code, mut each) = (std::mem::take(&mut function.code), stays.iter());
    code.retain(|_| each.next() == Some(&true));
    for instruction in &mut code {
        instruction.result = instruction.result.filter(|it| is_needed[it.index()]);
        match &mut instruction.operation {
            Operation::Jump(target) | Operation::Branch { target, .. } => moved(target),
            Operation::Switch(switch) => {
                let switch = &mut function.switches[*switch as usize];
                switch.cases.iter_mut().for_each(|case| moved(&mut case.2));
                moved(&mut switch.otherwise);
            }
            Operation::Loop(id) => {
                let it = &mut function.loops[*id as usize];
                [&mut it.head, &mut it.body, &mut it.end].into_iter().for_each(moved);
            }
            _ => {}
        }
    }
    for parameter in &mut function.parameters {
        parameter.register = parameter.register.filter(|it| is_needed[it.index()]);
    }
    function.code = code;
}

fn renumber(function: &mut Function) {
    const UNSEEN: u32 = u32::MAX;
    const CARRIED: u32 = u32::MAX - 1;
    let mut starts_block = vec![false; function.code.len() + 1];
    for (index, instruction) in function.code.iter().enumerate() {
        match instruction.operation {
            Operation::Jump(target) | Operation::Branch { target, .. } => {
                starts_block[target as usize] = true;
            }
            Operation::Switch(switch) => {
                let switch = &function.switches[switch as usize];
                let targets = switch.cases.iter().map(|it| it.2).chain([switch.otherwise]);
                targets.for_each(|target| starts_block[target as usize] = true);
            }
            Operation::Loop(_) | Operation::Repeat(_) => {}
            _ => continue,
        }
        starts_block[index + 1] = true;
    }
    // For each register, the one block that sets it and then reads it.
    let mut homes = vec![UNSEEN; function.register_count as usize];
    let passed = function.parameters.iter().filter_map(|it| it.register).chain(function.result);
    passed.for_each(|register| homes[register.index()] = CARRIED);
    let mut block = 0;
    for (instruction, starts_block) in function.code.iter().zip(starts_block) {
        block += u32::from(starts_block);
        for register in instruction.registers_read() {
            let home = &mut homes[register.index()];
            *home = if *home == block { block } else { CARRIED };
        }
        if let Some(register) = instruction.result {
            let home = &mut homes[register.index()];
            *home = if *home == block || *home == UNSEEN { block } else { CARRIED };
        }
    }
    function.carried_count = homes.iter().filter(|&&home| home == CARRIED).count() as u32;
    let mut next = [function.carried_count, 0];
    for home in homes.iter_mut().filter(|home| **home != UNSEEN) {
        let next = &mut next[usize::from(*home == CARRIED)];
        (*home, *next) = (*next, *next + 1);
    }
    function.register_count = next[0];
    let rename = |register: &mut Register| register.0 = homes[register.index()];
    for instruction in &mut function.code {
        instruction.result.iter_mut().for_each(rename);
        for operand in &mut instruction.operands {
            if let Operand::Register(register) = operand {
                rename(register);
            }
        }
    }
    let parameters = function.parameters.iter_mut().filter_map(|it| it.register.as_mut());
    parameters.chain(&mut function.result).for_each(rename);
}
