//! Further runs, for the code and the rounds that the cleanest launch doesn't come to.

use rcfe_ast::AddressSpace;

use super::{NeedsValues, Search, Trial};
use crate::simulation::finding::Finding;
use crate::simulation::machine::{Badness, Sighting};
use crate::simulation::program::{FunctionId, Instruction, Operation};
use crate::simulation::setting::SMALL;

const MOST_VARIANTS: usize = 8;

impl Search<'_, '_> {
    pub(super) fn explore(
        &mut self,
        mut best: Trial,
        findings: &mut Vec<Finding>,
    ) -> Result<(), NeedsValues> {
        if !best.is_complete {
            return Ok(());
        }
        self.shorten_loops(&best, findings)?;
        self.confirm_underrun(&mut best, findings)?;
        for (input, value) in self.tested_values(&best) {
            if let Some(variant) =
                self.try_setting(best.setting.with(input, value), Badness::ANY)?
            {
                self.examine_variant(&mut best, variant, Some(input), findings)?;
            }
        }
        if self.lead_of_unreached(self.entry, &best, 0) > 0
            && let Some(variant) = self.widen(&best)?
        {
            self.examine_variant(&mut best, variant, None, findings)?;
        }
        Ok(())
    }

    /// The values that the kernel tests its inputs for.
    fn tested_values(&self, trial: &Trial) -> Vec<(usize, i64)> {
        let inputs = self.open_inputs(None).into_iter();
        let all = inputs.flat_map(|input| {
            self.knowledge.inputs[input].hints.iter().map(move |&hint| (input, hint))
        });
        let others =
            all.filter(|&(input, hint)| self.knowledge.value(input, &trial.setting) != hint);
        others.take(MOST_VARIANTS).collect()
    }

    /// Keeps the faults of `variant` that lie in code which no earlier run has reached.
    fn examine_variant(
        &mut self,
        best: &mut Trial,
        mut variant: Trial,
        held: Option<usize>,
        findings: &mut Vec<Finding>,
    ) -> Result<(), NeedsValues> {
        let covered = &mut best.outcome.coverage;
        let is_new = |it: &Sighting| {
            it.sites.iter().any(|site| covered.get(site).is_none_or(|it| it.groups == 0))
        };
        if variant.outcome.sightings.iter().any(is_new) {
            variant = self.settle(variant, held)?;
            variant.outcome.sightings.retain(is_new);
            self.collect(&variant, findings)?;
        }
        for (site, coverage) in variant.outcome.coverage {
            covered.entry(site).or_default().groups |= coverage.groups;
        }
        Ok(())
    }

    /// By how many the uses of `local` memory that no run has come to outnumber the others, in the
    /// kernel and in the functions with a barrier that it calls.
    fn lead_of_unreached(&self, id: FunctionId, trial: &Trial, depth: u32) -> i64 {
        // The entry only calls the kernel.
        const HELPERS: u32 = 2;
        let function = self.program.function(id);
        if !function.summary.uses_local_memory || depth == HELPERS && !function.summary.synchronizes
        {
            return 0;
        }
        let count = |instruction: &Instruction| match instruction.operation {
            Operation::Access(site) if self.program.site(site).space == AddressSpace::Local => {
                if trial.outcome.coverage.contains_key(&site) {
                    -1
                } else {
                    1
                }
            }
            Operation::Call(callee, _) if depth < HELPERS => {
                self.lead_of_unreached(callee, trial, depth + 1)
            }
            _ => 0,
        };
        function.code.iter().map(count).sum()
    }

    /// A large border or offset can put all work-items outside the data. This makes each input small
    /// that lets more work-groups come to more accesses.
    fn widen(&mut self, best: &Trial) -> Result<Option<Trial>, NeedsValues> {
        let reach = |trial: &Trial| {
            trial.outcome.coverage.values().map(|it| it.groups.count_ones()).sum::<u32>()
        };
        let mut widest: Option<Trial> = None;
        for pass in 0..2 {
            for input in self.open_inputs(None).into_iter().take(MOST_VARIANTS) {
                let so_far = widest.as_ref().unwrap_or(best);
                let (setting, least) = (so_far.setting.with(input, SMALL), reach(so_far));
                if setting != so_far.setting && (pass == 0 || widest.is_some()) {
                    let trial = self.try_setting(setting, Badness::ANY)?;
                    widest = trial.filter(|it| reach(it) > least).or(widest);
                }
            }
        }
        Ok(widest)
    }

    /// `in[(y - 1) * width + x]` lies before its buffer for every `width` but 0. That is a fault if
    /// the input can't be 0, since rows collide then, or no work-item comes to the access.
    fn confirm_underrun(
        &mut self,
        best: &mut Trial,
        findings: &mut Vec<Finding>,
    ) -> Result<(), NeedsValues> {
        let is_clean = best.badness() == Badness::CLEAN;
        let Some((input, sighting)) = best.outcome.underrun.take().filter(|_| is_clean) else {
            return Ok(());
        };
        let row = best.setting.shape.local_size[0].into();
        let [(narrow, _), (flat, ending)] =
            [row, 0].map(|value| self.run_once(&best.setting.with(input, value), Badness::ANY));
        let can_be_zero = ending.is_ok()
            && flat.sightings.is_empty()
            && flat.coverage.contains_key(&sighting.sites[0]);
        if narrow.underrun.is_some_and(|it| it.1.sites == sighting.sites) && !can_be_zero {
            best.outcome.sightings.push(sighting);
            self.collect(best, findings)?;
        }
        Ok(())
    }

    /// Lets the loops over `local` memory run whole, to see a barrier that is missing in the rounds
    /// that `best` has passed over.
    fn shorten_loops(
        &mut self,
        best: &Trial,
        findings: &mut Vec<Finding>,
    ) -> Result<(), NeedsValues> {
        let bounds = best.outcome.long_bounds.guesses(self.knowledge.stated).inputs();
        let setting = bounds.fold(best.setting.clone(), |all, input| all.with(input, SMALL));
        if setting == best.setting || best.badness() != Badness::CLEAN {
            return Ok(());
        }
        let Some(trial) = self.try_setting(setting, Badness::ANY)? else { return Ok(()) };
        let program = self.program;
        let is_new = |it: &Sighting| {
            let was_sampled =
                |site| best.outcome.coverage.get(site).is_some_and(|it| it.is_sampled);
            program.object(it.object).space == AddressSpace::Local
                && it.lacks_barrier()
                && it.sites.iter().any(was_sampled)
        };
        if trial.outcome.sightings.iter().any(is_new) {
            let mut trial = self.settle(trial, None)?;
            trial.outcome.sightings.retain(is_new);
            self.collect(&trial, findings)?;
        }
        Ok(())
    }
}
