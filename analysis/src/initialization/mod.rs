//! Whether a local variable has been given a value where it is read.
//!
//! A variable counts as set once anything but a read or a plain assignment names it, since its
//! address may have gone anywhere. So a member, an element or a lane that is set sets the whole.

mod accesses;

use std::cell::OnceCell;

use rcfe_ast::{DeclId, Expr};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::accesses::is_self_initialized;
use self::accesses::{Accesses, candidates};
use crate::View;
use crate::cfg::{BlockId, Cfg, Edge};
use crate::dataflow::{Definition, Definitions, Store, solve};
use crate::dominators::Dominators;
use crate::graph::Graph;

/// What may have happened to a variable on the paths to a point; a bit each.
type Status = u8;
const SET: Status = 1;
const UNSET: Status = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadKind {
    Value,
    /// Its address is given to a function as a pointer to `const`.
    ThroughConstPointer,
}

/// A read that some path reaches with the variable unset.
#[derive(Clone, Copy, Debug)]
pub struct UnsetRead<'a> {
    /// The name, or the block literal that captures it.
    pub expr: &'a Expr<'a>,
    pub kind: ReadKind,
    /// Whether every path does.
    pub is_certain: bool,
    /// Whether it stands in the variable's own initializer.
    pub is_in_initializer: bool,
    /// The reads in one block have one cause.
    pub block: BlockId,
    seen: Definition,
}

/// What is sure to lead to a read with its variable unset.
#[derive(Debug, PartialEq, Eq)]
pub enum Cause {
    /// Calling the function: the first pass over the read finds nothing set.
    Call,
    /// Reaching the declaration again, in a loop.
    Declaration,
    /// Each of these ways out of a block, by their places among its edges. There may be none.
    Branches(Vec<(BlockId, usize)>),
}

/// The reads of one variable that may find it unset.
pub struct Suspect<'s, 'a> {
    pub variable: DeclId,
    /// In the order of the source.
    pub reads: Vec<UnsetRead<'a>>,
    index: u32,
    facts: &'s Facts<'s, 'a>,
}

struct Facts<'s, 'a> {
    cfg: &'s Cfg<'a>,
    predecessors: &'s Graph,
    dominators: &'s Dominators,
    definitions: Definitions<'s>,
    statuses: Vec<Status>,
    /// By block, the highest dominator from which control is sure to come there.
    sure_from: OnceCell<Vec<BlockId>>,
}

/// Calls `judge` for each variable that may be read unset, in the order of their declarations.
pub fn for_each_suspect<'a>(
    view: &View<'_, 'a>,
    cfg: &Cfg<'a>,
    mut judge: impl FnMut(Suspect<'_, 'a>),
) {
    let variables = candidates(view, cfg);
    if variables.is_empty() {
        return;
    }
    let predecessors = &cfg.live.reversed();
    let dominators = &Dominators::new(&cfg.live, predecessors, Cfg::ENTRY);
    let Accesses { stores, reads, .. } = Accesses::of(view, cfg, dominators, &variables);
    if reads.is_empty() {
        return;
    }
    let (stores, mut statuses): (Vec<_>, Vec<_>) = stores.into_iter().unzip();
    let definitions = Definitions::new(predecessors, dominators, variables.len() as u32, &stores);
    statuses.resize(definitions.blocks.len(), 0);
    solve(&mut statuses, &definitions.inputs, |it, statuses| {
        definitions
            .inputs
            .from(it)
            .iter()
            .fold(statuses[it as usize], |all, &it| all | statuses[it as usize])
    });
    let facts =
        &Facts { cfg, predecessors, dominators, definitions, statuses, sure_from: OnceCell::new() };
    let mut unset = Vec::new();
    for (Store { variable, block, position }, expr, kind) in reads {
        let seen = facts.definitions.at(variable, block, position);
        let status = facts.statuses[seen as usize];
        if status == UNSET || status & UNSET != 0 && kind == ReadKind::Value {
            let is_in_initializer = position < variables[variable as usize].1;
            unset.push((
                variable,
                UnsetRead {
                    expr,
                    kind,
                    is_certain: status == UNSET,
                    is_in_initializer,
                    block,
                    seen,
                },
            ));
        }
    }
    unset.sort_by(|one, other| {
        one.0
            .cmp(&other.0)
            .then_with(|| view.sources.order(one.1.expr.span.first, other.1.expr.span.first))
    });
    for own in unset.chunk_by(|one, other| one.0 == other.0) {
        let (index, reads) = (own[0].0, own.iter().map(|it| it.1).collect());
        judge(Suspect { variable: variables[index as usize].0, reads, index, facts });
    }
}

impl<'a> Suspect<'_, 'a> {
    fn status_after(&self, block: BlockId) -> Status {
        self.facts.statuses[self.facts.definitions.at_end(self.index, block) as usize]
    }

    /// Walks back over the blocks from which control is sure to come to the read with nothing set
    /// on the way. The edges into those, from blocks that leave the variable unset, are to blame.
    pub fn cause_of(&self, read: &UnsetRead<'a>) -> Cause {
        let Facts { cfg, dominators, definitions, statuses, .. } = self.facts;
        let sure_from = self.facts.sure_from.get_or_init(|| self.facts.find_sure_starts());
        let (mut is_redeclared, mut entering) = (false, Vec::new());
        let mut passes = |from: BlockId, to: BlockId| {
            let status = self.status_after(from);
            let redeclares = status == SET | UNSET && self.status_after(to) == UNSET;
            is_redeclared |= redeclares;
            entering.extend((status == UNSET).then_some((from, to)));
            status != SET && !redeclares
        };
        // No store lies between a block and the definition that it sees.
        let shortcut = |block: BlockId| {
            let seen = definitions.at(self.index, block, 0);
            let (start, defining) = (sure_from[block as usize], definitions.blocks[seen as usize]);
            let nearer = if dominators.dominates(start, defining) { defining } else { start };
            if statuses[seen as usize] == SET { block } else { nearer }
        };
        let region = self.facts.sure_to_reach(read.block, Cfg::ENTRY, shortcut, &mut passes);
        if region.contains(&Cfg::ENTRY) {
            return Cause::Call;
        } else if is_redeclared {
            return Cause::Declaration;
        }
        entering.retain(|(from, _)| !region.contains(from));
        entering.sort_unstable();
        let mut branches = Vec::new();
        for own in entering.chunk_by(|one, other| one.0 == other.0) {
            let is_blamed =
                |edge: &Edge| edge.is_live && own.binary_search(&(edge.from, edge.to)).is_ok();
            let ways = cfg.edges(own[0].0).iter().enumerate().filter(|(_, edge)| is_blamed(edge));
            branches.extend(ways.map(|(way, edge)| (edge.from, way)));
        }
        Cause::Branches(branches)
    }

    /// The block at whose end the paths that set the variable part from one that doesn't.
    pub fn parting_before(&self, read: &UnsetRead<'a>) -> Option<BlockId> {
        let Facts { definitions, statuses, dominators, .. } = self.facts;
        let (mut pending, mut seen) = (vec![read.seen], FxHashSet::default());
        while let Some(merge) = pending.pop() {
            let inputs = definitions.inputs.from(merge);
            if inputs.iter().any(|&it| statuses[it as usize] == UNSET) {
                return Some(dominators.parent(definitions.blocks[merge as usize]));
            }
            pending.extend(
                inputs.iter().filter(|&&it| statuses[it as usize] != SET && seen.insert(it)),
            );
        }
        None
    }
}

impl Facts<'_, '_> {
    /// Blocks from which every path comes to `goal` without a loop and by edges that `passes`
    /// allows, as far back as `floor`. Those that `shortcut` leaps over are left out.
    fn sure_to_reach(
        &self,
        goal: BlockId,
        floor: BlockId,
        shortcut: impl Fn(BlockId) -> BlockId,
        mut passes: impl FnMut(BlockId, BlockId) -> bool,
    ) -> FxHashSet<BlockId> {
        let (mut region, mut pending) = (FxHashSet::from_iter([goal]), vec![goal]);
        let mut ways_found = FxHashMap::<BlockId, usize>::default();
        while let Some(block) = pending.pop() {
            let start = shortcut(block);
            if start != block {
                if self.dominators.dominates(start, floor) {
                    region.insert(floor);
                } else if passes(start, block) && region.insert(start) {
                    pending.push(start);
                }
                continue;
            }
            for &from in
                self.predecessors.from(block).iter().filter(|&&it| self.cfg.is_reachable(it))
            {
                let found = ways_found.entry(from).or_default();
                *found += usize::from(passes(from, block));
                if *found == self.cfg.live.from(from).len() && region.insert(from) && from != floor
                {
                    pending.push(from);
                }
            }
        }
        region
    }

    fn find_sure_starts(&self) -> Vec<BlockId> {
        let mut starts: Vec<_> = self.cfg.ids().collect();
        for block in self.cfg.live.reverse_postorder(Cfg::ENTRY).into_iter().skip(1) {
            let parent = self.dominators.parent(block);
            if self
                .sure_to_reach(block, parent, |it| starts[it as usize], |_, _| true)
                .contains(&parent)
            {
                starts[block as usize] = starts[parent as usize];
            }
        }
        starts
    }
}
