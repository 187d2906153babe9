//! Runs kernels on paper, to find a witness of a race, an overrun or a read of unset memory.
//!
//! 1. `lower` turns a kernel and its callees into flat code, and `slice` drops all that decides no
//!    address, no path to one and no barrier.
//! 2. `machine` runs that code for a few work-groups, all lanes at once, and records the accesses.
//! 3. `search` chooses the launches, and keeps a fault only if no launch that it tries is clean.
//!
//! An unknown address is no witness, and neither is a path that an unknown condition may exclude.
//! The work is counted in steps, so the result depends on nothing but the source and the launch.

mod address;
mod arithmetic;
mod counters;
mod enclosed;
mod finding;
mod layout;
mod lower;
mod machine;
mod mask;
mod program;
mod search;
mod setting;
mod shapes;
mod slice;
mod value;

use rcfe_base::{Launch, Span};

use self::program::{Detail, Program};
use self::search::Search;
use crate::{CallGraph, View};

pub use finding::{Access, Examination, Finding, Gap, Hazard, Scenario, SizeSource, Use, WorkItem};

/// A step is about one instruction for a few lanes, or half of one lane's access to shared memory.
const STEPS_PER_KERNEL: u64 = 8_000_000;
/// Once a unit has used these, each further kernel has only a small share.
const STEPS_PER_UNIT: u64 = 24_000_000;
const LEAST_STEPS: u64 = 8_000;

/// Examines the kernels of one unit, which share the work on the functions that they call.
pub struct Simulator<'s, 'a> {
    view: &'s View<'s, 'a>,
    graph: &'s CallGraph<'s>,
    programs: [Program; 2],
    buffers: lower::Buffers,
    steps_left: u64,
}

impl<'s, 'a> Simulator<'s, 'a> {
    pub fn new(view: &'s View<'s, 'a>, graph: &'s CallGraph<'s>) -> Self {
        let programs = [Detail::Addresses, Detail::Values].map(Program::new);
        Self { view, graph, programs, buffers: Default::default(), steps_left: STEPS_PER_UNIT }
    }

    /// `node` is a kernel's, in the call graph.
    pub fn examine(&mut self, node: usize, launch: Launch) -> Examination {
        let mut gap = (Gap::Steps, Span::NONE);
        for program in &mut self.programs {
            let entry = match lower::lower_kernel(
                self.view,
                self.graph,
                program,
                &mut self.buffers,
                node,
            ) {
                Ok(entry) => entry,
                Err(span) => {
                    gap = (Gap::Construct, span);
                    break;
                }
            };
            let granted = self.steps_left.clamp(LEAST_STEPS, STEPS_PER_KERNEL);
            let mut steps = granted;
            let result = Search::new(self.view, program, entry, launch, &mut steps).run();
            self.steps_left = self.steps_left.saturating_sub(granted - steps);
            if let Ok(examination) = result {
                return examination;
            }
        }
        Examination { findings: Vec::new(), gap: Some(gap) }
    }
}
