//! Turns a function's tree into the code of [`super::program`].
//!
//! A scalar or vector variable is a register until its address is taken, and everything else is an
//! object in memory. The value of a record is its address. A function that turns out to take an
//! address, or to jump backwards, is lowered a second time with that knowledge.

mod builtin;
mod call;
mod entry;
mod expression;
mod initializer;
mod place;
mod statement;

use rcfe_ast::{AddressSpace, BuiltinType, DeclId, Type, TypeKind};
use rcfe_base::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::finding::{Gap, Use};
use super::program::{
    Detail, Function, FunctionId, Instruction, Integer, Object, ObjectId, Operand, Operation,
    Operator, Parameter, Program, Register, Site, SiteId,
};
use super::{address, arithmetic, slice};
use crate::{CallGraph, View};

pub(super) use builtin::IMAGE_QUERIES;

/// Statements and expressions deeper than this are not followed.
const DEEPEST: u32 = 200;
/// The components of a wider vector are not kept apart.
const WIDEST_VECTOR: u32 = 4;
/// Longer code keeps its buffer.
const LONGEST_COPIED: usize = 256;
const NOTHING: Operand = Operand::Number(0);

/// Lowers a kernel with all that it calls. The result is a function without parameters that calls
/// the kernel as the host does, or else the place that can't be followed.
pub(super) fn lower_kernel(
    view: &View<'_, '_>,
    graph: &CallGraph<'_>,
    program: &mut Program,
    buffers: &mut Buffers,
    node: usize,
) -> Result<FunctionId, Span> {
    let kernel = graph.nodes[node].definition;
    let mut obstacle = Span::from(view.decls[kernel].location);
    // Callees come first. One that is still open when it is called again is a recursion.
    let mut open = Vec::new();
    let mut entering = Some(node);
    loop {
        if let Some(node) = entering.take()
            && !program.function_ids.contains_key(&graph.nodes[node].definition)
        {
            program.function_ids.insert(graph.nodes[node].definition, None);
            open.push((graph.nodes[node].definition, graph.edges(node)));
        }
        let Some((definition, calls)) = open.last_mut() else { break };
        entering = calls.next().map(|(_, callee)| callee);
        if entering.is_none() {
            let definition = *definition;
            open.pop();
            if !view.is_damaged(definition) {
                let lowered = Lowering::new(view, graph, program, buffers).definition(definition);
                program.function_ids.insert(definition, lowered.ok());
                obstacle = lowered.err().filter(|_| definition == kernel).unwrap_or(obstacle);
            }
        }
    }
    let id = program.function_ids[&kernel].ok_or(obstacle)?;
    Ok(Lowering::new(view, graph, program, buffers).entry(kernel, id))
}

/// A position in the code, which may be used before it is placed.
#[derive(Clone, Copy)]
struct Label(u32);

/// Memory that each function's draft leaves to the next, so that it needn't grow again.
#[derive(Default)]
pub(super) struct Buffers {
    code: Vec<Instruction>,
    registers: FxHashMap<DeclId, Option<Register>>,
    positions: Vec<Option<u32>>,
}

/// What one attempt at a function builds up.
#[derive(Default)]
struct Draft {
    function: Function,
    /// The variables that are not in memory, each with its register if its value is kept.
    registers: FxHashMap<DeclId, Option<Register>>,
    /// By label, its position.
    positions: Vec<Option<u32>>,
    jumps: statement::Jumps,
    /// The value of the innermost `?:`'s first operand.
    common: Option<Operand>,
    obstacle: Option<Span>,
    is_outdated: bool,
}

struct Lowering<'l, 'a> {
    view: &'l View<'l, 'a>,
    graph: &'l CallGraph<'l>,
    program: &'l mut Program,
    buffers: &'l mut Buffers,
    draft: Draft,
    /// The variables whose address is taken, and the labels that a `goto` goes back to.
    special: FxHashSet<DeclId>,
    depth: u32,
}

impl<'l, 'a> Lowering<'l, 'a> {
    fn new(
        view: &'l View<'l, 'a>,
        graph: &'l CallGraph<'l>,
        program: &'l mut Program,
        buffers: &'l mut Buffers,
    ) -> Self {
        let Buffers { code, registers, positions } = std::mem::take(buffers);
        let function = Function { code, ..Function::default() };
        Self {
            view,
            graph,
            program,
            buffers,
            draft: Draft { function, registers, positions, ..Draft::default() },
            special: FxHashSet::default(),
            depth: 0,
        }
    }

    fn definition(mut self, definition: DeclId) -> Result<FunctionId, Span> {
        let first_site = self.program.sites.len();
        self.attempt(definition);
        if self.draft.is_outdated {
            self.program.sites.truncate(first_site);
            self.draft = Draft::default();
            self.attempt(definition);
        }
        match self.draft.obstacle {
            Some(span) => Err(span),
            None => Ok(self.finish()),
        }
    }

    fn attempt(&mut self, definition: DeclId) {
        let types = self.view.types;
        let Some(function) = self.view.function(definition) else { return };
        let result = types.as_function(self.view.decls[definition].ty).map(|it| it.result);
        if result.is_some_and(|ty| !types.is_void(ty) && self.is_kept(ty)) {
            let register = self.register();
            self.draft.function.result = Some(register);
            self.push(Operation::Unset, Some(register), [NOTHING; 2]);
        }
        for &parameter in function.parameters {
            let (register, ty) = (self.register(), self.view.decls[parameter].ty);
            let is_written = self.is_written_through(ty);
            self.draft.function.parameters.push(Parameter { register: Some(register), is_written });
            if self.is_in_memory(parameter) {
                let (object, span) = (self.object_of(parameter), self.view.decls[parameter].span);
                self.effect(Operation::Declare { object, is_zeroed: false }, [NOTHING; 2]);
                let place = self.whole_object(object, span);
                self.store(&place, Operand::Register(register));
            } else {
                self.draft.registers.insert(parameter, self.is_kept(ty).then_some(register));
            }
        }
        function.body.into_iter().for_each(|body| self.body(body));
    }

    fn finish(mut self) -> FunctionId {
        let Draft { function, positions, .. } = &mut self.draft;
        let end = function.code.len() as u32;
        let resolve = |label: &mut u32| *label = positions[*label as usize].unwrap_or(end);
        for instruction in &mut function.code {
            if let Operation::Jump(target) | Operation::Branch { target, .. } =
                &mut instruction.operation
            {
                resolve(target);
            }
        }
        function.switches.iter_mut().for_each(|switch| resolve(&mut switch.otherwise));
        slice::slice(function, self.program);
        let Draft { mut function, mut registers, mut positions, .. } = self.draft;
        let mut code = Vec::new();
        if function.code.len() <= LONGEST_COPIED {
            code = std::mem::take(&mut function.code);
            function.code = code.clone();
        }
        function.code.shrink_to_fit();
        self.program.functions.push(function);
        code.clear();
        positions.clear();
        // Clearing takes as long as the table is large.
        registers.shrink_to(2 * registers.len().max(32));
        registers.clear();
        *self.buffers = Buffers { code, registers, positions };
        FunctionId(self.program.functions.len() as u32 - 1)
    }

    /// Runs `lower` one level deeper, unless that is too deep.
    #[inline]
    fn nested<T>(&mut self, span: Span, otherwise: T, lower: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth == DEEPEST {
            self.give_up(span);
            return otherwise;
        }
        self.depth += 1;
        let result = lower(self);
        self.depth -= 1;
        result
    }

    fn give_up(&mut self, span: Span) {
        self.draft.obstacle.get_or_insert(span);
    }

    fn note_gap(&mut self, gap: Gap, span: Span) {
        self.draft.function.summary.gap.get_or_insert((gap, span));
    }

    fn register(&mut self) -> Register {
        self.draft.function.register_count += 1;
        Register(self.draft.function.register_count - 1)
    }

    fn position(&self) -> u32 {
        self.draft.function.code.len() as u32
    }

    fn push(&mut self, operation: Operation, result: Option<Register>, operands: [Operand; 2]) {
        self.draft.function.code.push(Instruction { operation, result, operands });
    }

    fn effect(&mut self, operation: Operation, operands: [Operand; 2]) {
        self.push(operation, None, operands);
    }

    fn compute(&mut self, operation: Operation, operands: [Operand; 2]) -> Operand {
        let register = self.register();
        self.push(operation, Some(register), operands);
        Operand::Register(register)
    }

    fn assign(&mut self, register: Register, value: Operand) {
        self.push(Operation::Copy, Some(register), [value, NOTHING]);
    }

    fn binary(
        &mut self,
        operator: Operator,
        ty: Integer,
        left: Operand,
        right: Operand,
    ) -> Operand {
        match (left, right) {
            (Operand::Omitted, _) | (_, Operand::Omitted) => Operand::Omitted,
            (Operand::Number(left), Operand::Number(right)) if right != 0 => {
                Operand::Number(arithmetic::apply(operator, ty, left, right))
            }
            _ => self.compute(Operation::Binary(operator, ty), [left, right]),
        }
    }

    fn mix(&mut self, tag: u32, first: Operand, second: Operand) -> Operand {
        match self.program.detail {
            Detail::Addresses => Operand::Omitted,
            Detail::Values => self.compute(Operation::Mix(tag), [first, second]),
        }
    }

    fn unknown(&mut self) -> Operand {
        self.compute(Operation::Unknown, [NOTHING; 2])
    }

    fn offset(&mut self, pointer: Operand, index: Operand, size: u32) -> Operand {
        match (pointer, index) {
            (_, Operand::Number(0)) => pointer,
            (Operand::Number(start), Operand::Number(index)) => {
                Operand::Number(address::advance(start, index.saturating_mul(size.into())))
            }
            _ => self.compute(Operation::Offset(size), [pointer, index]),
        }
    }

    fn add_site(&mut self, site: Site) -> SiteId {
        self.program.sites.push(site);
        SiteId(self.program.sites.len() as u32 - 1)
    }

    /// The site of something that is no access, and needs only its place.
    fn mark(&mut self, span: Span) -> SiteId {
        let site = self.describe(span, Type::INT, Use::Read);
        self.add_site(site)
    }

    fn add_object(&mut self, decl: Option<DeclId>, ty: Type, space: AddressSpace) -> ObjectId {
        let layout = self.view.types.layout(ty);
        let asked = decl.iter().flat_map(|&decl| self.view.decls[decl].attributes);
        let asked = asked.filter_map(|attribute| match attribute.kind {
            rcfe_ast::AttributeKind::Aligned { bytes, .. } => Some(bytes),
            _ => None,
        });
        let alignment = asked.fold(layout.map_or(1, |it| it.align), u32::max);
        if self.program.objects.len() == address::MOST_OBJECTS {
            self.give_up(Span::NONE);
            return ObjectId(0);
        }
        let size = layout.and_then(|it| u32::try_from(it.size).ok());
        self.program.objects.push(Object { decl, ty, space, size, alignment });
        ObjectId(self.program.objects.len() as u32 - 1)
    }

    fn object_of(&mut self, variable: DeclId) -> ObjectId {
        if let Some(&object) = self.program.object_ids.get(&variable) {
            return object;
        }
        let ty = self.view.decls[variable].ty;
        let object = self.add_object(Some(variable), ty, self.space_of(ty));
        self.program.object_ids.insert(variable, object);
        object
    }

    fn space_of(&self, ty: Type) -> AddressSpace {
        match self.view.types.address_space(ty) {
            AddressSpace::Default => AddressSpace::Private,
            space => space,
        }
    }

    fn size_of(&self, ty: Type) -> u32 {
        self.view.types.size_of(ty).map_or(1, |size| size.try_into().unwrap_or(u32::MAX))
    }

    fn is_written_through(&self, ty: Type) -> bool {
        let types = self.view.types;
        types.pointee(ty).is_some_and(|it| {
            !types.qualifiers(it).contains(rcfe_ast::Qualifiers::CONST)
                && types.address_space(it) != AddressSpace::Constant
        })
    }

    /// The type that a scalar is computed in, if its value is a number.
    fn scalar_integer(&self, ty: Type) -> Option<Integer> {
        let types = self.view.types;
        if let Some((width @ ..=64, is_signed)) = types.builtin_integer(ty) {
            return Some(Integer { bits: width.max(8) as u8, is_signed });
        }
        match types.kind(ty) {
            TypeKind::Pointer(_) | TypeKind::Builtin(BuiltinType::Event) => Some(Integer::LONG),
            TypeKind::Enum(id) => self.scalar_integer(types.enumeration(id).underlying?),
            _ => None,
        }
    }

    /// As [`Self::scalar_integer`], and for the components of a short vector too.
    fn integer(&self, ty: Type) -> Option<Integer> {
        match self.view.types.vector(ty) {
            Some((element, ..=WIDEST_VECTOR)) => self.scalar_integer(element),
            _ => self.scalar_integer(ty),
        }
    }

    fn is_record(&self, ty: Type) -> bool {
        self.view.types.as_record(ty).is_some()
    }

    /// Whether values of this type are followed at this level of detail.
    fn is_kept(&self, ty: Type) -> bool {
        self.program.detail == Detail::Values
            || self.integer(ty).is_some()
            || matches!(self.view.types.kind(ty), TypeKind::Record(_) | TypeKind::Image(..))
    }
}
