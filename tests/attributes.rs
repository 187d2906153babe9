//! The payload of every attribute that C can produce.
//!
//! The cases are in `attributes.txt`. An `args:` line sets the flags and an `on:` line sets the
//! source, in which `@` stands for `__attribute__((written))` and `$` for the bare text. Every other
//! line is `written => what the unit's attributes must be`.

use std::collections::BTreeSet;

use rcfe::ast::attribute::{AlignedSpelling, AttributeForm, FieldValue};
use rcfe::ast::{
    AddressSpace, Attribute, AttributeKind, Decl, DeclId, Flow, Stmt, StmtKind, TypeKind, Visitor,
};
use rcfe::{Arena, Options, Unit};

const CASES: &str = include_str!("attributes.txt");

/// They change a type and leave no node; `attributes_that_leave_no_node` tests them.
const FOLDED_INTO_TYPES: &str = "NoReturn CmseNSCall OpenCLConstantAddressSpace \
    OpenCLGenericAddressSpace OpenCLGlobalAddressSpace OpenCLLocalAddressSpace \
    OpenCLPrivateAddressSpace";

/// Only other languages have them, or clang's code generator.
const NOT_IN_C: &str = "ArcWeakrefUnavailable CUDAConstant CUDADevice CUDADeviceBuiltinSurfaceType \
    CUDADeviceBuiltinTextureType CUDAGlobal CUDAHost CUDAInvalidTarget CUDALaunchBounds CUDAShared \
    CallableWhen CapturedRecord ConstInit Consumable ConsumableAutoCast ConsumableSetOnRead \
    DLLExportStaticLocal DLLImportStaticLocal EmptyBases Final IBAction IBOutlet IBOutletCollection \
    InitPriority LayoutVersion MSInheritance MSNoVTable NSConsumesSelf NoUniqueAddress \
    OMPCaptureKind OMPCaptureNoInit OMPReferencedVar OSConsumed OSConsumesThis OSReturnsNotRetained \
    OSReturnsRetained OSReturnsRetainedOnNonZero OSReturnsRetainedOnZero ObjCClassStub \
    ObjCDesignatedInitializer ObjCDirect ObjCDirectMembers ObjCException ObjCExplicitProtocolImpl \
    ObjCExternallyRetained ObjCIndependentClass ObjCKindOf ObjCMethodFamily ObjCNonLazyClass \
    ObjCRequiresPropertyDefs ObjCRequiresSuper ObjCReturnsInnerPointer ObjCRootClass ObjCRuntimeName \
    ObjCRuntimeVisible ObjCSubclassingRestricted Override Owner Pointer Reinitializes \
    RenderScriptKernel SYCLKernel SetTypestate TestTypestate TrivialABI Uuid VecReturn";

fn analyze<'a>(arena: &'a Arena, flags: &str, source: &str) -> Unit<'a> {
    let name = if flags.contains("-cl-std") { "case.cl" } else { "case.c" };
    let options = Options::from_args(flags.split_whitespace()).unwrap();
    rcfe::analyze(arena, name, source, &options)
}

/// The attributes of statements, of the entity named `it`, and of its type.
struct Collector<'u, 'a> {
    unit: &'u Unit<'a>,
    found: Vec<Attribute<'a>>,
}

impl<'a> Visitor<'a> for Collector<'_, 'a> {
    fn enter_decl(&mut self, id: DeclId, decl: &Decl<'a>) -> Flow {
        if self.unit.name(id) == Some("it") {
            self.found.extend(decl.attributes);
            let mut ty = Some(decl.ty);
            while let Some(kind) = ty.map(|ty| self.unit.written_type_kind(ty)) {
                if let TypeKind::Attributed { attribute, .. } = kind {
                    self.found.push(*attribute);
                }
                ty = kind.sugar_target();
            }
        }
        Flow::Descend
    }

    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        if let StmtKind::Attributed(attributed) = &stmt.kind {
            self.found.extend(attributed.attributes);
        }
        Flow::Descend
    }
}

fn attributes<'a>(unit: &Unit<'a>) -> Vec<Attribute<'a>> {
    let mut collector = Collector { unit, found: Vec::new() };
    unit.walk(&mut collector);
    collector.found
}

fn show_value<'a>(unit: &Unit<'a>, value: &FieldValue<'a>) -> String {
    match value {
        FieldValue::Absent => "-".to_owned(),
        FieldValue::Bool(flag) => flag.to_string(),
        FieldValue::Integer(number) => number.to_string(),
        FieldValue::Text(text) => format!("{text:?}"),
        FieldValue::Choice(word) => (*word).to_owned(),
        FieldValue::Version(version) => version.to_string(),
        FieldValue::Expr(expr) => {
            assert!(!expr.ty.is_error());
            format!("`{}`", String::from_utf8_lossy(unit.source(expr.span).unwrap()))
        }
        FieldValue::Type(ty) => format!("<{}>", unit.spell_type(*ty)),
        FieldValue::Decl(decl) => format!("&{}", unit.name(*decl).unwrap()),
        FieldValue::List(values) => {
            let values: Vec<_> = values.iter().map(|value| show_value(unit, value)).collect();
            format!("[{}]", values.join(", "))
        }
        other => panic!("a new sort of field: {other:?}"),
    }
}

fn show<'a>(unit: &Unit<'a>, kind: &AttributeKind<'a>) -> String {
    let values: Vec<_> = kind.fields().iter().map(|(_, value)| show_value(unit, value)).collect();
    match values.is_empty() {
        true => kind.schema_name().to_owned(),
        false => format!("{}({})", kind.schema_name(), values.join(", ")),
    }
}

#[test]
fn each_attribute_has_its_payload() {
    let (mut flags, mut template, mut faults) = ("", "", String::new());
    for line in CASES.lines().filter(|line| !line.is_empty()) {
        if let Some(rest) = line.strip_prefix("args: ") {
            flags = rest;
        } else if let Some(rest) = line.strip_prefix("on: ") {
            template = rest;
        } else {
            let (written, expected) = line.split_once(" => ").unwrap();
            let source = template.replace('@', "__attribute__(($))").replace('$', written);
            let arena = Arena::new();
            let unit = analyze(&arena, flags, &source.replace("\\n", "\n"));
            let found: Vec<_> = attributes(&unit).iter().map(|it| show(&unit, &it.kind)).collect();
            let (found, report) = (found.join(" "), unit.report());
            if found != expected || !report.diagnostics().is_empty() {
                faults += &format!("{line}\n  found {found}\n{report}");
            }
        }
    }
    assert!(faults.is_empty(), "\n{faults}");
}

#[test]
fn the_cases_cover_the_schemas() {
    let expectations = CASES.lines().filter_map(|line| Some(line.split_once(" => ")?.1));
    let words = expectations.chain([FOLDED_INTO_TYPES, NOT_IN_C]);
    let covered: BTreeSet<_> = words.flat_map(|text| text.split([' ', '('])).collect();
    let missing = AttributeKind::SCHEMA_NAMES.iter().filter(|name| !covered.contains(*name));
    // OpenMP's directives have tests of their own, and `Builtin` has one below.
    let missing: Vec<_> =
        missing.filter(|name| !name.starts_with("OMP") && **name != "Builtin").collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn attributes_that_leave_no_node() {
    let arena = Arena::new();
    let last_type = |unit: &Unit<'_>| {
        assert!(unit.report().diagnostics().is_empty(), "{}", unit.report());
        assert!(attributes(unit).is_empty());
        unit.declarations().next_back().unwrap().1.ty
    };
    for name in ["noreturn", "cmse_nonsecure_call"] {
        let source = format!("typedef void __attribute__(({name})) it(void);");
        let unit = analyze(&arena, "--target=thumbv8m.main-none-eabi", &source);
        let TypeKind::Function(function) = unit.type_kind(last_type(&unit)) else { panic!() };
        assert_eq!(function.is_noreturn, name == "noreturn");
        assert_eq!(function.convention, (name != "noreturn").then_some(name));
    }
    for (name, space) in [
        ("constant", AddressSpace::Constant),
        ("generic", AddressSpace::Generic),
        ("global", AddressSpace::Global),
        ("local", AddressSpace::Local),
        ("private", AddressSpace::Private),
    ] {
        let source = format!("typedef __attribute__((opencl_{name})) int it;");
        let unit = analyze(&arena, "-cl-std=CL2.0", &source);
        assert_eq!(unit.qualifiers(last_type(&unit)).address_space(), space);
    }
}

#[test]
fn a_builtin_is_marked() {
    let arena = Arena::new();
    let unit = analyze(&arena, "", "int f(int n) { return __builtin_popcount(n); }");
    let mut all = unit.declarations().flat_map(|(_, decl)| decl.attributes);
    assert!(
        all.any(
            |it| matches!(it.kind, AttributeKind::Builtin) && it.form == AttributeForm::Implicit
        )
    );
}

#[test]
fn an_unknown_attribute_keeps_its_tokens() {
    let arena = Arena::new();
    let unit = analyze(&arena, "-std=c23", "[[vendor::tune(4 * x, \"fast\")]] int it;");
    let [Attribute { kind: AttributeKind::Unknown(unknown), .. }] = attributes(&unit)[..] else {
        panic!("{:?}", attributes(&unit));
    };
    assert_eq!((unknown.scope, unknown.name), (Some("vendor"), "tune"));
    assert_eq!(unknown.tokens.unwrap(), ["4", "*", "x", ",", "\"fast\""]);
}

#[test]
fn a_redeclaration_inherits() {
    let arena = Arena::new();
    let unit = analyze(&arena, "", "extern int it __attribute__((aligned(2 * 8))); int it;");
    let [written, inherited] = attributes(&unit)[..] else { panic!("{:?}", attributes(&unit)) };
    assert!(!written.is_inherited && inherited.is_inherited);
    assert_eq!((written.form, written.kind.clang_name()), (AttributeForm::Gnu, "AlignedAttr"));
    assert!(matches!(
        inherited.kind,
        AttributeKind::Aligned { spelling: AlignedSpelling::Aligned, bytes: 16, .. }
    ));
    let names: Vec<_> = written.kind.fields().into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["spelling", "alignment_expr", "bytes"]);
    assert_eq!(written.kind.children().count(), 1);
}

/// Each attribute of the cases, with every sort of wrong argument and on every sort of subject.
#[test]
fn no_arguments_or_subjects_cause_a_panic() {
    let names: BTreeSet<_> = CASES
        .lines()
        .filter_map(|line| line.split_once(" => ")?.0.split(['(', ',']).next())
        .filter(|name| name.chars().all(|it| it.is_alphanumeric() || it == '_'))
        .collect();
    let lists = [
        "",
        "(0)",
        "(x)",
        "(int)",
        "(\"\")",
        "(a=)",
        "(-1, 99999999999)",
        "(x, 1, 1)",
        "(1, 1, 1, 1)",
    ];
    let subjects = [
        "int N @;",
        "void *N(int *p, ...) @;",
        "struct @ N { int n @; };",
        "void N(void) { @ for (;;); }",
    ];
    for name in names {
        let cases = lists.iter().flat_map(|list| subjects.map(|subject| (list, subject)));
        let source: String = cases
            .enumerate()
            .map(|(index, (list, subject))| {
                subject
                    .replace('N', &format!("n{index}"))
                    .replace('@', &format!("__attribute__(({name}{list}))"))
                    + "\n"
            })
            .collect();
        let arena = Arena::new();
        let unit = analyze(&arena, "--target=x86_64-linux-gnu -ferror-limit=0", &source);
        assert!(!unit.report().diagnostics().is_empty(), "{name}");
    }
}
