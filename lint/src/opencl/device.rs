//! `device-limit`: a kernel that compiles, but needs more than a device has.

use rcfe_ast::{AccessQualifier, AddressSpace, BuiltinType, DeclId, DeclKind, Type, TypeKind};
use rcfe_base::{Diagnostic, messages};
pub(super) use rcfe_platform::opencl::DeviceLimits;

use crate::Unit;
use rcfe_analysis::call_graph::{CallGraph, LocalMemory};
use rcfe_analysis::required_local_size;

messages! {
    LOCAL_MEMORY: DefaultError("device-limit") "`{}` needs {} bytes of `local` memory, but the device has {}";
    PARAMETER_SIZE: DefaultError("device-limit") "the parameters of `{}` take {} bytes, but the device allows {}";
    CONSTANT_PARAMETERS: DefaultError("device-limit") "`{}` has {} pointers to `constant` memory as parameters, but the device allows {}";
    TOO_MANY: DefaultError("device-limit") "`{}` has {} {}, but the device allows {}";
    CONSTANT_SIZE: DefaultError("device-limit") "`{}` takes {} bytes of `constant` memory, but the device allows {}";
    WORK_GROUP_SIZE: DefaultError("device-limit") "`{}` requires {} work-items in a work-group, but the device allows {}";
    WORK_GROUP_EXTENT: DefaultError("device-limit") "`{}` requires {} work-items in dimension {}, but the device allows {}";
}

pub(crate) fn check(unit: Unit<'_, '_>, graph: &CallGraph<'_>, limits: &DeviceLimits) {
    for (node, memory) in graph.nodes.iter().zip(LocalMemory::of_each(*unit, graph)) {
        if unit.function(node.definition).is_some_and(|it| it.is_kernel) {
            check_local_memory(unit, node.definition, memory, limits);
            check_parameters(unit, node.definition, limits);
            check_counts(unit, node.definition, limits);
            check_work_group(unit, node.definition, limits);
        }
    }
    for (id, decl) in unit.decls.iter() {
        if let DeclKind::Variable(variable) = decl.kind
            && variable.initializer.is_some()
            && unit.types.address_space(decl.ty) == AddressSpace::Constant
            && size(unit, decl.ty) > limits.constant_buffer_size
        {
            let (name, size) = (unit.name(id), size(unit, decl.ty));
            let diagnostic =
                CONSTANT_SIZE.with(decl.location, &[&name, &size, &limits.constant_buffer_size]);
            unit.session.report(diagnostic.help("pass the table in a `global` buffer"));
        }
    }
}

fn size(unit: Unit<'_, '_>, ty: Type) -> u64 {
    unit.types.size_of(ty).unwrap_or(0)
}

fn point_at(
    unit: Unit<'_, '_>,
    diagnostic: Diagnostic,
    largest: Option<(u64, DeclId)>,
) -> Diagnostic {
    largest.into_iter().fold(diagnostic, |diagnostic, (size, decl)| {
        diagnostic.also(unit.decls[decl].location, format!("the largest takes {size} bytes"))
    })
}

fn check_local_memory(
    unit: Unit<'_, '_>,
    kernel: DeclId,
    LocalMemory { total, largest }: LocalMemory,
    limits: &DeviceLimits,
) {
    if total > limits.local_memory {
        let diagnostic = LOCAL_MEMORY
            .with(unit.decls[kernel].location, &[&unit.name(kernel), &total, &limits.local_memory]);
        unit.session.report(point_at(unit, diagnostic, largest).help("work on smaller tiles"));
    }
}

fn check_parameters(unit: Unit<'_, '_>, kernel: DeclId, limits: &DeviceLimits) {
    let (name, at) = (unit.name(kernel), unit.decls[kernel].location);
    let parameters = unit.function(kernel).map_or(&[][..], |function| function.parameters);
    let sized = parameters.iter().map(|&decl| (size(unit, unit.decls[decl].ty), decl));
    let total = sized.clone().map(|(size, _)| size).fold(0, u64::saturating_add);
    if total > limits.parameter_size {
        let diagnostic = PARAMETER_SIZE.with(at, &[&name, &total, &limits.parameter_size]);
        let help = "put large values in a buffer, and pass a pointer to it";
        unit.session.report(point_at(unit, diagnostic, sized.max()).help(help));
    }
    let pointees = parameters.iter().filter_map(|&it| unit.types.pointee(unit.decls[it].ty));
    let count =
        pointees.filter(|&it| unit.types.address_space(it) == AddressSpace::Constant).count();
    if count as u64 > limits.constant_parameters {
        let diagnostic =
            CONSTANT_PARAMETERS.with(at, &[&name, &count, &limits.constant_parameters]);
        unit.session.report(diagnostic.help("make some of them `global const`"));
    }
}

fn check_counts(unit: Unit<'_, '_>, kernel: DeclId, limits: &DeviceLimits) {
    use AccessQualifier::{ReadOnly, ReadWrite, WriteOnly};
    let parameters = unit.function(kernel).map_or(&[][..], |function| function.parameters);
    let kinds = parameters.iter().map(|&it| unit.types.kind(unit.decls[it].ty));
    let images = |wanted| {
        kinds.clone().filter(|kind| matches!(*kind, TypeKind::Image(_, it) if it == wanted)).count()
    };
    let samplers = kinds.clone().filter(|&kind| kind == TypeKind::Builtin(BuiltinType::Sampler));
    // A device without `read_write` images states a limit of 0 for them, whatever else it can write.
    let writable = if images(ReadWrite) > 0 { images(ReadWrite) + images(WriteOnly) } else { 0 };
    let in_one_image = "put several in one image array";
    for (count, what, limit, help) in [
        (parameters.len(), "parameters", limits.parameters, "gather values in a `struct`"),
        (images(ReadOnly), "`read_only` images", limits.read_images, in_one_image),
        (images(WriteOnly), "`write_only` images", limits.write_images, in_one_image),
        (writable, "images that it can write", limits.writable_images, in_one_image),
        (samplers.count(), "samplers", limits.samplers, "let images share a sampler"),
    ] {
        if count as u64 > limit {
            let (name, at) = (unit.name(kernel), unit.decls[kernel].location);
            let help = if limit == 0 { "use a buffer instead" } else { help };
            unit.session.report(TOO_MANY.with(at, &[&name, &count, &what, &limit]).help(help));
        }
    }
}

fn check_work_group(unit: Unit<'_, '_>, kernel: DeclId, limits: &DeviceLimits) {
    let Some(extents) = required_local_size(&unit, kernel).map(|it| it.map(u64::from)) else {
        return;
    };
    let (name, at) = (unit.name(kernel), unit.decls[kernel].location);
    let total = extents.into_iter().fold(1, u64::saturating_mul);
    let diagnostic = if total > limits.work_group_size {
        WORK_GROUP_SIZE.with(at, &[&name, &total, &limits.work_group_size])
    } else if let Some(index) = (0..3).find(|&it| extents[it] > limits.work_item_sizes[it]) {
        WORK_GROUP_EXTENT
            .with(at, &[&name, &extents[index], &index, &limits.work_item_sizes[index]])
    } else {
        return;
    };
    unit.session.report(diagnostic.help("lower `reqd_work_group_size`"));
}
