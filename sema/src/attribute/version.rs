//! The attributes that let several functions share a name and a type.

use rcfe_ast::{AttributeKind, DeclId, DeclKind};

use super::{AttributeList, Written};
use crate::Sema;

/// Whether a written attribute's arguments are exactly `names`, in quotes or not.
fn lists(attribute: &Written<'_>, names: &[&str]) -> bool {
    let words = attribute.tokens.iter().filter(|&&token| token != b",");
    let words = words.map(|token| {
        token.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).unwrap_or(token)
    });
    words.flatten().copied().eq(names.iter().flat_map(|name| name.bytes()))
}

impl<'a> Sema<'_, 'a> {
    /// Whether the function `decl`, which is about to get `list`, is no redeclaration of `earlier`
    /// but stands beside it: a version for another processor, or an overload that differs only in
    /// `enable_if` or `pass_object_size`.
    pub(crate) fn is_another_version(
        &self,
        earlier: DeclId,
        decl: DeclId,
        list: &AttributeList,
    ) -> bool {
        use AttributeKind::*;
        let attributes = self.decls[earlier].attributes;
        let differs = |written: &Written<'_>| {
            attributes.iter().any(|old| match (written.name, old.kind) {
                ("target", Target(name)) | ("target_version", TargetVersion(name)) => {
                    !lists(written, &[name])
                }
                ("cpu_specific", CPUSpecific(names)) => !lists(written, names),
                ("cpu_specific", CPUDispatch(_)) | ("cpu_dispatch", CPUSpecific(_)) => true,
                _ => false,
            })
        };
        if self.written_in(list).any(differs) {
            return true;
        }
        let is_overloaded =
            list.is_overloadable() || attributes.iter().any(|it| matches!(it.kind, Overloadable));
        is_overloaded
            && (self.written_in(list).any(|written| written.name == "enable_if")
                || attributes.iter().any(|it| matches!(it.kind, EnableIf { .. }))
                || !self.sized_parameters(earlier).eq(self.sized_parameters(decl)))
    }

    /// The positions of the parameters with `pass_object_size`.
    fn sized_parameters(&self, function: DeclId) -> impl Iterator<Item = usize> {
        let parameters = match self.decls[function].kind {
            DeclKind::Function(function) => function.parameters,
            _ => &[],
        };
        let is_size =
            |kind: &AttributeKind<'_>| matches!(kind, AttributeKind::PassObjectSize { .. });
        (0..parameters.len()).filter(move |&at| self.carries_attribute(parameters[at], is_size))
    }
}
