//! The library's contract: options, headers in memory, reports, limits, threads and the tree.

use std::{fs, thread};

use rcfe::ast::{DeclKind, TypeKind};
use rcfe::{Arena, Limits, Options, Report, Standard, Value, WarningSetting, check_source};

fn lines(report: &Report) -> Vec<u32> {
    report.diagnostics().iter().map(|it| it.place.as_ref().map_or(0, |place| place.line)).collect()
}

#[test]
fn options_refuse_what_is_not_a_flag() {
    let message = |result: Result<Options, rcfe::OptionsError>| result.unwrap_err().to_string();
    assert_eq!(message(Options::from_args(["a.c"])), "`a.c` is not a flag");
    assert!(message(Options::from_build_options("-D 'A=1")).contains("never closed"));
}

#[test]
fn the_builder_overrides_the_name() {
    let source = "int f(void) { int idle; return nullptr == 0; }";
    let options = Options::new().c(Standard::C23).warning("unused", WarningSetting::Error);
    let report = check_source("not-opencl.cl", source, &options);
    let names: Vec<_> = report.errors().map(|error| error.warning).collect();
    assert_eq!(names, [Some("unused-variable")]);
    let without_doubles = Options::new().extension("cl_khr_fp64", false);
    assert!(check_source("a.cl", "void f(double x) {}", &without_doubles).has_errors());
}

#[test]
fn headers_come_from_memory_before_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let on_disk = folder.path().join("disk.h");
    fs::write(&on_disk, "int from_disk;").unwrap();
    let options = Options::new()
        .include_directory(folder.path())
        .header("lib/outer.h", "#include \"../inner.h\"\n#include <stddef.h>")
        .header("inner.h", "int from_memory;");
    let source = "#include \"lib/outer.h\"\n#include <disk.h>\nint *p = &from_memory;";
    let report = check_source("src/a.c", source, &options);
    assert!(!report.has_errors(), "{report}");
    assert_eq!(Vec::from_iter(report.included_files()), [&on_disk]);
    assert_eq!(lines(&check_source("src/a.c", source, &options.clone().read_disk(false))), [2]);

    // Options remember no file, so a change shows at once.
    fs::write(&on_disk, "#error changed").unwrap();
    assert!(check_source("src/a.c", source, &options).has_errors());
}

#[test]
fn a_file_is_known_under_any_path_and_listed_however_it_was_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    fs::write(folder.path().join("once.h"), "#pragma once\nint once = 1;").unwrap();
    fs::write(folder.path().join("data.bin"), "abc").unwrap();
    let source =
        "#include <once.h>\n#include <sub/../once.h>\nchar data[] = {\n#embed \"data.bin\"\n};";
    let main = folder.path().join("a.c");
    let options = Options::new().c(Standard::C23).include_directory(folder.path());
    let report = check_source(main.to_str().unwrap(), source, &options);
    assert!(!report.has_errors(), "{report}");
    assert!(report.included_files().any(|file| file.ends_with("data.bin")));
}

#[test]
fn diagnostics_come_in_source_order() {
    let source =
        "static void idle(void) {}\nint f(void) {\n missing;\n return 1\n}\n#warning last\n";
    let report = check_source("a.c", source, &Options::from_args(["-Wall"]).unwrap());
    assert!(lines(&report).ends_with(&[3, 4, 6]) && lines(&report).is_sorted(), "{report}");
}

#[test]
fn pragmas_set_warnings_for_their_stretch() {
    let source = r#"void f(void) {
        int a;
        #pragma GCC diagnostic push
        #pragma GCC diagnostic ignored "-Wunused"
        int b;
        #pragma clang diagnostic error "-Wunused-variable"
        int c;
        #pragma GCC diagnostic pop
        int d;
    }"#;
    let report = check_source("a.c", source, &Options::from_args(["-Wall"]).unwrap());
    assert_eq!((lines(&report), report.errors().count()), (vec![2, 7, 9], 1));
}

#[test]
fn errors_stop_at_the_limit_and_warnings_at_a_bound() {
    let source = "#error again\n".repeat(30);
    let report = check_source("a.c", &source, &Options::new());
    assert_eq!(report.diagnostics().len(), 21);
    assert_eq!(report.diagnostics()[20].message, "stopped after 20 errors");
    let unlimited = Options::from_args(["-ferror-limit=0"]).unwrap();
    assert_eq!(check_source("a.c", &source, &unlimited).diagnostics().len(), 30);

    let report = check_source("a.c", "#warning\n".repeat(50_007), &Options::new());
    assert_eq!(report.diagnostics().last().unwrap().message, "7 more warnings are not shown");
}

#[test]
fn a_file_over_the_limit_gets_one_diagnostic() {
    let mut limits = Limits::default();
    limits.file_size = 8;
    let report = rcfe::check_file("corpus/blur.cl", &Options::new().limits(limits)).unwrap();
    let [only] = report.diagnostics() else { panic!("{report}") };
    assert!(only.message.contains("file size limit of 8 bytes"), "{report}");
}

#[test]
fn small_threads_share_options_and_an_arena() {
    let (arena, options) = (Arena::new(), Options::new());
    let deep = format!("int n = {}1{};", "-(".repeat(1000), ")".repeat(1000));
    let value = || {
        let unit = rcfe::analyze(&arena, "deep.c", &deep, &options);
        let DeclKind::Variable(n) = unit.declarations().next_back()?.1.kind else { return None };
        unit.value(n.initializer?)
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(256 << 10).spawn_scoped(scope, value);
        for worker in Vec::from_iter((0..4).map(spawn)) {
            assert_eq!(worker.unwrap().join().unwrap(), Some(Value::Integer(1)));
        }
    });
}

#[test]
fn a_unit_answers_for_types_places_and_comments() {
    let source = "#define LANES float3\ntypedef struct { uint id; LANES at; } Point;\n\
        /// The origin.\nconstant Point origin = { 6 * 7 };";
    let arena = Arena::new();
    let unit = rcfe::analyze(&arena, "a.cl", source, &Options::new());
    let (id, origin) = unit.declarations().next_back().unwrap();
    assert_eq!((unit.name(id), &*unit.spell_type(origin.ty)), (Some("origin"), "constant Point"));
    assert_eq!(unit.position(origin.location).map(|at| (at.line, at.column)), Some((4, 16)));
    assert_eq!(unit.layout(origin.ty).map(|layout| (layout.size, layout.align)), Some((32, 16)));
    assert!(unit.comments().of(id).is_some());
    let TypeKind::Record(point) = unit.type_kind(origin.ty) else { panic!("not a record") };
    let at = unit.decl(unit.record(point).fields[1]);
    assert_eq!(unit.source(at.span), Some(&b"LANES at"[..]));
    assert_eq!(unit.spelling_position(at.span.first).map(|at| at.line), Some(1));
}

#[test]
fn units_that_share_a_cache_each_read_a_header_by_their_own_macros() {
    let folder = tempfile::tempdir().unwrap();
    let header = "enum { SIZE = 1 + STEP * 2, OTHER = WRONG };\n_Static_assert(SIZE == 3, \"\");\n";
    fs::write(folder.path().join("shared.h"), header).unwrap();
    let cache = rcfe::FileCache::new();
    for step in 0..9 {
        let source = format!("#define STEP {}\n#include <shared.h>\n", step % 2);
        let options = Options::from_args(["-I", folder.path().to_str().unwrap()]).unwrap();
        let options = options.args((step % 3 > 0).then_some("-DWRONG=0")).unwrap();
        let alone = check_source("a.c", &source, &options);
        assert_eq!(alone.errors().count(), usize::from(step % 2 == 0) + usize::from(step % 3 == 0));
        assert_eq!(check_source("a.c", &source, &options.file_cache(&cache)), alone);
    }
}

#[test]
fn a_shared_cache_finds_a_header_written_into_a_new_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (generated, cache) = (folder.path().join("generated"), rcfe::FileCache::new());
    let options = Options::from_args(["-I", generated.to_str().unwrap()]).unwrap();
    let options = options.file_cache(&cache);
    assert!(check_source("first.c", "#include <early.h>\n", &options).has_errors());
    fs::create_dir(&generated).unwrap();
    fs::write(generated.join("late.h"), "int late;\n").unwrap();
    assert!(!check_source("second.c", "#include <late.h>\n", &options).has_errors());
}
