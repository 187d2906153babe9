//! Static single assignment as a side table.
//!
//! A walk of the dominator tree gives every point a time, and each variable a timeline of the
//! definitions in force. A merge lists its different inputs and not one for each edge, so that a
//! `switch` of n cases that set n variables costs n and not n².

use crate::cfg::{BlockId, Cfg};
use crate::dominators::Dominators;
use crate::graph::Graph;

/// A store by its index, or a merge by a number past the stores.
pub type Definition = u32;

#[derive(Clone, Copy)]
pub struct Store {
    pub variable: u32,
    pub block: BlockId,
    /// Orders it among the stores and reads of its block. A read at the same position comes first.
    pub position: u32,
}

pub struct Definitions<'d> {
    dominators: &'d Dominators,
    /// Where each variable's timeline starts.
    starts: Vec<u32>,
    /// Each definition with the time from which it holds.
    timelines: Vec<(u64, Definition)>,
    /// By definition.
    pub blocks: Vec<BlockId>,
    /// What each merge may take its value from. A store has none.
    pub inputs: Graph,
}

fn time(number: u32, position: u32) -> u64 {
    u64::from(number) << 32 | u64::from(position)
}

impl<'d> Definitions<'d> {
    /// Each variable that is read needs a store in the entry block, and every store a block that the entry leads to.
    pub fn new(
        predecessors: &Graph,
        dominators: &'d Dominators,
        variable_count: u32,
        stores: &[Store],
    ) -> Self {
        let block_count = predecessors.node_count();
        let numbered = stores.iter().zip(0..).map(|(store, index)| (store.variable, index));
        let stores_of = Graph::new(variable_count as usize, numbered);
        let mut ways_in: Vec<_> = (predecessors.edges())
            .filter(|&(_, from)| dominators.includes(from))
            .map(|(block, from)| (block, dominators.span(from).0))
            .collect();
        ways_in.sort_unstable();
        let ways_in = Graph::new(block_count, ways_in.iter().copied());

        let mut blocks: Vec<_> = stores.iter().map(|store| store.block).collect();
        let (mut starts, mut timelines, mut inputs) = (vec![0], Vec::new(), Vec::new());
        // By block, the last variable that was given a merge there, and that was spread from there.
        let (mut merged, mut spread) = (vec![None; block_count], vec![None; block_count]);
        let (mut own, mut pending) = (Vec::<(u64, Definition)>::new(), Vec::new());
        // The definitions above the current block, each with the time at which it ends.
        let mut open = Vec::<(u64, Definition)>::new();
        for variable in 0..variable_count {
            let first_merge = blocks.len();
            own.clear();
            for &index in stores_of.from(variable) {
                let Store { block, position, .. } = stores[index as usize];
                own.push((time(dominators.span(block).0, position + 1), index));
                pending.push(block);
            }
            while let Some(block) = pending.pop() {
                if spread[block as usize].replace(variable) == Some(variable) {
                    continue;
                }
                for &meeting in dominators.frontiers.from(block) {
                    if meeting != Cfg::EXIT
                        && merged[meeting as usize].replace(variable) != Some(variable)
                    {
                        own.push((time(dominators.span(meeting).0, 0), blocks.len() as Definition));
                        blocks.push(meeting);
                        pending.push(meeting);
                    }
                }
            }
            own.sort_unstable();
            let start = timelines.len();
            for next in own.iter().map(Some).chain([None]) {
                while let Some((end, _)) = open.pop_if(|it| next.is_none_or(|next| it.0 <= next.0))
                {
                    timelines.extend(open.last().map(|&(_, outer)| (end, outer)));
                }
                if let Some(&(from, definition)) = next {
                    open.push((
                        time(dominators.span(blocks[definition as usize]).1, 0),
                        definition,
                    ));
                    timelines.push((from, definition));
                }
            }
            starts.push(timelines.len() as u32);

            let timeline = &timelines[start..];
            for (merge, &block) in blocks.iter().enumerate().skip(first_merge) {
                let mut rest = ways_in.from(block);
                while let Some(&from) = rest.first() {
                    let later = timeline.partition_point(|it| it.0 <= time(from, u32::MAX));
                    inputs.push((merge as Definition, timeline[later - 1].1));
                    let change = timeline.get(later).map_or(u64::MAX, |it| it.0);
                    rest = &rest[rest.partition_point(|&it| time(it, u32::MAX) < change)..];
                }
            }
        }
        let inputs = Graph::new(blocks.len(), inputs.iter().copied());
        Self { dominators, starts, timelines, blocks, inputs }
    }

    /// What a read of a variable sees, anywhere but in the exit block.
    pub fn at(&self, variable: u32, block: BlockId, position: u32) -> Definition {
        let [start, end] = [variable, variable + 1].map(|it| self.starts[it as usize] as usize);
        let (timeline, now) =
            (&self.timelines[start..end], time(self.dominators.span(block).0, position));
        timeline[timeline.partition_point(|it| it.0 <= now) - 1].1
    }

    pub fn at_end(&self, variable: u32, block: BlockId) -> Definition {
        self.at(variable, block, u32::MAX)
    }
}
