//! What a run learns about the kernel's inputs, from its tests and its assumptions.

use super::path::Path;
use super::{Machine, Mode, Stop};
use crate::simulation::arithmetic::apply;
use crate::simulation::program::{Instruction, Integer, Operator};
use crate::simulation::setting::SMALL;
use crate::simulation::value::{Origins, Value};

impl Machine<'_, '_> {
    /// The input that `value` is, unchanged.
    pub(super) fn input_behind(&self, value: &Value) -> Option<usize> {
        let input =
            value.origins.only_input().filter(|_| value.is_exact() && value.is_uniform())?;
        (self.knowledge.value(input, self.setting) == value.at(0)).then_some(input)
    }

    /// Learns from an operation on guesses what its inputs might be.
    pub(super) fn study(
        &mut self,
        instruction: &Instruction,
        operator: Operator,
        ty: Integer,
        [a, b]: [&Value; 2],
    ) -> Result<(), Stop> {
        if matches!(operator, Operator::ShiftLeft | Operator::ShiftRight)
            && b.is_exact()
            && !(0..ty.bits.into()).contains(&b.at(0))
        {
            let mut has_changed = false;
            for input in b.origins.guesses(self.knowledge.stated).inputs() {
                has_changed |=
                    std::mem::replace(&mut self.knowledge.inputs[input].guess, SMALL) != SMALL;
            }
            return if has_changed { Err(Stop::Restart) } else { Ok(()) };
        }
        // What an input is ordered against is mostly an id or a counter, and names no mode.
        let names_mode = matches!(operator, Operator::Equal | Operator::NotEqual)
            || operator.is_comparison() && instruction.registers_read().count() == 1;
        for (own, other, is_first) in [(a, b, true), (b, a, false)] {
            if names_mode
                && (other.is_exact() && other.is_uniform() && other.origins == Origins::NONE)
                && self.mode == Mode::Judging
                && self.rounds.origins == Origins::NONE
                && let Some(input) = self.input_behind(own)
            {
                let holds = |value| match is_first {
                    true => apply(operator, ty, value, other.at(0)),
                    false => apply(operator, ty, other.at(0), value),
                };
                let near = [0, -1, 1].map(|distance| other.at(0).wrapping_add(distance));
                // A comparison that no branch has followed is kept in a variable, for any use.
                if let Some(&hint) = near.iter().find(|&&it| holds(it) != holds(own.at(0)))
                    && let Some((input, hint)) = self.hint.replace((input, hint))
                {
                    self.knowledge.add_hint(input, hint);
                }
            }
        }
        Ok(())
    }

    pub(super) fn assume(
        &mut self,
        operator: Operator,
        ty: Integer,
        sides: [&Value; 2],
        names_value: bool,
        path: &mut Path,
    ) -> Result<(), Stop> {
        let truth = self.math.binary(operator, ty, sides[0], sides[1], &path.mask);
        self.spend(self.cost_of(&truth))?;
        self.is_data_constrained |= !truth.is_exact();
        if !truth.is_exact() || self.mode != Mode::Judging {
            return Ok(());
        }
        let failing = path.mask.take(|lane| truth.at(lane) == 0);
        let origins = truth.origins.guesses(self.knowledge.stated);
        if failing.is_empty() {
            self.assumptions_passed += 1;
            for (own, other) in [(sides[0], sides[1]), (sides[1], sides[0])] {
                if let Some(input) = self.input_behind(own)
                    && operator == Operator::Equal
                    && names_value
                    && !self.knowledge.is_guessed(other.origins)
                {
                    self.knowledge.stated |= Origins::input(input);
                }
            }
        } else if path.is_certain() && (truth.is_uniform() || origins != Origins::NONE) {
            let sides = sides.map(|side| side.at(failing.first()));
            return Err(Stop::Unmet {
                passed: self.assumptions_passed,
                origins: truth.origins,
                sides,
            });
        } else {
            self.group.has_lost_lanes = true;
        }
        Ok(())
    }
}
