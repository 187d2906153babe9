//! What sema learns in passing about an OpenCL unit, so that its lints need not walk the tree.

use rcfe_ast::{BuiltinType, DeclId, DeclKind};
use rcfe_base::Span;
use rcfe_platform::Extension;

use crate::Sema;

/// A call, in a function's body, of a function by its name.
#[derive(Clone, Copy, Debug)]
pub struct CallSite {
    /// The definition that it stands in, perhaps inside a block literal.
    pub caller: DeclId,
    pub callee: DeclId,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Facts {
    /// In source order, so the calls of one function are adjacent.
    pub calls: Vec<CallSite>,
    /// The objects and members of type `half` that no pragma's `cl_khr_fp16` covers.
    pub unguarded_halves: Vec<DeclId>,
}

impl Sema<'_, '_> {
    #[inline]
    pub(crate) fn note_call(&mut self, callee: Option<DeclId>, span: Span) {
        let (Some(callee), true) = (callee, self.language.is_opencl()) else { return };
        let functions = std::iter::successors(self.function.as_ref(), |it| it.enclosing.as_deref());
        if let Some(outermost) = functions.last() {
            self.opencl_library.calls.push(CallSite { caller: outermost.decl, callee, span });
        }
    }

    /// The facts about the unit so far; `None` unless it is OpenCL C.
    pub fn take_opencl_facts(&mut self) -> Option<Facts> {
        self.language.opencl?;
        let halves = self.decls.iter().filter(|(_, decl)| {
            matches!(decl.kind, DeclKind::Variable(_) | DeclKind::Field(_))
                && self.types.builtin(self.types.innermost_element(decl.ty))
                    == Some(BuiltinType::Half)
                && !self.is_extension_enabled(Extension::Fp16, decl.location)
        });
        let unguarded_halves = halves.map(|(id, _)| id).collect();
        Some(Facts { calls: std::mem::take(&mut self.opencl_library.calls), unguarded_halves })
    }
}
