//! Which values and which branches differ between the work-items of a group.
//!
//! A value *varies* if a chain of assignments, branches and calls leads to it from a work-item's id
//! or an atomic's result. Each function becomes a sparse network of values, is solved once, callees
//! first, and leaves a summary for its callers. Whatever the analysis cannot follow counts as
//! uniform, so that all that varies has a path to show.

mod builtin;
mod call;
mod control;
mod expression;
mod geometry;
mod memory;
mod network;
mod plan;
mod shape;
mod translate;

use rcfe_ast::{Call, DeclId, Expr};
use rcfe_base::{Launches, Span};
use rustc_hash::FxHashMap;

use self::call::{Site, chosen};
use self::geometry::Geometry;
use self::network::{Network, NodeId, Operation, Output, Solution};
use self::plan::Plan;
use self::shape::Shape;
use self::translate::{RESULT, Translation, Translator, control_of};
use crate::cfg::{BlockId, Cfgs};
use crate::{CallGraph, View};

/// The work-items that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    WorkGroup,
    SubGroup,
}

/// One link in the path by which a value comes to vary.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub span: Span,
    pub kind: StepKind,
}

#[derive(Clone, Copy, Debug)]
pub enum StepKind {
    /// A call of a builtin that gives each work-item its own result.
    Source,
    /// An assignment of a varying value to this variable.
    Assigned(DeclId),
    /// An assignment to this variable that only some work-items make.
    AssignedBySome(DeclId),
    /// A call of this function.
    Returned(DeclId),
}

/// A call of a builtin that a whole group must make together.
#[derive(Clone, Copy, Debug)]
pub struct Collective {
    pub span: Span,
    pub builtin: DeclId,
}

/// A branch, by its function and the block that it ends.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub function: DeclId,
    pub block: BlockId,
}

/// A call that a group must make together, and doesn't.
#[derive(Debug)]
pub struct Divergence {
    pub call: Span,
    /// The function that it calls, if that is not the builtin itself.
    pub through: Option<DeclId>,
    pub collective: Collective,
    pub branch: Branch,
    /// How the branch's condition comes to vary.
    pub path: Vec<Step>,
}

/// What a call of a function does, in terms of its arguments.
#[derive(Default)]
struct Summary<'a> {
    result: Option<Output>,
    /// What it stores through a pointer parameter, by that one's index and the member's.
    stores: Vec<((usize, Option<u32>), Output)>,
    /// One that it leads to.
    collective: Option<Collective>,
    /// Those that it reaches or not depending on its parameters.
    guarded: Vec<Guarded>,
    solved: Option<(Translation<'a>, Solution)>,
}

#[derive(Clone, Copy)]
struct Guarded {
    parameters: u64,
    branch: Branch,
    collective: Collective,
}

/// How many calls deep a varying argument is followed with its arithmetic. Further down, it is
/// taken to part the group at any condition that it has a share in.
const DEEPEST_CONFIRMATION: u32 = 4;

/// What varies in the functions of a unit, as far as their collective calls depend on it.
pub struct Uniformity<'u, 'a> {
    graph: &'u CallGraph<'u>,
    scope: Scope,
    summaries: Vec<Summary<'a>>,
    confirmed: FxHashMap<(usize, Geometry, Vec<Shape>), bool>,
    divergences: Vec<Divergence>,
}

impl<'u, 'a> Uniformity<'u, 'a> {
    pub fn of(
        view: &'u View<'u, 'a>,
        graph: &'u CallGraph<'u>,
        cfgs: &Cfgs<'a>,
        scope: Scope,
        launches: &Launches,
    ) -> Self {
        let (summaries, confirmed, divergences) = Default::default();
        let mut this = Self { graph, scope, summaries, confirmed, divergences };
        let Some(plan) = Plan::new(view, graph, cfgs, scope, launches) else { return this };
        this.summaries.resize_with(graph.nodes.len(), Summary::default);
        for &node in &graph.bottom_up {
            let definition = graph.nodes[node].definition;
            let (Some(wanted), Some(function)) = (&plan.wanted[node], view.function(definition))
            else {
                continue;
            };
            let translator =
                Translator::new(view, graph, &this.summaries, scope, function.parameters);
            let translation =
                translator.translate(&cfgs.of(view, definition), plan.geometries[node], wanted);
            this.summaries[node] = this.summarize(definition, translation, plan.geometries[node]);
        }
        this
    }

    /// How an expression of a function comes to vary, whatever the function's arguments. `None` if
    /// it doesn't, or if no collective call can follow it.
    pub fn path_to(&self, function: DeclId, expr: &Expr<'a>) -> Option<Vec<Step>> {
        let (translation, solution) =
            self.summaries.get(self.graph.node_of(function)?)?.solved.as_ref()?;
        let varying = translation.nodes_of(expr).iter().find(|&&node| solution.varies(node))?;
        Some(translation.network.path(solution, *varying))
    }

    /// The calls of collective builtins that can run, each after the function that makes it.
    pub fn collectives(&self) -> impl Iterator<Item = (DeclId, Collective, &'a Call<'a>)> {
        self.summaries.iter().zip(&self.graph.nodes).flat_map(|(summary, node)| {
            let sites = summary.solved.iter().flat_map(|(translation, _)| &translation.sites);
            let direct = sites.filter(|site| self.graph.node_of(site.callee).is_none());
            direct.map(|it| {
                (node.definition, Collective { span: it.span, builtin: it.callee }, it.call)
            })
        })
    }

    /// The calls that only some of a group make.
    pub fn divergences(&self) -> &[Divergence] {
        &self.divergences
    }

    fn summarize(
        &mut self,
        function: DeclId,
        translation: Translation<'a>,
        geometry: Geometry,
    ) -> Summary<'a> {
        let Translation { network, sites, stored_through, .. } = &translation;
        // The host gives every work-item of a kernel the same arguments, but a kernel can be called.
        let solution = network.solve(geometry, self.scope, &[]);
        let stores =
            stored_through.iter().map(|(&place, &node)| (place, network.output(&solution, node)));
        let mut summary = Summary {
            result: Some(network.output(&solution, RESULT)),
            stores: stores.collect(),
            ..Summary::default()
        };
        let mut guarding = 0;
        for site in sites {
            let callee = self.graph.node_of(site.callee);
            let own = Collective { span: site.span, builtin: site.callee };
            let collective = callee.and_then(|it| self.summaries[it].collective).unwrap_or(own);
            summary.collective.get_or_insert(collective);
            let mut guard =
                |parameters: u64, branch: &dyn Fn(u64) -> Option<Branch>, collective| {
                    if parameters & !guarding != 0 {
                        let branch = branch(parameters & !guarding);
                        summary.guarded.extend(branch.map(|branch| Guarded {
                            parameters,
                            branch,
                            collective,
                        }));
                        guarding |= parameters;
                    }
                };
            let deciding = |bits| {
                Some(Branch {
                    function,
                    block: deciding_block(&translation, &solution, site.control, bits)?,
                })
            };
            guard(solution.parameters(site.control), &deciding, collective);
            for inner in callee.iter().flat_map(|&it| &self.summaries[it].guarded) {
                let parameters = chosen(&site.arguments, inner.parameters)
                    .fold(0, |all, it| all | solution.parameters(it));
                guard(parameters, &|_| Some(inner.branch), inner.collective);
            }

            let decision = parting_decision(network, &solution, site.control);
            let decision =
                decision.map(|(node, block)| (node, Branch { function, block }, collective));
            let found = decision.or_else(|| {
                let (node, inner) = self.parted_inside(callee?, site, &solution, geometry, 0)?;
                Some((node, inner.branch, inner.collective))
            });
            if let Some((node, branch, collective)) = found {
                let (through, path) = (callee.map(|_| site.callee), network.path(&solution, node));
                self.divergences.push(Divergence {
                    call: site.span,
                    through,
                    collective,
                    branch,
                    path,
                });
            }
        }
        Summary { solved: Some((translation, solution)), ..summary }
    }

    /// A varying argument of a call that parts the group inside the callee, and where.
    fn parted_inside(
        &mut self,
        callee: usize,
        site: &Site<'a>,
        solution: &Solution,
        geometry: Geometry,
        depth: u32,
    ) -> Option<(NodeId, Guarded)> {
        let suspect = self.summaries[callee].guarded.iter().find_map(|&guarded| {
            Some((
                chosen(&site.arguments, guarded.parameters).find(|&it| solution.varies(it))?,
                guarded,
            ))
        })?;
        let key = (
            callee,
            geometry,
            site.arguments.iter().map(|&it| solution.shape(it)).collect::<Vec<_>>(),
        );
        if depth < DEEPEST_CONFIRMATION
            && !self.confirmed.contains_key(&key)
            && let Some((translation, own)) = self.summaries[callee].solved.take()
        {
            let inside = translation.network.solve(geometry, self.scope, &key.2);
            let is_parted = translation.sites.iter().any(|site| {
                inside.varies(site.control)
                    || (self.graph.node_of(site.callee)).is_some_and(|it| {
                        self.parted_inside(it, site, &inside, geometry, depth + 1).is_some()
                    })
            });
            self.summaries[callee].solved = Some((translation, own));
            self.confirmed.insert(key.clone(), is_parted);
        }
        (self.confirmed.get(&key) != Some(&false)).then_some(suspect)
    }
}

/// The varying condition to blame for `control`, with its block. A loop's own condition is passed
/// over if it varies only because another has already parted the group.
fn parting_decision(
    network: &Network,
    solution: &Solution,
    control: NodeId,
) -> Option<(NodeId, BlockId)> {
    let mut decisions =
        solution.causes(control).filter_map(|node| match network.operations[node as usize] {
            Operation::Decision(block) => Some((node, block)),
            _ => None,
        });
    let mut blamed = decisions.next()?;
    while solution.varies(control_of(blamed.1))
        && let Some(earlier) = decisions.next()
    {
        blamed = earlier;
    }
    Some(blamed)
}

/// A block whose condition has a share in `control`, and depends on one of some parameters.
fn deciding_block(
    translation: &Translation<'_>,
    solution: &Solution,
    control: NodeId,
    parameters: u64,
) -> Option<BlockId> {
    let network = &translation.network;
    let (mut pending, mut seen) = (vec![control], rustc_hash::FxHashSet::default());
    while let Some(node) = pending.pop() {
        if solution.parameters(node) & parameters != 0 && seen.insert(node) {
            if let Operation::Decision(block) = network.operations[node as usize] {
                return Some(block);
            }
            pending.extend(network.inputs.from(node));
        }
    }
    None
}
