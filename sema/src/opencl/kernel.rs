//! The rules for kernels and their parameters (OpenCL C 6.9.1 and 6.11).

use std::cell::RefCell;

use rcfe_ast::{
    AddressSpace, BuiltinType, Decl, DeclId, DeclKind, RecordId, StorageClass, Type, TypeKind,
};
use rcfe_base::{Diagnostic, Location, messages};
use rcfe_platform::{Extension, OpenClVersion};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Sema;

messages! {
    NAMED_MAIN: Error "OpenCL C does not allow a function named `main`";
    RESULT_IN_ADDRESS_SPACE: Error "the result of a function cannot have an address space";
    STATIC_KERNEL: Error "a kernel cannot be `static`";
    KERNEL_RESULT: Error "a kernel must return `void`, not `{}`";
    POINTER_SPACE: Error "a kernel's pointer parameter must point to `global`, `constant` or `local` memory";
    POINTER_TO_POINTER: Error "in {}, a kernel cannot take a pointer to a pointer";
    PARAMETER_TYPE: Error "a kernel cannot take a parameter of the type `{}`";
    TOLERATED_POINTER: Extension "{} does not let a kernel take a record that holds a pointer";
    POINTER_IN_RECORD: Error "in {}, a kernel cannot take the type `{}`, which holds a pointer";
}

/// Why the host cannot pass a value to a kernel.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    PointerSpace,
    PointerToPointer,
    /// A pointer inside a record, before shared virtual memory.
    Pointer,
    /// The host and the device may disagree about its size.
    Size,
    Half,
    DeviceOnly,
}

#[derive(Default)]
pub(crate) struct State {
    /// For each record that a kernel has taken, the fields that may keep the host from passing it.
    suspects: FxHashMap<RecordId, Vec<DeclId>>,
    /// For each typedef that has been followed, whether it leads to `size_t` or its like.
    address_sized: RefCell<FxHashMap<DeclId, bool>>,
}

impl Sema<'_, '_> {
    pub(crate) fn check_opencl_function(&mut self, decl: DeclId) {
        let Decl { kind: DeclKind::Function(function), ty, location, .. } = self.decls[decl] else {
            return;
        };
        let result = self.types.as_function(ty).map_or(Type::ERROR, |function| function.result);
        if self.is_named(decl, "main") {
            self.reject(decl, NAMED_MAIN.at(location));
        }
        if self.types.address_space(result) != AddressSpace::Default {
            self.reject(decl, RESULT_IN_ADDRESS_SPACE.at(location));
        }
        if !function.is_kernel {
            return;
        }
        if function.storage_class == Some(StorageClass::Static)
            && self.language.opencl >= Some(OpenClVersion::V1_2)
        {
            self.reject(
                decl,
                STATIC_KERNEL
                    .at(location)
                    .help("the host finds a kernel by its name, so remove `static`"),
            );
        }
        if !self.types.is_void(result) && !result.is_error() {
            let diagnostic = KERNEL_RESULT.with(location, &[&self.spell(result)]);
            self.reject(decl, diagnostic.help("write the result through a `global` pointer"));
        }
        for (index, &parameter) in function.parameters.iter().enumerate() {
            if let Some(diagnostic) =
                self.kernel_parameter_fault(parameter, &function.parameters[..index])
            {
                self.reject(decl, diagnostic);
            }
        }
    }

    fn kernel_parameter_fault(
        &mut self,
        parameter: DeclId,
        earlier: &[DeclId],
    ) -> Option<Diagnostic> {
        let Decl { ty, location: at, .. } = self.decls[parameter];
        let (fault, field) = match self.types.as_record(ty) {
            Some(record) => {
                self.faulty_field(record, at, earlier).map(|(fault, field)| (fault, Some(field)))?
            }
            None => (self.passing_fault(ty, at).filter(|&fault| fault != Fault::Pointer)?, None),
        };
        let spelled = self.spell(self.types.unqualified(ty));
        let refuse = || PARAMETER_TYPE.with(at, &[&spelled]);
        let diagnostic = match fault {
            Fault::PointerSpace if field.is_none() => POINTER_SPACE.at(at).help(format!(
                "write the address space before the type, as in `global float *{}`",
                self.name_of(parameter)
            )),
            Fault::PointerSpace if self.language.opencl >= Some(OpenClVersion::V2_0) => POINTER_SPACE.at(at).help("give the member's pointer an address space, as in `global float *`"),
Fault::PointerToPointer if field.is_none() => {
                POINTER_TO_POINTER.with(at, &[&self.opencl_version_name()]).help("pass offsets into one buffer, or use -cl-std=CL2.0")
            }
            Fault::Pointer | Fault::PointerSpace | Fault::PointerToPointer => POINTER_IN_RECORD
                .with(at, &[&self.opencl_version_name(), &spelled])
                .help("pass the pointer as a parameter of its own, or use -cl-std=CL2.0"),
            Fault::Size => refuse().help("its size may differ on the host, so use a type of fixed size such as `uint` or `ulong`"),
            Fault::Half => refuse().help("enable `cl_khr_fp16`, or pass a `float`"),
            Fault::DeviceOnly => refuse().note("only the device can make a value of this type"),
        };
        Some(match field {
            Some(field) => diagnostic.also(self.decls[field].location, "because of this member"),
            None => diagnostic,
        })
    }

    /// The first field, at any depth, that the host cannot pass.
    fn faulty_field(
        &mut self,
        record: RecordId,
        at: Location,
        earlier: &[DeclId],
    ) -> Option<(Fault, DeclId)> {
        if self.types.record(record).layout.is_some()
            && !self.kernels.suspects.contains_key(&record)
        {
            self.find_suspects(record, at);
        }
        for &field in self.kernels.suspects.get(&record)? {
            let ty = self.decls[field].ty;
            match self.passing_fault(self.types.innermost_element(ty), at) {
                // Clang lets a member pass if an earlier parameter has its type.
                Some(Fault::Pointer)
                    if earlier.iter().any(|&other| self.decls[other].ty.index() == ty.index()) =>
                {
                    let diagnostic = TOLERATED_POINTER.with(at, &[&self.opencl_version_name()]);
                    self.report(
                        diagnostic.also(self.decls[field].location, "this member is a pointer"),
                    );
                }
                Some(fault) => return Some((fault, field)),
                None => {}
            }
        }
        None
    }

    /// Searches a record once, however many kernels take it.
    fn find_suspects(&mut self, record: RecordId, at: Location) {
        let has_shared_memory = self.language.opencl >= Some(OpenClVersion::V2_0);
        let mut pending: Vec<DeclId> =
            self.types.record(record).fields.iter().rev().copied().collect();
        let (mut seen, mut suspects, mut has_half) = (FxHashSet::default(), Vec::new(), false);
        while let Some(field) = pending.pop() {
            let ty = self.types.innermost_element(self.decls[field].ty);
            match self.types.kind(ty) {
                TypeKind::Record(inner) => {
                    let is_sound = self.kernels.suspects.get(&inner).is_some_and(Vec::is_empty);
                    if !is_sound && seen.insert(inner) {
                        pending.extend(self.types.record(inner).fields.iter().rev());
                    }
                }
                // The kernel's place decides, and does so for all of them.
                TypeKind::Builtin(BuiltinType::Half) if !self.is_address_sized(ty) => {
                    suspects.extend((!std::mem::replace(&mut has_half, true)).then_some(field));
                }
                _ => match self.passing_fault(ty, at) {
                    Some(Fault::Pointer) if has_shared_memory => {}
                    fault => suspects.extend(fault.and(Some(field))),
                },
            }
        }
        if suspects.is_empty() {
            let complete = seen.into_iter().filter(|&it| self.types.record(it).layout.is_some());
            self.kernels.suspects.extend(complete.map(|inner| (inner, Vec::new())));
        }
        self.kernels.suspects.insert(record, suspects);
    }

    /// What speaks against passing a type other than a record. A sound pointer is `Fault::Pointer`.
    fn passing_fault(&self, ty: Type, at: Location) -> Option<Fault> {
        match self.types.kind(ty) {
            TypeKind::Pointer(pointee) => Some(match self.types.address_space(pointee) {
                AddressSpace::Default | AddressSpace::Private | AddressSpace::Generic => {
                    Fault::PointerSpace
                }
                _ if !self.types.is_pointer(pointee) => Fault::Pointer,
                _ => match self.passing_fault(pointee, at)? {
                    Fault::Pointer if self.language.opencl < Some(OpenClVersion::V2_0) => {
                        Fault::PointerToPointer
                    }
                    fault => fault,
                },
            }),
            TypeKind::Builtin(BuiltinType::Bool) => Some(Fault::Size),
            TypeKind::Builtin(BuiltinType::Event | BuiltinType::ReserveId) => {
                Some(Fault::DeviceOnly)
            }
            TypeKind::Builtin(BuiltinType::Half)
                if self.is_restricted_without(Extension::Fp16, at) =>
            {
                Some(Fault::Half)
            }
            _ => self.is_address_sized(ty).then_some(Fault::Size),
        }
    }

    /// Whether the type is written, at any remove, as one of those that are as wide as an address.
    fn is_address_sized(&self, ty: Type) -> bool {
        let (mut known, mut followed) = (self.kernels.address_sized.borrow_mut(), Vec::new());
        let layers =
            std::iter::successors(Some(ty), |&ty| self.types.written_kind(ty).sugar_target());
        let mut typedefs = layers.filter_map(|ty| match self.types.written_kind(ty) {
            TypeKind::Typedef { decl, .. } => Some(decl),
            _ => None,
        });
        let answer = typedefs.find_map(|decl| {
            known.get(&decl).copied().or_else(|| {
                followed.push(decl);
                let names = ["size_t", "ptrdiff_t", "intptr_t", "uintptr_t"];
                names.contains(&self.name_of(decl)).then_some(true)
            })
        });
        known.extend(followed.into_iter().map(|decl| (decl, answer == Some(true))));
        answer == Some(true)
    }
}
