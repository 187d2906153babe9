//! The typedef names and enumerators that OpenCL C predeclares (OpenCL C 6.3), made on first use.

use rcfe_ast::{ArraySize, BuiltinType, Decl, DeclId, DeclKind, Type, TypeKind};
use rcfe_base::{Location, Span, Symbol};
use rcfe_platform::{Extension, Language, OpenClVersion, Target};

use super::table::{Element, Requirement, Shape};
use crate::Sema;

#[derive(Clone, Copy)]
pub(super) enum Definition {
    /// A scalar, vector or atomic type.
    Shape(Shape),
    Opaque(&'static str),
    Enumeration(&'static Enumeration),
    NdRange,
    /// No type, but a constant of this enumeration.
    Enumerator(&'static Enumeration),
}

pub(super) struct Enumeration {
    name: &'static str,
    /// Each with its value, and what it needs beyond OpenCL C 2.0.
    enumerators: &'static [(&'static str, u8, &'static str)],
}

static MEMORY_ORDER: Enumeration = Enumeration {
    name: "memory_order",
    enumerators: &[
        ("memory_order_relaxed", 0, ""),
        ("memory_order_acquire", 2, ""),
        ("memory_order_release", 3, ""),
        ("memory_order_acq_rel", 4, ""),
        ("memory_order_seq_cst", 5, "__opencl_c_atomic_order_seq_cst"),
    ],
};

static MEMORY_SCOPE: Enumeration = Enumeration {
    name: "memory_scope",
    enumerators: &[
        ("memory_scope_work_item", 0, ""),
        ("memory_scope_work_group", 1, ""),
        ("memory_scope_device", 2, ""),
        ("memory_scope_all_svm_devices", 3, "__opencl_c_atomic_scope_all_devices"),
        ("memory_scope_all_devices", 3, "3.0 __opencl_c_atomic_scope_all_devices"),
        ("memory_scope_sub_group", 4, "cl_khr_subgroups|__opencl_c_subgroups|cl_intel_subgroups"),
    ],
};

pub(super) const MOTION_ESTIMATION_TYPES: [&str; 12] = [
    "intel_sub_group_avc_mce_payload_t",
    "intel_sub_group_avc_ime_payload_t",
    "intel_sub_group_avc_ref_payload_t",
    "intel_sub_group_avc_sic_payload_t",
    "intel_sub_group_avc_mce_result_t",
    "intel_sub_group_avc_ime_result_t",
    "intel_sub_group_avc_ref_result_t",
    "intel_sub_group_avc_sic_result_t",
    "intel_sub_group_avc_ime_result_single_reference_streamout_t",
    "intel_sub_group_avc_ime_result_dual_reference_streamout_t",
    "intel_sub_group_avc_ime_single_reference_streamin_t",
    "intel_sub_group_avc_ime_dual_reference_streamin_t",
];

fn version_2(conditions: &str) -> Requirement {
    let base = Requirement::NONE.since(OpenClVersion::V2_0);
    conditions.split_ascii_whitespace().map(Requirement::parse).fold(base, Requirement::and)
}

/// What the atomic type of `value` needs (OpenCL C 6.15.12.6).
pub(super) fn atomic_requirement(value: BuiltinType) -> Requirement {
    let narrow = Requirement::NONE.since(OpenClVersion::V2_0);
    let wide = narrow.with(Extension::Int64BaseAtomics).with(Extension::Int64ExtendedAtomics);
    match value {
        BuiltinType::Half => narrow.with(Extension::Fp16),
        BuiltinType::Double => wide.with(Extension::Fp64),
        BuiltinType::Long | BuiltinType::UnsignedLong => wide,
        _ => narrow,
    }
}

/// The integer type behind a name whose width is that of an address.
fn address_sized(name: &str, target: &Target) -> Option<BuiltinType> {
    let (signed, unsigned) = match target.pointer.size {
        8 => (BuiltinType::Long, BuiltinType::UnsignedLong),
        _ => (BuiltinType::Int, BuiltinType::UnsignedInt),
    };
    match name {
        "size_t" | "uintptr_t" => Some(unsigned),
        "ptrdiff_t" | "intptr_t" => Some(signed),
        _ => None,
    }
}

/// What a predeclared name denotes, and what it needs to exist.
pub(super) fn find(name: &str, target: &Target) -> Option<(Definition, Requirement)> {
    use BuiltinType::*;
    let scalar = |scalar| Definition::Shape(Shape::of(Element::Scalar(scalar), 1));
    let none = Requirement::NONE;
    Some(match name {
        "sampler_t" => (scalar(Sampler), none),
        "event_t" => (scalar(Event), none),
        "cl_mem_fence_flags" => (scalar(UnsignedInt), none),
        "clk_event_t" => (scalar(ClockEvent), none.with(Extension::DeviceEnqueue)),
        "queue_t" => (scalar(Queue), none.with(Extension::DeviceEnqueue)),
        "reserve_id_t" => (scalar(ReserveId), none.with(Extension::Pipes)),
        "kernel_enqueue_flags_t" | "clk_profiling_info" => (scalar(Int), version_2("")),
        "ndrange_t" => (Definition::NdRange, version_2("")),
        "memory_order" => (Definition::Enumeration(&MEMORY_ORDER), version_2("")),
        "memory_scope" => (Definition::Enumeration(&MEMORY_SCOPE), version_2("")),
        _ if let Some(integer) = address_sized(name, target) => (scalar(integer), none),
        _ if let Some(value) = name.strip_prefix("atomic_") => {
            let value = match value {
                "flag" => Int,
                "int" | "uint" | "long" | "ulong" | "half" | "float" | "double" => {
                    Element::scalar(value)?
                }
                _ => address_sized(value, target)?,
            };
            (Definition::Shape(Shape::of(Element::Atomic(value), 1)), atomic_requirement(value))
        }
        _ if name.starts_with("memory_") => {
            [&MEMORY_ORDER, &MEMORY_SCOPE].into_iter().find_map(|it| {
                let (_, _, conditions) =
                    it.enumerators.iter().find(|constant| constant.0 == name)?;
                Some((Definition::Enumerator(it), version_2(conditions)))
            })?
        }
        _ if name.starts_with("intel_") => {
            let known = MOTION_ESTIMATION_TYPES.into_iter().find(|&known| known == name)?;
            (Definition::Opaque(known), none.with(Extension::IntelMotionEstimation))
        }
        _ => {
            let shape = Shape::arithmetic(name)?;
            let is_keyword = shape.lanes == 1 && !name.starts_with('u');
            if is_keyword || matches!(shape.element, Element::Scalar(Bool | Void)) {
                return None;
            }
            (Definition::Shape(shape), shape.requirement(target))
        }
    })
}

/// Whether the name belongs to the language itself, and so exists under `-cl-no-stdinc` too.
fn is_intrinsic(definition: Definition) -> bool {
    match definition {
        Definition::Shape(Shape { element: Element::Scalar(scalar), .. }) => {
            !scalar.is_integer() && !scalar.is_floating()
        }
        Definition::Shape(_) | Definition::Opaque(_) => true,
        _ => false,
    }
}

/// What `name` denotes in `language`.
pub(super) fn definition(name: &str, language: &Language, target: &Target) -> Option<Definition> {
    language.opencl?;
    let (definition, requirement) = find(name, target)?;
    let is_included = language.opencl_library || is_intrinsic(definition);
    (is_included && requirement.is_met(language)).then_some(definition)
}

/// The names that a suggestion may offer.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    static NAMES: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(list_names);
    NAMES.iter().map(String::as_str)
}

fn list_names() -> Vec<String> {
    let scalars = "char uchar short ushort int uint long ulong half float double".split(' ');
    let arithmetic = scalars.flat_map(|scalar| {
        let vectors = ["", "2", "3", "4", "8", "16"].map(|lanes| format!("{scalar}{lanes}"));
        vectors.into_iter().chain([format!("atomic_{scalar}")])
    });
    let others = "size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t cl_mem_fence_flags \
                  clk_event_t queue_t reserve_id_t ndrange_t atomic_flag memory_order memory_scope";
    let enumerators =
        MEMORY_ORDER.enumerators.iter().chain(MEMORY_SCOPE.enumerators).map(|it| it.0);
    arithmetic.chain(others.split(' ').chain(enumerators).map(str::to_owned)).collect()
}

impl<'a> Sema<'_, 'a> {
    /// What `name` denotes in this unit's language.
    pub(super) fn opencl_definition(&self, name: &str) -> Option<Definition> {
        definition(name, self.language, &self.types.target)
    }

    /// The declaration of a predeclared name, whether or not the user's own hides it.
    pub(super) fn predeclaration(&mut self, name: Symbol) -> Option<DeclId> {
        if let Some(&decl) = self.opencl_library.predeclared.get(&name) {
            return Some(decl);
        }
        let ty = match self.opencl_definition(self.session.name(name))? {
            Definition::Shape(shape) => self.type_of_shape(shape),
            Definition::Opaque(name) => self.types.intern(TypeKind::Opaque(name)),
            Definition::Enumeration(enumeration) => self.predeclare_enumeration(enumeration),
            Definition::NdRange => self.predeclare_ndrange(),
            Definition::Enumerator(enumeration) => {
                self.predeclaration(self.session.intern(enumeration.name));
                return self.opencl_library.predeclared.get(&name).copied();
            }
        };
        let decl = self.add_implicit(DeclKind::Typedef, Some(name), ty);
        self.top_level.push(decl);
        self.opencl_library.predeclared.insert(name, decl);
        Some(decl)
    }

    pub(super) fn add_implicit(
        &mut self,
        kind: DeclKind<'a>,
        name: Option<Symbol>,
        ty: Type,
    ) -> DeclId {
        let mut decl = Decl::new(kind, name, Location::NONE, Span::NONE, ty);
        decl.is_implicit = true;
        self.decls.add(decl)
    }

    /// The type that the predeclared typedef `name` gives its uses.
    pub(super) fn predeclared_type(&mut self, name: &'static str) -> Type {
        let Some(decl) = self.predeclaration(self.session.intern(name)) else { return Type::ERROR };
        self.typedef_type(decl)
    }

    pub(super) fn type_of_shape(&mut self, shape: Shape) -> Type {
        let ty =
            match shape.element {
                Element::Scalar(scalar) if shape.lanes == 1 => Type::builtin(scalar),
                Element::Scalar(scalar) => {
                    let (element, lanes) = (Type::builtin(scalar), shape.lanes.into());
                    *self.opencl_library.vectors.entry((scalar, shape.lanes)).or_insert_with(|| {
                        self.types.intern(TypeKind::ExtVector { element, lanes })
                    })
                }
                Element::Atomic(value) => self.types.intern(TypeKind::Atomic(Type::builtin(value))),
                Element::Image(kind) => self.types.intern(TypeKind::Image(kind, shape.access)),
                Element::Named(name) => self.predeclared_type(name),
            };
        shape.pointee.map_or(ty, |qualifiers| self.types.pointer_to(ty.qualified(qualifiers)))
    }

    fn predeclare_enumeration(&mut self, definition: &Enumeration) -> Type {
        let name = Some(self.session.intern(definition.name));
        let enumeration = self.types.add_enum(name);
        let ty = self.types.intern(TypeKind::Enum(enumeration));
        let mut list = Vec::new();
        for &(constant, value, _) in definition.enumerators {
            if self.opencl_definition(constant).is_some() {
                let constant = self.session.intern(constant);
                let kind =
                    DeclKind::Enumerator { value: i128::from(value).into(), initializer: None };
                let decl = self.add_implicit(kind, Some(constant), Type::INT);
                self.opencl_library.predeclared.insert(constant, decl);
                list.push(decl);
            }
        }
        let enumerators = &*self.session.alloc_slice(list);
        let kind = DeclKind::Enum { enumeration, enumerators: Some(enumerators) };
        let decl = self.add_implicit(kind, name, ty);
        self.top_level.push(decl);
        let entry = self.types.enumeration_mut(enumeration);
        (entry.decl, entry.enumerators) = (Some(decl), enumerators);
        (entry.underlying, entry.promoted) = (Some(Type::UNSIGNED_INT), Some(Type::UNSIGNED_INT));
        ty
    }

    /// The specification leaves `ndrange_t` opaque; this is the layout that SPIR gives it.
    fn predeclare_ndrange(&mut self) -> Type {
        let element = self.predeclared_type("size_t");
        let sizes = self.types.intern(TypeKind::Array { element, size: ArraySize::Constant(3) });
        let fields = [
            ("workDimension", Type::UNSIGNED_INT),
            ("globalWorkOffset", sizes),
            ("globalWorkSize", sizes),
            ("localWorkSize", sizes),
        ];
        self.predeclared_struct("ndrange_t", &fields)
    }
}
