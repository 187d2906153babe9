//! Describes kernels as `clGetKernelArgInfo` and `clGetKernelWorkGroupInfo` would.

use rcfe_analysis::call_graph::{CallGraph, LocalMemory, Node};
use rcfe_ast::{AddressSpace, AttributeKind, BuiltinType, DeclId, TypeKind};

use super::collect::Collector;
use super::shape::Passing;
use super::{Kernel, Parameter};

impl Collector<'_, '_> {
    pub(super) fn kernels(&mut self, graph: &CallGraph<'_>) -> Vec<Kernel> {
        let view = self.view;
        let describe = |(node, memory): (&Node<'_>, LocalMemory)| {
            let function = view.function(node.definition).filter(|it| it.is_kernel)?;
            let mut attributes = view.decls[node.definition].attributes.iter();
            Some(Kernel {
                name: view.name(node.definition).into(),
                parameters: function.parameters.iter().map(|&id| self.parameter(id)).collect(),
                reqd_work_group_size: attributes.find_map(|attribute| match attribute.kind {
                    AttributeKind::ReqdWorkGroupSize { x_dim, y_dim, z_dim, .. } => {
                        Some([x_dim, y_dim, z_dim])
                    }
                    _ => None,
                }),
                local_memory_bytes: memory.total,
            })
        };
        graph.nodes.iter().zip(LocalMemory::of_each(view, graph)).filter_map(describe).collect()
    }

    fn parameter(&mut self, id: DeclId) -> Parameter {
        let (decl, types) = (&self.view.decls[id], self.view.types);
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
        let ty = self.view.spell(types.unqualified(decl.ty));
        Parameter { name, ty, address_space, access, size, align, passing }
    }
}
