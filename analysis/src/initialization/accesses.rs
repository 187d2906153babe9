//! Which names set a variable, and which read it.

use rcfe_ast::{
    AttributeKind, BinaryOperator, CastKind, DeclId, DeclKind, Expr, ExprKind, Linkage, Qualifiers,
    StmtKind, Type, UnaryOperator,
};
use rustc_hash::FxHashMap;

use super::{ReadKind, SET, Status, UNSET};
use crate::View;
use crate::cfg::{Block, BlockId, Cfg, Element};
use crate::dataflow::Store;
use crate::dominators::Dominators;

/// What is done with a name, if it doesn't set its variable. Of two roles the later counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Read,
    ConstPointer,
    Ignored,
}

/// The stores and reads of the variables that are followed.
pub(super) struct Accesses<'s, 'a> {
    dominators: &'s Dominators,
    /// Each with what it leaves in its variable.
    pub stores: Vec<(Store, Status)>,
    /// Those that no single store is seen to come before on every path.
    pub reads: Vec<(Store, &'a Expr<'a>, ReadKind)>,
    /// By variable, a block that has set it.
    set_in: Vec<Option<BlockId>>,
}

impl<'s, 'a> Accesses<'s, 'a> {
    pub fn of(
        view: &View<'_, 'a>,
        cfg: &Cfg<'a>,
        dominators: &'s Dominators,
        variables: &[(DeclId, u32)],
    ) -> Self {
        let mut this = Self {
            dominators,
            stores: Vec::new(),
            reads: Vec::new(),
            set_in: vec![None; variables.len()],
        };
        let indices: FxHashMap<_, u32> = variables.iter().map(|it| it.0).zip(0..).collect();
        (0..variables.len() as u32).for_each(|variable| {
            this.store(Store { variable, block: Cfg::ENTRY, position: 0 }, UNSET)
        });
        let index_of = |expr: &Expr<'a>| match expr.without_parens().kind {
            ExprKind::DeclRef(decl) => indices.get(&decl).copied(),
            _ => None,
        };
        let mut roles = FxHashMap::<*const Expr<'a>, Role>::default();
        for expr in cfg.reachable_expressions() {
            for_each_role(view, expr, |name, role| {
                if index_of(name).is_some() {
                    let known = roles.entry(name).or_insert(role);
                    *known = role.max(*known);
                }
            });
        }
        for block in cfg.ids().filter(|&block| cfg.is_reachable(block)) {
            for (position, element) in cfg.numbered(block) {
                let at = |variable| Store { variable, block, position };
                let expr = match element {
                    Element::Expr(expr) => expr,
                    Element::Decl(decl) if let Some(&index) = indices.get(&decl) => {
                        let is_set = initializer(view, decl)
                            .is_some_and(|it| !is_self_initialized(view, decl, it));
                        this.store(at(index), if is_set { SET } else { UNSET });
                        continue;
                    }
                    _ => continue,
                };
                match &expr.kind {
                    ExprKind::DeclRef(_) if let Some(index) = index_of(expr) => {
                        match roles.get(&std::ptr::from_ref(expr)) {
                            Some(Role::Read) => this.read(at(index), expr, ReadKind::Value),
                            Some(Role::ConstPointer) => {
                                this.read(at(index), expr, ReadKind::ThroughConstPointer)
                            }
                            Some(Role::Ignored) => {}
                            None => this.store(at(index), SET),
                        }
                    }
                    ExprKind::Binary { operator: BinaryOperator::Assign, left, .. }
                        if let Some(index) = index_of(left) =>
                    {
                        this.store(at(index), SET);
                    }
                    ExprKind::Block(literal)
                        if let DeclKind::Block(literal) = view.decls[*literal].kind =>
                    {
                        for (&captured, &index) in
                            literal.captures.iter().filter_map(|it| indices.get_key_value(it))
                        {
                            match view.has_attribute(captured, |it| {
                                matches!(it, AttributeKind::Blocks { .. })
                            }) {
                                true => this.store(at(index), SET),
                                false => this.read(at(index), expr, ReadKind::Value),
                            }
                        }
                    }
                    // It may come back from anywhere after it.
                    ExprKind::Call(call)
                        if call.direct_callee().is_some_and(|it| returns_twice(view, it)) =>
                    {
                        (0..indices.len() as u32).for_each(|index| this.store(at(index), SET));
                    }
                    _ => {}
                }
            }
        }
        // Few variables are left with reads, and the others need no merges.
        let mut is_read = vec![false; variables.len()];
        this.reads.iter().for_each(|read| is_read[read.0.variable as usize] = true);
        this.stores.retain(|(store, _)| is_read[store.variable as usize]);
        this
    }

    fn is_set(&self, Store { variable, block, .. }: Store) -> bool {
        self.set_in[variable as usize].is_some_and(|it| self.dominators.dominates(it, block))
    }

    fn store(&mut self, store: Store, status: Status) {
        if status == UNSET || !self.is_set(store) {
            self.set_in[store.variable as usize] = (status == SET).then_some(store.block);
            self.stores.push((store, status));
        }
    }

    fn read(&mut self, place: Store, expr: &'a Expr<'a>, kind: ReadKind) {
        if !self.is_set(place) {
            self.reads.push((place, expr, kind));
        }
    }
}

/// The variables that can be unset, each with the position of its declaration: those without an
/// initializer, those that are named in their own, and those that a jump to a later label may pass.
pub(super) fn candidates<'a>(view: &View<'_, 'a>, cfg: &Cfg<'a>) -> Vec<(DeclId, u32)> {
    let is_target =
        |it: &&Block<'a>| it.label.is_some_and(|it| !matches!(it.kind, StmtKind::For(_)));
    let last_label =
        cfg.blocks.iter().filter(is_target).map(|it| it.elements.start).max().unwrap_or(0);
    // Declarations are numbered as they are met, so a name can outrun them only in an initializer.
    let (mut latest_named, mut variables) = (None, Vec::new());
    for (position, element) in (0..).zip(&cfg.elements) {
        match *element {
            Element::Expr(&Expr {
                kind: ExprKind::DeclRef(decl) | ExprKind::Block(decl), ..
            }) => {
                latest_named = latest_named.max(Some(decl));
            }
            Element::Decl(decl)
                if (initializer(view, decl).is_none()
                    || latest_named >= Some(decl)
                    || position < last_label)
                    && is_followed(view, decl) =>
            {
                variables.push((decl, position));
            }
            _ => {}
        }
    }
    variables
}

fn initializer<'a>(view: &View<'_, 'a>, variable: DeclId) -> Option<&'a Expr<'a>> {
    match view.decls[variable].kind {
        DeclKind::Variable(it) => it.initializer,
        _ => None,
    }
}

/// `int x = x;`, which is written to say that `x` needs no value yet.
pub fn is_self_initialized<'a>(
    view: &View<'_, 'a>,
    variable: DeclId,
    initializer: &Expr<'a>,
) -> bool {
    matches!(initializer.without_implicit().kind, ExprKind::DeclRef(it) if it == variable)
        && view.types.as_record(view.decls[variable].ty).is_none()
}

fn is_followed(view: &View<'_, '_>, variable: DeclId) -> bool {
    let decl = &view.decls[variable];
    matches!(decl.kind, DeclKind::Variable(it) if !it.has_static_storage && it.linkage == Linkage::None)
        && (view.types.is_scalar(decl.ty)
            || view.types.is_vector(decl.ty)
            || has_members(view, decl.ty))
}

fn has_members(view: &View<'_, '_>, ty: Type) -> bool {
    view.types.as_record(ty).is_some() && view.types.size_of(ty) != Some(0)
}

fn returns_twice(view: &View<'_, '_>, function: DeclId) -> bool {
    view.has_attribute(function, |it| matches!(it, AttributeKind::ReturnsTwice))
        || matches!(
            view.name(function).trim_start_matches('_'),
            "setjmp" | "sigsetjmp" | "builtin_setjmp" | "vfork" | "getcontext"
        )
}

/// Tells what an operation does with the operands that may be names.
fn for_each_role<'a>(
    view: &View<'_, 'a>,
    expr: &'a Expr<'a>,
    mut each: impl FnMut(&'a Expr<'a>, Role),
) {
    use UnaryOperator::{AddressOf, PostDecrement, PostIncrement, PreDecrement, PreIncrement};
    match &expr.kind {
        ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand }
        | ExprKind::Unary {
            operator: PreIncrement | PreDecrement | PostIncrement | PostDecrement,
            operand,
        } => {
            each(operand.without_parens(), Role::Read);
        }
        ExprKind::CompoundAssign(it) => each(it.left.without_parens(), Role::Read),
        ExprKind::Binary {
            operator: BinaryOperator::Assign | BinaryOperator::Comma,
            left: operand,
            ..
        }
        | ExprKind::Cast { kind: CastKind::ToVoid, operand } => {
            each(operand.without_implicit(), Role::Ignored)
        }
        ExprKind::Call(call) => {
            let is_const = |it: &&Expr<'a>| {
                view.types
                    .pointee(it.ty)
                    .is_some_and(|it| view.types.qualifiers(it).contains(Qualifiers::CONST))
            };
            for argument in call.arguments.iter().filter(is_const) {
                if let ExprKind::Unary { operator: AddressOf, operand } =
                    &argument.without_casts().kind
                {
                    each(operand.without_parens(), Role::ConstPointer);
                }
            }
        }
        _ => {}
    }
}
