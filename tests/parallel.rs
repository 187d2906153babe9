//! A unit's report and tree are the same whether its stages run on one thread or on several.

#[path = "corpus/case.rs"]
mod case;

use rcfe::{Arena, AstFormat, Options, Report};

fn outcome(name: &str, source: &[u8], options: &Options) -> (Report, String) {
    let (arena, mut tree) = (Arena::new(), Vec::new());
    let unit = rcfe::analyze(&arena, name, source, options);
    unit.write_ast(AstFormat::Tree, &mut tree).unwrap();
    (unit.into_report(), String::from_utf8_lossy(&tree).into_owned())
}

#[track_caller]
fn assert_same(name: &str, source: &[u8], options: Options) -> Report {
    let (report, tree) = outcome(name, source, &options.clone().parallel(false));
    let (parallel_report, parallel_tree) = outcome(name, source, &options.parallel(true));
    assert_eq!(report.diagnostics(), parallel_report.diagnostics(), "{name}");
    assert!(tree == parallel_tree, "the trees of {name} differ");
    report
}

/// Enough declarations to fill a few batches of each kind.
fn filler(prefix: &str, count: usize) -> String {
    (0..count).map(|n| format!("int {prefix}{n}(int, int, long);\n")).collect()
}

#[test]
fn every_case_of_the_corpus_agrees() {
    for (index, case) in case::Case::all().into_iter().enumerate() {
        let Some(options) = case.options() else { continue };
        let options = options.args(["-include", "filler.h", "-Weverything"]).unwrap();
        // The length varies, so that batches end at other places in each case.
        let options = options.header("filler.h", filler("filler", 170 + index % 90));
        _ = assert_same(&case.path.to_string_lossy(), case.text.as_bytes(), options);
    }
}

#[test]
fn the_error_limit_counts_the_stages_errors_in_their_order() {
    let faults = |n| format!("#error {n}\nint a{n} = missing;\nint b{n} = (;\n");
    let source: String = (0..30).map(|n| faults(n) + &filler(&format!("f{n}_"), 40)).collect();
    for limit in ["-ferror-limit=7", "-ferror-limit=20", "-ferror-limit=0", "-Wfatal-errors"] {
        let report = assert_same("a.c", source.as_bytes(), Options::from_args([limit]).unwrap());
        assert!(report.has_errors());
    }
}

#[test]
fn a_missing_header_hides_no_earlier_error() {
    let source =
        filler("f", 500) + "int a = missing;\nint b;\n#include \"absent.h\"\nint c = missing;";
    let report = assert_same("a.c", source.as_bytes(), Options::new().read_disk(false));
    assert_eq!(report.errors().count(), 2);
}

#[test]
fn names_that_sema_makes_up_are_those_that_the_source_uses_later() {
    let used = "unsigned first(__builtin_va_list list) { return list->gp_offset; }";
    let source = format!("__builtin_va_list early;\n{}{used}", filler("f", 3000));
    let options = Options::new().target("x86_64-linux-gnu").unwrap();
    assert_eq!(assert_same("a.c", source.as_bytes(), options).diagnostics(), []);
}

#[test]
fn warnings_beyond_the_bound_are_counted_alike() {
    let source = "#warning again\nint f(void) { 1; return 0; }\n".to_owned()
        + &"#warning again\n".repeat(50_010);
    let report = assert_same("a.c", source.as_bytes(), Options::new());
    assert_eq!(report.diagnostics().last().unwrap().message, "12 more warnings are not shown");
}

#[test]
fn a_check_that_stops_early_still_suggests_macros() {
    let start = "#define WIDTH 4\nint a = WIDHT;\n";
    let unknown_names: String = (0..30).map(|n| format!("int b{n} = missing{n};\n")).collect();
    let stops =
        [unknown_names, "int b = (;\n".repeat(30), format!("int b = {};", "(".repeat(3000))];
    for stop in stops {
        let source = format!("{start}{stop}int c = (;\n{}", filler("f", 1000));
        let plain = assert_same("a.c", source.as_bytes(), Options::new());
        let indexed = rcfe::check_source("a.c", &source, &Options::new().index(true));
        for report in [plain, indexed] {
            let first = report.errors().next().unwrap();
            assert_eq!(first.help.as_deref(), Some("did you mean `WIDTH`?"), "{}", &stop[..20]);
        }
    }
}
