//! The attributes by which C headers speak to Objective-C, Swift and Apple's frameworks.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::BridgeRelated;
use rcfe_ast::{AttributeKind, DeclKind, Qualifiers, Type, TypeKind};

use super::reader::Reader;

impl<'a> Reader<'_, '_, 'a> {
    pub fn cf_result(&self, kind: AttributeKind<'a>) -> Option<AttributeKind<'a>> {
        let (decl, types) = (self.decl()?, &self.sema.types);
        if matches!(decl.kind, DeclKind::Function(_)) {
            return self.on_pointer_result(kind);
        }
        let is_slot = types.pointee(decl.ty).is_some_and(|ty| types.is_pointer(ty));
        self.expect(is_slot, "applies to a parameter only if that points to a pointer")
            .map(|()| kind)
    }

    /// A block, or a typedef with `NSObject`.
    fn is_retainable(&self, ty: Type) -> bool {
        let types = &self.sema.types;
        let is_object = |kind: &AttributeKind<'_>| matches!(kind, ObjCNSObject);
        let mut layers =
            std::iter::successors(Some(ty), |&ty| types.written_kind(ty).sugar_target());
        layers.any(|ty| match types.written_kind(ty) {
            TypeKind::Typedef { decl, .. } => self.sema.carries_attribute(decl, is_object),
            kind => matches!(kind, TypeKind::BlockPointer(_)),
        })
    }

    pub fn on_retainable(&self, kind: AttributeKind<'a>) -> Option<AttributeKind<'a>> {
        let decl = self.decl()?;
        let ty = self.sema.types.as_function(decl.ty).map_or(decl.ty, |function| function.result);
        self.expect(self.is_retainable(ty), "applies only to Objective-C objects").map(|()| kind)
    }

    pub fn objc_precise_lifetime(&self) -> Option<AttributeKind<'a>> {
        self.require(self.is_retainable(self.decl()?.ty), "applies only to Objective-C objects")?;
        Some(ObjCPreciseLifetime)
    }

    pub fn ns_object(&self) -> Option<AttributeKind<'a>> {
        let (decl, types) = (self.decl()?, &self.sema.types);
        self.expect(matches!(decl.kind, DeclKind::Typedef), "applies only to typedefs")?;
        let is_opaque = |ty| types.is_void(ty) || types.as_record(ty).is_some();
        self.require(
            types.pointee(decl.ty).is_some_and(is_opaque),
            "needs a pointer to a structure or to `void`",
        )?;
        Some(ObjCNSObject)
    }

    pub fn objc_bridge(&self) -> Option<AttributeKind<'a>> {
        let (decl, types, class) = (self.decl()?, &self.sema.types, self.identifier(0)?);
        let is_any_object =
            class == "id" && types.pointee(decl.ty).is_some_and(|ty| types.is_void(ty));
        let fits = is_any_object || !matches!(decl.kind, DeclKind::Typedef);
        self.require(fits, "applies to a typedef only as `objc_bridge(id)` on `void *`")?;
        Some(ObjCBridge(class))
    }

    pub fn objc_bridge_related(&self) -> Option<AttributeKind<'a>> {
        let mut related = BridgeRelated::default();
        related.related_class = self.identifier(0)?;
        let mut methods =
            self.token_groups().skip(1).map(|tokens| self.sema.attribute_text(&tokens.concat()));
        let (Some(class_method), Some(instance_method)) = (methods.next(), methods.next()) else {
            return self.refuse("takes a class and two methods, which may be left empty");
        };
        (related.class_method, related.instance_method) = (class_method, instance_method);
        Some(ObjCBridgeRelated(self.sema.session.alloc(related)))
    }

    pub fn mig_server_routine(&self) -> Option<AttributeKind<'a>> {
        let is_status = matches!(self.sema.types.written_kind(self.function()?.result),
            TypeKind::Typedef { target, .. } if self.sema.types.same(target, Type::INT));
        self.expect(is_status, "applies only to functions that return `kern_return_t`")?;
        Some(MIGServerRoutine)
    }

    pub fn swift_parameter(&self, kind: AttributeKind<'a>) -> Option<AttributeKind<'a>> {
        let types = &self.sema.types;
        let pointee = types.pointee(self.decl()?.ty);
        self.require(pointee.is_some(), "applies only to pointers")?;
        if matches!(kind, SwiftErrorResult) {
            let is_slot = |ty| types.is_pointer(ty) && types.qualifiers(ty) == Qualifiers::NONE;
            self.require(
                pointee.is_some_and(is_slot),
                "needs a pointer to an unqualified pointer",
            )?;
        }
        Some(kind)
    }
}
