//! The attributes that steer how a function's code is made.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::AttributeForm;
use rcfe_ast::{AttributeKind, DeclKind};
use rcfe_base::messages;
use rcfe_platform::Attributes;

use super::reader::{Reader, Subject};

messages! {
    UNKNOWN_SANITIZER: Warning("unknown-sanitizers") "attribute `{}` names an unknown sanitizer, `{}`";
}

const SANITIZERS: &str = "address alignment all alloc-token array-bounds bool bounds builtin cfi \
    cfi-cast-strict cfi-derived-cast cfi-icall cfi-mfcall cfi-nvcall cfi-unrelated-cast cfi-vcall \
    coverage dataflow enum float-cast-overflow float-divide-by-zero function fuzzer fuzzer-no-link \
    hwaddress implicit-bitfield-conversion implicit-conversion implicit-integer-arithmetic-value-change \
    implicit-integer-conversion implicit-integer-sign-change implicit-integer-truncation \
    implicit-signed-integer-truncation implicit-unsigned-integer-truncation integer \
    integer-divide-by-zero kcfi kernel-address kernel-hwaddress kernel-memory leak local-bounds \
    memory memtag memtag-globals memtag-heap memtag-stack nonnull-attribute null nullability \
    nullability-arg nullability-assign nullability-return numerical objc-cast object-size \
    pointer-compare pointer-overflow pointer-subtract realtime return returns-nonnull-attribute \
    safe-stack scudo shadow-call-stack shift shift-base shift-exponent signed-integer-overflow \
    thread type undefined undefined-trap unreachable unsigned-integer-overflow unsigned-shift-base \
    vla-bound vptr";

impl<'a> Reader<'_, '_, 'a> {
    pub fn on_inline_function(&self, kind: AttributeKind<'a>) -> Option<AttributeKind<'a>> {
        let is_inline = matches!(self.decl()?.kind, DeclKind::Function(f) if f.is_inline);
        self.expect(is_inline, "applies only to `inline` functions").map(|()| kind)
    }

    /// On a statement, only the `[[clang::...]]` form counts.
    pub fn about_inlining(&self, kind: AttributeKind<'a>) -> Option<AttributeKind<'a>> {
        let on_statement = matches!(self.subject, Subject::Stmt(_));
        let is_standard = self.attribute.form == AttributeForm::Standard;
        self.expect(
            !on_statement || is_standard,
            "applies to a statement only in `[[clang::...]]`",
        )?;
        Some(kind)
    }

    pub fn nomerge(&self) -> Option<AttributeKind<'a>> {
        let fits = self.decl().is_none() || self.function().is_some();
        self.expect(fits, "applies to a variable only if that points to a function")
            .map(|()| NoMerge)
    }

    pub fn patchable_function_entry(&mut self) -> Option<AttributeKind<'a>> {
        let count = self.number_in(0, 0, u32::MAX)?;
        let offset = self.optional(1, |it, index| it.number_in(index, 0, count))?.unwrap_or(0);
        Some(PatchableFunctionEntry { count, offset })
    }

    pub fn priority(&mut self) -> Option<u32> {
        Some(self.optional(0, Self::number)?.unwrap_or(u16::MAX.into()))
    }

    pub fn no_sanitize(&mut self) -> Option<AttributeKind<'a>> {
        let sanitizers = self.strings()?;
        for &name in sanitizers {
            if !SANITIZERS.split(' ').any(|known| known == name) {
                self.complain::<()>(&UNKNOWN_SANITIZER, name);
            }
        }
        Some(NoSanitize(sanitizers))
    }

    pub fn target_clones(&mut self) -> Option<AttributeKind<'a>> {
        self.require_versions(Attributes::FunctionVersions)?;
        let clones = self.strings()?;
        let has_default =
            clones.iter().flat_map(|list| list.split(',')).any(|name| name.trim() == "default");
        let is_x86 = self.sema.session.target.has_attributes(Attributes::X86);
        self.require(has_default || !is_x86, "needs \"default\" among its targets")?;
        Some(TargetClones(clones))
    }
}
