//! The attributes of OpenCL kernels (OpenCL C 6.9.2), and the vendors' own.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::{AttributeKind, DeclKind, Expr, TypeKind};
use rcfe_base::messages;

use super::reader::Reader;

messages! {
    NEGATIVE_SIZE: Warning("invalid-sub-group-size") "no device has sub-groups of size {}";
    NOT_A_KERNEL: Error "attribute `{}` applies only to kernels, and `{}` is not one";
}

impl<'a> Reader<'_, '_, 'a> {
    fn require_kernel(&self) -> Option<()> {
        let decl = self.decl()?;
        if matches!(decl.kind, DeclKind::Function(function) if function.is_kernel) {
            return Some(());
        }
        let name = self.sema.name_of(self.decl_id()?);
        let diagnostic = NOT_A_KERNEL.with(self.attribute.span, &[&self.name(), &name]);
        self.sema.report(diagnostic.placed_at(decl.location).help("declare it `kernel void`"));
        None
    }

    pub fn kernel_number(&mut self, index: usize, least: u32) -> Option<u32> {
        let number = self.number_in(index, least, u32::MAX)?;
        self.require_kernel().map(|()| number)
    }

    pub fn sub_group_size(&mut self) -> Option<u32> {
        let (argument, value) = self.constant(0)?;
        let Ok(negative @ ..0) = i32::try_from(value) else { return self.kernel_number(0, 1) };
        self.sema.report(NEGATIVE_SIZE.with(argument.span, &[&negative]));
        self.require_kernel().map(|()| negative as u32)
    }

    /// The driver decides what a full wave is, so the tree keeps nothing of this.
    pub fn qualcomm_sub_group_size(&self) -> Option<AttributeKind<'a>> {
        if !self.sema.language.supports(rcfe_platform::Extension::QualcommRequiredSubgroupSize) {
            return self.ignore("needs a device with `cl_qcom_reqd_sub_group_size`");
        }
        self.require(matches!(self.string(0)?, "half" | "full"), "takes \"half\" or \"full\"")?;
        self.require_kernel().and(None)
    }

    pub fn vec_type_hint(&mut self) -> Option<AttributeKind<'a>> {
        let (ty, types) = (self.ty(0)?, &self.sema.types);
        let fits = matches!(types.kind(ty), TypeKind::ExtVector { .. })
            || types.is_floating(ty)
            || (types.is_integer(ty) && !types.is_bool(ty));
        self.require(fits, "needs a vector type, or a type that vectors are made of")?;
        self.require_kernel().map(|()| VecTypeHint(ty))
    }

    /// A least and, if written, a greatest value; 0 leaves a bound open.
    fn bounds(&mut self) -> Option<(&'a Expr<'a>, Option<&'a Expr<'a>>)> {
        let least = self.kernel_number(0, 0)?;
        let most = self.optional(1, |it, index| it.kernel_number(index, 0))?.unwrap_or(0);
        self.require(least != 0 || most == 0, "needs a maximum of 0 when the minimum is 0")?;
        self.require(most == 0 || least <= most, "has a minimum above its maximum")?;
        Some((self.expr(0)?, self.optional(1, Self::expr)?))
    }

    pub fn flat_work_group_size(&mut self) -> Option<AttributeKind<'a>> {
        let (min, max) = self.bounds()?;
        Some(AMDGPUFlatWorkGroupSize { min, max: max? })
    }

    pub fn waves_per_eu(&mut self) -> Option<AttributeKind<'a>> {
        self.bounds().map(|(min, max)| AMDGPUWavesPerEU { min, max })
    }

    pub fn max_num_work_groups(&mut self) -> Option<AttributeKind<'a>> {
        let count =
            |it: &mut Self, index| it.number_in(index, 1, u32::MAX).and_then(|_| it.expr(index));
        self.list(0, count).map(AMDGPUMaxNumWorkGroups)
    }

    pub fn device_kernel(&self) -> Option<AttributeKind<'a>> {
        self.expect(self.sema.language.is_opencl(), "is for code that runs on a device")?;
        Some(OpenCLKernel)
    }
}
