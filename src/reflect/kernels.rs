//! Describes kernels as `clGetKernelArgInfo` and `clGetKernelWorkGroupInfo` would.

use rcfe_ast::visit::{Flow, Visitor};
use rcfe_ast::{
    AddressSpace, AttributeKind, BuiltinType, Decl, DeclId, DeclKind, Expr, ExprKind, Tree,
    TypeKind,
};
use rcfe_base::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};

use super::collect::Collector;
use super::shape::Passing;
use super::{Kernel, Parameter};

impl Collector<'_, '_> {
    pub(super) fn kernels(&mut self) -> Vec<Kernel> {
        let tree = self.tree;
        let definitions = tree.top_level.iter().filter_map(|&id| match tree.decls[id].kind {
            DeclKind::Function(function) if function.is_kernel && function.body.is_some() => {
                Some((id, &tree.decls[id], function.parameters))
            }
            _ => None,
        });
        let bodies =
            definitions.clone().map(|(id, decl, _)| (decl.name, Body::of(tree, id))).collect();
        let describe = |(_, decl, parameters): (_, &Decl<'_>, &[DeclId])| Kernel {
            name: self.name(decl.name),
            parameters: parameters.iter().map(|&id| self.parameter(id)).collect(),
            reqd_work_group_size: decl.attributes.iter().find_map(|attribute| {
                match attribute.kind {
                    AttributeKind::ReqdWorkGroupSize { x_dim, y_dim, z_dim, .. } => {
                        Some([x_dim, y_dim, z_dim])
                    }
                    _ => None,
                }
            }),
            local_memory_bytes: local_memory(decl.name, &bodies),
        };
        definitions.map(describe).collect()
    }

    fn parameter(&mut self, id: DeclId) -> Parameter {
        let (decl, types) = (&self.tree.decls[id], &self.tree.types);
        let name = self.name(decl.name);
        let (address_space, access, passing) = match types.kind(decl.ty) {
            TypeKind::Pointer(pointee) => {
                let element = types.is_complete(pointee).then(|| self.shape(pointee, &name));
                match types.address_space(pointee) {
                    AddressSpace::Local => ("local", "none", Passing::Local(element)),
                    AddressSpace::Constant => ("constant", "none", Passing::Buffer(element)),
                    _ => ("global", "none", Passing::Buffer(element)),
                }
            }
            TypeKind::Image(_, access) => ("global", access.spelling(), Passing::Handle("Image")),
            TypeKind::Pipe(_, access) => ("global", access.spelling(), Passing::Handle("Pipe")),
            TypeKind::Builtin(BuiltinType::Sampler) => {
                ("private", "none", Passing::Handle("Sampler"))
            }
            TypeKind::Builtin(BuiltinType::Queue) => ("private", "none", Passing::Handle("Queue")),
            _ => ("private", "none", Passing::Value(self.shape(decl.ty, &name))),
        };
        let (size, align) = types.layout(decl.ty).map_or((0, 1), |it| (it.size, it.align));
        let ty = self.spell(types.unqualified(decl.ty));
        Parameter { name, ty, address_space, access, size, align, passing }
    }
}

/// What a kernel's own body adds to its local memory.
struct Body<'t, 'a> {
    tree: &'t Tree<'a>,
    local_bytes: u64,
    called_kernels: Vec<Option<Symbol>>,
}

impl<'t, 'a> Body<'t, 'a> {
    fn of(tree: &'t Tree<'a>, kernel: DeclId) -> Self {
        let mut body = Self { tree, local_bytes: 0, called_kernels: Vec::new() };
        tree.walk_from(kernel.into(), &mut body);
        body
    }
}

impl<'a> Visitor<'a> for Body<'_, 'a> {
    fn enter_decl(&mut self, _: DeclId, decl: &Decl<'a>) -> Flow {
        let types = &self.tree.types;
        if matches!(decl.kind, DeclKind::Variable(_))
            && types.address_space(decl.ty) == AddressSpace::Local
        {
            self.local_bytes = self.local_bytes.saturating_add(types.size_of(decl.ty).unwrap_or(0));
        }
        Flow::Descend
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        if let ExprKind::DeclRef(id) = expr.kind
            && matches!(self.tree.decls[id].kind, DeclKind::Function(function) if function.is_kernel)
        {
            self.called_kernels.push(self.tree.decls[id].name);
        }
        Flow::Descend
    }
}

fn local_memory(kernel: Option<Symbol>, bodies: &FxHashMap<Option<Symbol>, Body<'_, '_>>) -> u64 {
    let (mut pending, mut seen, mut total) = (vec![kernel], FxHashSet::default(), 0_u64);
    while let Some(name) = pending.pop() {
        if let Some(body) = bodies.get(&name).filter(|_| seen.insert(name)) {
            total = total.saturating_add(body.local_bytes);
            pending.extend(&body.called_kernels);
        }
    }
    total
}
