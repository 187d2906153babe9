//! The host's call of a kernel. Each parameter gets an object: the buffer or the image that it
//! names, or else the constant memory that its value is read from.

use rcfe_ast::{AddressSpace, DeclId, TypeKind};

use super::place::{Place, Selection};
use super::{Lowering, NOTHING};
use crate::simulation::address;
use crate::simulation::program::{FunctionId, Operand, Operation};

impl Lowering<'_, '_> {
    pub(super) fn entry(mut self, kernel: DeclId, id: FunctionId) -> FunctionId {
        let parameters = self.view.function(kernel).map_or(&[][..], |it| it.parameters);
        let values: Vec<_> = (0..parameters.len())
            .map(|position| match self.program.function(id).parameters[position].register {
                Some(_) => self.argument(parameters[position]),
                None => NOTHING,
            })
            .collect();
        self.pass(&values);
        let site = self.mark(self.view.decls[kernel].location.into());
        self.effect(Operation::Call(id, site), [NOTHING; 2]);
        self.draft.function.local_objects = self.program.function(id).local_objects.clone();
        self.finish()
    }

    fn argument(&mut self, parameter: DeclId) -> Operand {
        let (types, decl) = (self.view.types, &self.view.decls[parameter]);
        let (ty, space) = match types.pointee(decl.ty) {
            Some(element) => (element, self.space_of(element)),
            None => (decl.ty, AddressSpace::Constant),
        };
        let object = self.add_object(Some(parameter), ty, space);
        if types.is_pointer(decl.ty) || matches!(types.kind(ty), TypeKind::Image(..)) {
            let buffer = &mut self.program.objects[object.0 as usize];
            // A driver aligns a buffer for the widest vector.
            (buffer.size, buffer.alignment) = (None, u32::MAX);
            return Operand::Number(address::start_of(object));
        }
        let place = self.whole_object(object, decl.span);
        match types.vector(ty).filter(|_| self.integer(ty).is_some()) {
            Some((_, count)) => self.load(&Place::Components(
                Box::new(place),
                Selection { lanes: 0x3210, count, vector: ty },
            )),
            None => self.load(&place),
        }
    }
}
