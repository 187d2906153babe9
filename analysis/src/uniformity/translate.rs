//! Turns the elements of a function's blocks into the nodes of its network.

use std::collections::BTreeMap;

use rcfe_ast::{BinaryOperator, DeclId, DeclKind, Expr, ExprKind, Stmt, StmtKind, TagKind, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::call::Site;
use super::control::{deciding_branches, paths};
use super::geometry::Geometry;
use super::memory::{Access, Place, Target};
use super::network::{Network, NodeId, Operation, Output};
use super::shape::Shape;
use super::{Scope, Summary};
use crate::cfg::{BlockId, Cfg, Element, End};
use crate::graph::Graph;
use crate::{CallGraph, View};

/// The node of every value that is known only to be uniform.
pub(super) const UNIFORM: NodeId = 0;
/// The node of all the values that the function returns.
pub(super) const RESULT: NodeId = 1;

/// What an expression stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Value(NodeId),
    /// A vector, by its part of [`Translator::lanes`].
    Lanes {
        start: u32,
        count: u32,
    },
    Object(Target),
    /// A pointer to a known object.
    Address(Target),
}

pub(super) struct Translation<'a> {
    pub network: Network,
    pub sites: Vec<Site<'a>>,
    /// By pointer parameter and member, the node of all that is stored there.
    pub stored_through: BTreeMap<(usize, Option<u32>), NodeId>,
    meanings: FxHashMap<*const Expr<'a>, Meaning>,
    lanes: Vec<NodeId>,
}

impl<'a> Translation<'a> {
    /// The node of an expression's value, or those of its lanes; for an object, that of its address.
    pub fn nodes_of(&self, expr: &Expr<'a>) -> &[NodeId] {
        match self.meanings.get(&std::ptr::from_ref(expr.without_parens())) {
            Some(&Meaning::Lanes { start, count }) => {
                &self.lanes[start as usize..][..count as usize]
            }
            Some(Meaning::Value(node)) => std::slice::from_ref(node),
            Some(Meaning::Object(it) | Meaning::Address(it)) => std::slice::from_ref(&it.address),
            None => &[],
        }
    }
}

pub(super) struct Translator<'t, 'a> {
    pub view: &'t View<'t, 'a>,
    pub graph: &'t CallGraph<'t>,
    pub summaries: &'t [Summary<'a>],
    pub scope: Scope,
    pub parameters: &'a [DeclId],
    pub block: BlockId,
    operations: Vec<Operation>,
    /// Each node with each of its inputs.
    pub inputs: Vec<(NodeId, NodeId)>,
    pub outputs: Vec<Output>,
    meanings: FxHashMap<*const Expr<'a>, Meaning>,
    constants: FxHashMap<i64, NodeId>,
    lanes: Vec<NodeId>,
    pub loads: Vec<Access>,
    pub stores: Vec<Access>,
    pub stored_through: BTreeMap<(usize, Option<u32>), NodeId>,
    pub sites: Vec<Site<'a>>,
}

/// The node that varies if only some of a group run the block.
pub(super) fn control_of(block: BlockId) -> NodeId {
    2 + 2 * block
}

fn decision_of(block: BlockId) -> NodeId {
    3 + 2 * block
}

impl<'t, 'a> Translator<'t, 'a> {
    pub fn new(
        view: &'t View<'t, 'a>,
        graph: &'t CallGraph<'t>,
        summaries: &'t [Summary<'a>],
        scope: Scope,
        parameters: &'a [DeclId],
    ) -> Self {
        Self {
            view,
            graph,
            summaries,
            scope,
            parameters,
            block: Cfg::ENTRY,
            operations: vec![Operation::Fixed(Shape::UNIFORM), Operation::Merge],
            inputs: Vec::new(),
            outputs: Vec::new(),
            meanings: FxHashMap::default(),
            constants: FxHashMap::default(),
            lanes: Vec::new(),
            loads: Vec::new(),
            stores: Vec::new(),
            stored_through: BTreeMap::new(),
            sites: Vec::new(),
        }
    }

    /// Translates the blocks that are `wanted`, which must include all that lead to them.
    pub fn translate(
        mut self,
        cfg: &Cfg<'a>,
        geometry: Geometry,
        wanted: &[bool],
    ) -> Translation<'a> {
        let paths = paths(self.view, cfg, geometry);
        let order = paths.reverse_postorder(Cfg::ENTRY);
        self.operations
            .extend(cfg.ids().flat_map(|it| [Operation::Combine, Operation::Decision(it)]));
        for (block, branch) in deciding_branches(cfg, &paths, &order).edges() {
            // An outer branch is the one to blame if both part the group.
            self.inputs.extend(
                [control_of(branch), decision_of(branch)].map(|it| (control_of(block), it)),
            );
        }
        for (index, &variable) in self.parameters.iter().enumerate() {
            let node = self.node(Operation::Parameter(index), []);
            self.write(Place { variable, part: None }, node);
        }
        for &block in order.iter().filter(|&&block| wanted[block as usize]) {
            self.block = block;
            cfg.elements_of(block).iter().for_each(|&element| self.element(element));
            let decision = match cfg[block].end {
                _ if paths.from(block).len() < 2 => continue,
                End::Branch { condition: Some(condition), .. } => self.truth(condition),
                End::Switch { condition, .. } => self.value(condition),
                _ => continue,
            };
            self.inputs.push((decision_of(block), decision));
        }
        self.link_loads(&paths);
        let Self { operations, inputs, outputs, sites, stored_through, meanings, lanes, .. } = self;
        let inputs = Graph::new(operations.len(), inputs.iter().copied());
        Translation {
            network: Network { operations, inputs, outputs },
            sites,
            stored_through,
            meanings,
            lanes,
        }
    }

    pub fn node(
        &mut self,
        operation: Operation,
        inputs: impl IntoIterator<Item = NodeId>,
    ) -> NodeId {
        let node = self.operations.len() as NodeId;
        self.operations.push(operation);
        self.inputs.extend(inputs.into_iter().map(|input| (node, input)));
        node
    }

    /// Any function of the inputs.
    pub fn combine(&mut self, inputs: &[NodeId]) -> NodeId {
        let counts = |&it: &NodeId| !matches!(self.operations[it as usize], Operation::Fixed(_));
        let mut inputs: SmallVec<[_; 4]> = inputs.iter().copied().filter(counts).collect();
        inputs.dedup();
        match inputs[..] {
            [] => UNIFORM,
            [only] if matches!(self.operations[only as usize], Operation::Combine) => only,
            _ => self.node(Operation::Combine, inputs),
        }
    }

    pub fn constant(&mut self, value: Option<i128>) -> NodeId {
        let Some(value) = value.and_then(|it| i64::try_from(it).ok()) else { return UNIFORM };
        *self.constants.entry(value).or_insert_with(|| {
            self.operations.push(Operation::Fixed(Shape::constant(value)));
            self.operations.len() as NodeId - 1
        })
    }

    /// `None` for an operand that no path evaluates.
    pub fn evaluated(&self, expr: &Expr<'a>) -> Option<Meaning> {
        self.meanings.get(&std::ptr::from_ref(expr.without_parens())).copied()
    }

    pub fn meaning(&self, expr: &Expr<'a>) -> Meaning {
        self.evaluated(expr).unwrap_or(Meaning::Value(UNIFORM))
    }

    pub fn value(&mut self, expr: &Expr<'a>) -> NodeId {
        self.whole(self.meaning(expr))
    }

    pub fn truth(&mut self, condition: &Expr<'a>) -> NodeId {
        let (value, zero) = (self.value(condition), self.constant(Some(0)));
        self.node(Operation::Binary(BinaryOperator::NotEqual), [value, zero])
    }

    pub fn whole(&mut self, meaning: Meaning) -> NodeId {
        match meaning {
            Meaning::Value(node) | Meaning::Address(Target { address: node, .. }) => node,
            Meaning::Lanes { start, count } => {
                let lanes =
                    SmallVec::<[_; 16]>::from(&self.lanes[start as usize..][..count as usize]);
                self.combine(&lanes)
            }
            Meaning::Object(target) => {
                let contents = self.load(target);
                self.whole(contents)
            }
        }
    }

    /// One lane of what stands for a vector of `wanted` lanes.
    pub fn lane_of(&mut self, meaning: Meaning, index: u32, wanted: u32) -> NodeId {
        match meaning {
            Meaning::Lanes { start, count } if count == wanted => {
                self.lanes[(start + index.min(count - 1)) as usize]
            }
            _ => self.whole(meaning),
        }
    }

    pub fn of_lanes(&mut self, lanes: &[NodeId]) -> Meaning {
        if lanes.iter().all(|&it| it == lanes[0]) {
            return Meaning::Value(lanes.first().copied().unwrap_or(UNIFORM));
        }
        self.lanes.extend(lanes);
        Meaning::Lanes { start: (self.lanes.len() - lanes.len()) as u32, count: lanes.len() as u32 }
    }

    pub fn lane_count(&self, ty: Type) -> u32 {
        self.view.types.vector(ty).map_or(1, |(_, count)| count)
    }

    /// Applies an operation to each lane of the operands, for a result of type `ty`.
    pub fn lanewise(&mut self, operation: Operation, operands: &[Meaning], ty: Type) -> Meaning {
        let types = self.view.types;
        let (element, count) = types.vector(ty).unwrap_or((ty, 1));
        let is_apart = operands
            .iter()
            .any(|it| matches!(*it, Meaning::Lanes { count: own, .. } if own == count));
        let conversion =
            (types.is_integer(element) && !types.is_bool(element)).then(|| Operation::Convert {
                width: types.integer_width(element),
                is_signed: types.is_signed(element),
            });
        let results: SmallVec<[_; 4]> = (0..if is_apart { count } else { 1 })
            .map(|index| {
                let inputs: SmallVec<[_; 3]> =
                    operands.iter().map(|&it| self.lane_of(it, index, count)).collect();
                match (operation, conversion) {
                    (Operation::Select, _) => self.node(operation, inputs),
                    (Operation::Combine, _) | (_, None) => self.combine(&inputs),
                    (Operation::Merge, Some(conversion)) => self.node(conversion, inputs),
                    // Only a difference can fall below 0 and wrap round.
                    (Operation::Binary(BinaryOperator::Subtract), Some(conversion)) => {
                        let exact = self.node(operation, inputs);
                        self.node(conversion, [exact])
                    }
                    _ => self.node(operation, inputs),
                }
            })
            .collect();
        self.of_lanes(&results)
    }

    fn element(&mut self, element: Element<'a>) {
        match element {
            Element::Expr(expr) => {
                let meaning = self.expression(expr);
                self.meanings.insert(expr, meaning);
            }
            Element::Decl(variable) => self.declare(variable),
            Element::Stmt(Stmt { kind: StmtKind::Return(Some(value)), .. }) => {
                let value = self.value(value);
                let node = self.node(Operation::Return, [value, control_of(self.block)]);
                self.inputs.push((RESULT, node));
            }
            Element::Stmt(_) => {}
        }
    }

    /// Only those who reach a declaration see its variable at all, so control adds nothing.
    fn declare(&mut self, variable: DeclId) {
        let (decl, types) = (&self.view.decls[variable], self.view.types);
        let DeclKind::Variable(it) = decl.kind else { return };
        let (target, span) = (self.variable(variable), decl.location.into());
        let is_struct =
            types.as_record(decl.ty).is_some_and(|it| types.record(it).kind == TagKind::Struct);
        match it.initializer {
            Some(Expr { kind: ExprKind::InitList(list), .. }) if is_struct => {
                self.store(target, Meaning::Value(UNIFORM), UNIFORM, span);
                for member in list.elements {
                    self.store(
                        target.with_part(member.index as u32),
                        self.meaning(member.value),
                        UNIFORM,
                        span,
                    );
                }
            }
            Some(value) => self.store(target, self.meaning(value), UNIFORM, span),
            None => {
                let unset = self.node(Operation::Merge, []);
                self.write(Place { variable, part: None }, unset);
            }
        }
    }
}
