//! Faults planted in the sound kernels of `corpus/hazards/sound`, and the bounds of the search.
//!
//! There, `// needed` marks a line without which a kernel is wrong, and `// exact` an array that has
//! no element to spare.

use std::fs;
use std::path::Path;

use rcfe::{Options, Report, check_source};

fn check<'f>(source: &str, flags: impl IntoIterator<Item = &'f str>) -> Report {
    let report = check_source("unit.cl", source, &Options::from_args(flags).unwrap());
    assert!(!report.has_errors(), "{report}");
    report
}

fn names(report: &Report) -> Vec<&str> {
    report.warnings().filter_map(|it| it.warning).collect()
}

/// Changes each line with `mark` in turn, and lists those that don't then get one of `expected`.
fn missed(
    mark: &str,
    change: fn(&str) -> String,
    is_sized: bool,
    expected: &[&str],
) -> Vec<String> {
    let (mut missed, mut planted) = (Vec::new(), 0);
    for file in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/hazards/sound")).unwrap()
    {
        let path = file.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let flags = || lines[0].split(' ').skip(2).filter(|it| is_sized || !it.contains("-size="));
        let sound = check(&text, flags());
        assert_eq!((names(&sound), sound.partly_analyzed()), (Vec::new(), 0), "{sound}");
        for (index, line) in lines.iter().enumerate().filter(|it| it.1.ends_with(mark)) {
            let mut faulty = lines.clone();
            faulty[index] = change(line);
            planted += 1;
            if !names(&check(&faulty.join("\n"), flags())).iter().any(|it| expected.contains(it)) {
                missed.push(format!("{}:{}", path.file_name().unwrap().display(), index + 1));
            }
        }
    }
    assert!(planted > 10);
    missed
}

const WITHOUT_ORDER: [&str; 3] = ["data-race", "unwaited-copy", "uninitialized-local"];

#[test]
fn a_missing_line_is_found_with_the_sizes() {
    assert_eq!(missed("// needed", |_| String::new(), true, &WITHOUT_ORDER), [""; 0]);
}

#[test]
fn a_missing_line_is_found_without_the_sizes() {
    assert_eq!(missed("// needed", |_| String::new(), false, &WITHOUT_ORDER), [""; 0]);
}

#[test]
fn a_short_array_is_found() {
    let shorten = |line: &str| line.replace("];", " - 1];");
    assert_eq!(missed("// exact", shorten, true, &["out-of-bounds"]), [""; 0]);
}

#[test]
fn a_macro_that_defines_kernels_has_its_fault_reported_once() {
    let source = "#define ONE(name, body) kernel void name(global int *out) body\n\
                  #define BOTH(body) ONE(first, body) ONE(second, body)\n\
                  BOTH({ *out += get_global_id(0); })";
    assert_eq!(names(&check(source, [])), ["data-race"]);
}

#[test]
fn a_kernel_that_is_cut_short_is_counted_and_named() {
    let source = "kernel void stir(local uint *cells) {\n\
                  for (uint at = 1; at != 0; at = at * 5 + 1) cells[get_local_id(0)] = at;\n}";
    let quiet = check(source, []);
    assert_eq!((names(&quiet), quiet.partly_analyzed()), (Vec::new(), 1));
    assert_eq!(names(&check(source, ["-Wanalysis-limit"])), ["analysis-limit"]);
}

#[test]
fn a_fault_is_found_after_many_kernels_that_use_up_their_steps() {
    let heavy = |index| {
        format!(
            "kernel void stir{index}(local uint *cells) {{\n\
             for (uint at = 1; at != 0; at = at * 5 + 1) cells[get_local_id(0)] = at;\n}}\n"
        )
    };
    let source = (0..12).map(heavy).collect::<String>()
        + "kernel void count(global int *total) { *total += get_global_id(0); }";
    assert_eq!(names(&check(&source, [])), ["data-race"]);
}

#[test]
fn extreme_sizes_are_refused_or_bounded() {
    let source = "kernel void k(global int *out) { out[get_global_id(0)] = get_local_id(1); }";
    for flags in
        ["--local-size=0", "--global-size=1,1,1,1", "--local-size=4294967296", "--local-size="]
    {
        assert!(Options::from_args([flags]).is_err(), "{flags}");
    }
    let huge = ["--local-size=4294967295,4294967295,4294967295", "--global-size=281474976710656"];
    assert_eq!(check(source, huge).partly_analyzed(), 1);
}

#[test]
fn the_readme_shows_what_its_example_gets() {
    let source = include_str!("../examples/reverse.cl");
    let report = check_source("examples/reverse.cl", source, &Options::new()).to_string();
    assert!(report.contains("data-race"));
    assert!(include_str!("../README.md").contains(report.trim_end()), "{report}");
}

/// The warnings for a kernel with this body, in a work-group of 64.
fn warnings_for(body: &str) -> Vec<String> {
    let source =
        format!("kernel void run(global int *out) {{ int id = get_global_id(0); {body} }}");
    names(&check(&source, ["--local-size=64"])).into_iter().map(String::from).collect()
}

#[test]
fn slabs_of_a_buffer_race_only_where_they_meet() {
    let own = "out[4 * id] = id; out[4 * id + 3] = out[4 * id] + 1;";
    assert_eq!(warnings_for(own), [""; 0]);
    for stray in ["out[4 * id + 4] = id;", "out[4 * id + 1] = out[4 * id + 7];", "out[3] = id;"] {
        assert_eq!(warnings_for(&format!("{own} {stray}")), ["data-race"], "{stray}");
    }
    for distance in [0, 1, 63] {
        let overlapping = format!("out[get_group_id(0) * {distance} + get_local_id(0)] = id;");
        assert_eq!(warnings_for(&overlapping), ["data-race"], "{distance}");
    }
}

#[test]
fn a_private_array_keeps_the_values_that_decide_an_address() {
    let body =
        |step| format!("int steps[2] = {{ 1, 1 }}; steps[1] = {step}; out[id * steps[1]] = id;");
    assert_eq!(warnings_for(&body(2)), [""; 0]);
    assert_eq!(warnings_for(&body(0)), ["data-race"]);
    let carried =
        "int own[4], at[1] = { 0 }; for (int i = 0; i < 3; i++) { own[at[0]] = i; at[0] += 2; }";
    assert_eq!(warnings_for(&format!("{carried} out[id] = own[0];")), ["out-of-bounds"]);
}

#[test]
fn a_short_loop_runs_whole_after_any_number_of_accesses() {
    for count in (246..=256).step_by(2) {
        let stores: String = (0..count).map(|at| format!("own[{at}] = 0; ")).collect();
        let source = format!(
            "kernel void run(global int *out) {{ global int *own = out + 300 * get_global_id(0);
                {stores} for (int i = 0; i < 8; i++) own[{count} + i] = 0; }}"
        );
        let report = check(&source, ["--local-size=256", "--global-size=256"]);
        assert_eq!((names(&report), report.partly_analyzed()), (Vec::new(), 0), "{count}");
    }
}
