//! An editor's questions. Each takes a file and a byte offset, and answers in plain types.

mod comment;
mod completion;
mod hover;
mod outline;
mod scope;
mod signature;

pub use completion::{Completion, CompletionKind};
pub use hover::Hover;
pub use outline::OutlineItem;
pub use signature::{CallHelp, Signature};

use rcfe_ast::{AddressSpace, DeclId, Speller, Type};

use crate::Index;

impl Index<'_, '_> {
    /// `name` declared with a type, without the `private` that OpenCL C gives every local object.
    fn declare(self, ty: Type, name: &str) -> String {
        let qualifiers = ty.local_qualifiers();
        let ty = match qualifiers.address_space() {
            AddressSpace::Private => {
                ty.without_local_qualifiers().qualified(qualifiers.in_space(AddressSpace::Default))
            }
            _ => ty,
        };
        Speller::for_tree(self.tree).declaration(ty, name)
    }

    /// A declaration's name; empty if it has none.
    fn name_of(&self, decl: DeclId) -> &str {
        self.tree.decls[decl].name.map_or("", |name| self.tree.symbols.name(name))
    }
}
