//! A function as a network of values, and how variation spreads through it.

use rcfe_ast::{BinaryOperator, DeclId};
use rcfe_base::Span;

use super::builtin::Builtin;
use super::geometry::Geometry;
use super::shape::Shape;
use super::{Scope, Step, StepKind};
use crate::cfg::BlockId;
use crate::dataflow::solve;
use crate::graph::Graph;

pub(super) type NodeId = u32;

/// A longer path keeps only its two ends.
const MOST_STEPS: usize = 6;

/// How a node's value follows from its inputs.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    Fixed(Shape),
    Parameter(usize),
    /// A builtin that tells of the launch, of its argument if it has one.
    Ask(Builtin, Span),
    /// A builtin whose result is each work-item's own.
    Personal(Span),
    /// Any function of its inputs.
    Combine,
    /// One of its inputs.
    Merge,
    Binary(BinaryOperator),
    Convert {
        width: u32,
        is_signed: bool,
    },
    /// One of the other inputs, as the first decides.
    Select,
    /// Its first input, stored by those whom the second lets through.
    Assign(DeclId, Span),
    /// The same, for a function's result.
    Return,
    /// The condition that ends a block.
    Decision(BlockId),
    /// What a callee gives back, by its index in [`Network::outputs`], of the arguments that count.
    Output(usize, Option<(DeclId, Span)>),
}

/// How a value may differ within a group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Value {
    /// If it varies whatever the arguments: the input that made it so, or else itself.
    pub cause: Option<NodeId>,
    /// It also varies if one of these parameters does; a bit each.
    pub parameters: u64,
    pub shape: Shape,
}

/// A result or a store of a function's, as its callers see it.
#[derive(Clone)]
pub(super) struct Output {
    /// Empty unless it varies whatever the arguments.
    pub path: Vec<Step>,
    pub parameters: u64,
    pub shape: Shape,
}

pub(super) struct Network {
    pub operations: Vec<Operation>,
    pub inputs: Graph,
    pub outputs: Vec<Output>,
}

/// The values of a network's nodes; `None` for what nothing ever gives a value.
pub(super) struct Solution(Vec<Option<Value>>);

impl Solution {
    pub fn varies(&self, node: NodeId) -> bool {
        self.cause(node).is_some()
    }

    pub fn parameters(&self, node: NodeId) -> u64 {
        self.0[node as usize].map_or(0, |value| value.parameters)
    }

    pub fn shape(&self, node: NodeId) -> Shape {
        self.0[node as usize].map_or(Shape::UNIFORM, |value| value.shape)
    }

    fn cause(&self, node: NodeId) -> Option<NodeId> {
        self.0[node as usize]?.cause
    }

    /// The nodes from a varying one back to where its variation began.
    pub fn causes(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.cause(node).filter(|&it| it != node))
    }
}

impl Network {
    /// Parameters past the given `arguments` are uniform.
    pub fn solve(&self, geometry: Geometry, scope: Scope, arguments: &[Shape]) -> Solution {
        let mut values = vec![None; self.operations.len()];
        solve(&mut values, &self.inputs, |node, values: &[Option<Value>]| {
            let inputs = self.inputs.from(node);
            let old = values[node as usize];
            let known = || inputs.iter().filter_map(|&it| values[it as usize]);
            let mut parameters = known().fold(0, |all, it| all | it.parameters);
            let varying = inputs
                .iter()
                .copied()
                .find(|&it| values[it as usize].is_some_and(|it| it.cause.is_some()));
            let input = |index: usize| Some(values[inputs[index] as usize]?.shape);
            let either =
                |skipped: usize| (skipped..inputs.len()).filter_map(input).reduce(Shape::either);
            let combined = if varying.is_some() { Shape::ANY } else { Shape::UNIFORM };
            let widths = geometry.widths(scope);
            let shape = match self.operations[node as usize] {
                Operation::Fixed(shape) => shape,
                Operation::Parameter(index) => {
                    parameters = 1_u64.checked_shl(index as u32).unwrap_or(0);
                    arguments.get(index).copied().unwrap_or(Shape::UNIFORM)
                }
                Operation::Ask(builtin, _) => {
                    let dimension = if inputs.is_empty() { None } else { input(0)?.as_constant() };
                    let answer = geometry.answer(builtin, dimension, scope);
                    answer.filter(|_| varying.is_none()).unwrap_or(combined)
                }
                Operation::Personal(_) if widths != [1; 3] => Shape::ANY,
                Operation::Personal(_) | Operation::Combine | Operation::Decision(_) => combined,
                Operation::Merge => {
                    let shape = either(0)?;
                    old.map_or(shape, |old| old.shape.widened(shape))
                }
                // However an id was put together, this numbers its work-group.
                Operation::Binary(BinaryOperator::Divide)
                    if Geometry::is_size_multiple(input(1)?) =>
                {
                    parameters = values[inputs[1] as usize]?.parameters;
                    Shape::UNIFORM
                }
                Operation::Binary(operator) => input(0)?.apply(operator, input(1)?, widths),
                Operation::Convert { width, is_signed } => input(0)?.converted(width, is_signed),
                Operation::Select if input(0)?.is_uniform() => either(1)?,
                Operation::Select => either(1)?.scattered(),
                Operation::Assign(..) | Operation::Return => match input(1) {
                    Some(control) if !control.is_uniform() => input(0)?.scattered(),
                    _ => input(0)?,
                },
                Operation::Output(..) if varying.is_some() => Shape::ANY,
                Operation::Output(index, _) => self.outputs[index].shape.within(widths),
            };
            // A cause is never changed, so that causes form no cycle.
            let earlier = old.and_then(|it| it.cause);
            let is_source = matches!(
                self.operations[node as usize],
                Operation::Parameter(_)
                    | Operation::Ask(..)
                    | Operation::Personal(_)
                    | Operation::Output(..)
            );
            let cause =
                earlier.or(varying.or(is_source.then_some(node)).filter(|_| !shape.is_uniform()));
            Some(Value {
                cause,
                parameters: parameters | old.map_or(0, |it| it.parameters),
                shape: match cause {
                    None => shape.shared(),
                    Some(_) if shape.is_uniform() => shape.scattered(),
                    Some(_) => shape,
                },
            })
        });
        Solution(values)
    }

    /// The steps by which a node comes to vary; none if it doesn't.
    pub fn path(&self, solution: &Solution, node: NodeId) -> Vec<Step> {
        let mut path = Vec::new();
        for node in solution.causes(node).filter(|&it| solution.varies(it)) {
            let cause = solution.cause(node);
            match self.operations[node as usize] {
                Operation::Ask(_, span) | Operation::Personal(span) if cause == Some(node) => {
                    path.push(Step { span, kind: StepKind::Source });
                }
                Operation::Assign(variable, span) => {
                    let kind = match cause == self.inputs.from(node).first().copied() {
                        true => StepKind::Assigned(variable),
                        false => StepKind::AssignedBySome(variable),
                    };
                    path.push(Step { span, kind });
                }
                Operation::Output(index, call) => {
                    path.extend(
                        call.map(|(callee, span)| Step { span, kind: StepKind::Returned(callee) }),
                    );
                    path.extend(
                        self.outputs[index].path.iter().rev().filter(|_| cause == Some(node)),
                    );
                }
                _ => {}
            }
        }
        path.reverse();
        path.dedup_by_key(|step| step.span);
        if path.len() > MOST_STEPS {
            path.drain(MOST_STEPS / 2..path.len() - MOST_STEPS / 2);
        }
        path
    }

    pub fn output(&self, solution: &Solution, node: NodeId) -> Output {
        let (parameters, shape) = (solution.parameters(node), solution.shape(node));
        Output { path: self.path(solution, node), parameters, shape }
    }
}
