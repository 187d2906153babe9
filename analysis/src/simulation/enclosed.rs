//! Finds the private objects that are as good as registers: their address goes nowhere, and each
//! access is to a fixed place inside them. No such access can be a witness.

use rcfe_ast::AddressSpace;

use super::program::{Detail, Function, Instruction, ObjectId, Operand, Operation, Program};

#[derive(Default)]
pub(super) struct Enclosed {
    /// The lowest object that the function declares.
    first: u32,
    /// By object from there on.
    is_enclosed: Vec<bool>,
}

impl Enclosed {
    pub fn new(function: &Function, program: &Program) -> Self {
        let declared = function.code.iter().filter_map(|it| match it.operation {
            Operation::Declare { object, .. } => Some(object),
            _ => None,
        });
        let private = declared.filter(|&it| program.object(it).space == AddressSpace::Private);
        let objects: Vec<_> = private.map(|it| it.0).collect();
        let (Some(&first), Some(&last), Detail::Addresses) =
            (objects.iter().min(), objects.iter().max(), program.detail)
        else {
            return Self::default();
        };
        let mut found = Self { first, is_enclosed: vec![false; (last - first) as usize + 1] };
        objects.iter().for_each(|object| found.is_enclosed[(object - first) as usize] = true);
        for instruction in &function.code {
            for (position, operand) in instruction.operands.iter().enumerate() {
                if let Operand::Number(address) = *operand
                    && let Some((object, offset)) = program.locate(address)
                    && let Some(index) = found.index(object)
                {
                    found.is_enclosed[index] =
                        position == 0 && is_harmless(instruction, object, offset, program);
                }
            }
        }
        found
    }

    /// A bound on the indices.
    pub fn count(&self) -> usize {
        self.is_enclosed.len()
    }

    /// The index of an enclosed object.
    #[inline]
    pub fn index(&self, object: ObjectId) -> Option<usize> {
        let index = object.0.wrapping_sub(self.first) as usize;
        self.is_enclosed.get(index)?.then_some(index)
    }

    /// The index of the enclosed object that an access is to.
    #[inline]
    pub fn accessed(&self, access: &Instruction, program: &Program) -> Option<usize> {
        let Operand::Number(address) = access.operands[0] else { return None };
        self.index(program.locate(address)?.0)
    }
}

fn is_harmless(
    instruction: &Instruction,
    object: ObjectId,
    offset: i64,
    program: &Program,
) -> bool {
    let Operation::Access(site) = instruction.operation else { return false };
    let (site, object) = (program.site(site), program.object(object));
    let end = offset + i64::from(site.size);
    offset >= 0
        && object.size.is_some_and(|size| end <= size.into())
        && site.alignment <= object.alignment
        && offset % i64::from(site.alignment.max(1)) == 0
        && site.atomic.is_none()
}
