//! The attributes that tell an analyzer about locks and reference counts.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::BridgeRelated;
use rcfe_ast::{AttributeKind, DeclKind, Expr, Type, TypeKind};

use super::reader::Reader;
use crate::scope::{Namespace, ScopeKind};

impl<'a> Reader<'_, '_, 'a> {
    /// Runs `read` with a function's parameters, or the fields before a field, in scope.
    pub fn with_names_of_subject<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut names = self.parameter_decls().to_vec();
        if let Some(DeclKind::Field(field)) = self.decl().map(|decl| decl.kind) {
let record = self.sema.types.record(field.record).decl;
let inside = self.sema.decls.iter().rev().take_while(|&(id, _)| Some(id) != record);
names.extend(inside.filter_map(|(id, decl)| {
 matches!(decl.kind, DeclKind::Field(other) if other.record == field.record).then_some(id)
}));
}
        self.sema.scopes.open(ScopeKind::Prototype);
        for decl in names {
            if let Some(name) = self.sema.decls[decl].name {
                self.sema.scopes.bind(Namespace::Ordinary, name, decl);
            }
        }
        let result = read(self);
        self.sema.scopes.close();
        result
    }

    /// The locks that the arguments from `first` on denote.
    pub fn locks(&mut self, first: usize) -> Option<&'a [&'a Expr<'a>]> {
        self.with_names_of_subject(|it| it.list(first, Self::expr))
    }

    pub fn success_value(&mut self) -> Option<&'a Expr<'a>> {
        let value = self.expr(0)?;
        match self.sema.types.is_integer(value.ty) {
            true => Some(value),
            false => self.wrong_sort(0, "an integer or a `bool`"),
        }
    }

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
}
