//! The lints' paths, suggested edits and cost. Their boundaries are in `corpus/lints`.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rcfe::{Options, Report, check_source};

fn check(source: &str) -> Report {
    let report = check_source("unit.cl", source, &Options::from_args(["-Wportability"]).unwrap());
    assert!(!report.has_errors(), "{report}");
    report
}

fn count(source: &str, lint: &str) -> usize {
    check(source).warnings().filter(|warning| warning.warning == Some(lint)).count()
}

fn kernel(body: &str) -> String {
    format!(
        "kernel void k(global int *out, int n) {{ int me = get_local_id(0), a = n, b = n;\n{body}\n}}"
    )
}

#[test]
fn the_path_leads_from_the_id_to_the_condition() {
    let source = kernel("int row = me / 2;\nif (row > n) return;\nbarrier(0);");
    let report = check(&source);
    let mut labels: Vec<_> =
        report.diagnostics()[0].labels.iter().filter(|it| !it.is_primary).collect();
    labels.sort_by_key(|label| &label.message);
    let texts = labels.iter().map(|it| &source[it.start.offset as usize..it.end.offset as usize]);
    assert_eq!(texts.collect::<Vec<_>>(), ["get_local_id(0)", "me", "row", "row > n", "return"]);
}

#[test]
fn suggested_edits_silence_the_lints() {
    let mut source = "inline int last(int4 v);\ninline int last(int4 v) { return v[3]; }\n\
                      kernel void k(global int *out) { *out = last(1); }"
        .to_owned();
    let mut edits: Vec<_> = check(&source).warnings().flat_map(|it| it.edits.clone()).collect();
    edits.sort_by_key(|edit| std::cmp::Reverse(edit.start.offset));
    for edit in edits {
        source
            .replace_range(edit.start.offset as usize..edit.end.offset as usize, &edit.replacement);
    }
    assert!(source.contains("static inline int last(int4 v) { return v.s3; }"), "{source}");
    assert_eq!(check(&source).diagnostics(), []);
}

#[test]
fn large_kernels_are_followed_to_their_end() {
    let end = "if (a) barrier(0);";
    let arms: String = (0..20_000).map(|it| format!("if (n == {it}) b = 1; else ")).collect();
    let cases: String = (0..20_000).map(|it| format!("case {it}: ")).collect();
    for body in [
        format!("{arms} a = me; {end}"),
        format!("switch (n) {{ {cases} a = me; }} {end}"),
        format!("a = me{}; {end}", " + n".repeat(50_000)),
        format!("{} {{ a = b; b = me; }} {end}", "while (n--) ".repeat(100)),
    ] {
        assert_eq!(count(&kernel(&body), "divergent-barrier"), 1);
    }
    let chain: String =
        (0..10_000).map(|it| format!("void f{}(int n) {{ f{it}(n); }}\n", it + 1)).collect();
    let source =
        format!("void f0(int n) {{ if (n) barrier(0); }}\n{chain}{}", kernel("f10000(me);"));
    assert_eq!(count(&source, "divergent-barrier"), 1);
}

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn no_number_of_variables_hides_a_barrier() {
    let members = each(3_000, |it| format!("int m{it};"));
    let cases = each(3_000, |it| format!("case {it}: t{it} = me; break;"));
    for body in [
        each(3_000, |it| format!("int t{it} = 0; for (int j = 0; j < n; j++) t{it} += me;"))
            + "a = t7;",
        format!(
            "struct {{ {members} }} v; {} a = v.m7;",
            each(3_000, |it| format!("if (n) v.m{it} = me;"))
        ),
        format!("{} switch (n) {{ {cases} }} a = t7;", each(3_000, |it| format!("int t{it} = 0;"))),
        each(3_000, |it| format!("if (me == {it}) goto l{it};"))
            + &each(3_000, |it| format!("l{it}: a++;")),
    ] {
        let source = kernel(&format!("{body} if (b) barrier(0); if (a) barrier(0);"));
        assert_eq!(count(&source, "divergent-barrier"), 1);
    }
}

#[test]
fn no_number_of_variables_hides_an_unset_one() {
    let options = Options::from_args(["-Wuninitialized"]).unwrap();
    let flags =
        each(3_000, |it| format!("int t{it}; if (p[{it}]) t{it} = 1; else t{it} = 2; *p = t{it};"));
    let ladder = each(3_000, |it| format!("int t{it} = *p; if (t{it}) goto l{it};"))
        + &each(3_000, |it| format!("l{0}: *p = t{0};", 2_999 - it));
    for body in [flags, ladder] {
        let source = format!("int f(int *p) {{ int late; if (*p) late = 1; {body} return late; }}");
        let report = check_source("unit.c", &source, &options);
        let names: Vec<_> = report.warnings().map(|it| it.warning).collect();
        assert_eq!(names, [Some("sometimes-uninitialized")]);
    }
}

/// Statements over the variables `a` and `b`, with `@` for the value under test.
fn statements(leaves: &'static [&'static str]) -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(leaves).prop_map(str::to_owned);
    leaf.prop_recursive(4, 24, 2, |inner| {
        (0..5, inner.clone(), inner).prop_map(|(form, first, second)| match form {
            0 => format!("{{ {first} {second} }}"),
            1 => format!("if (a) {{ {first} }} else {{ {second} }}"),
            2 => format!("while (b < @) {{ {first} if (a > 2) break; {second} }}"),
            3 => format!("do {{ {first} if (@) continue; {second} }} while (a--);"),
            _ => format!("switch (b) {{ case 1: {{ {first} }} break; default: {{ {second} }} }}"),
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_warning_without_a_path(body in statements(&["a += @;", "b = a;", "out[me] = me;", "barrier(0);", "return;"])) {
        prop_assert_eq!(count(&kernel(&body.replace('@', "get_group_id(0)")), "divergent-barrier"), 0);
    }

    #[test]
    fn work_items_meet_again_after_any_statement(body in statements(&["a += @;", "b = a;", "a = 0;"])) {
        let source = kernel(&format!("{} if (n) barrier(0);", body.replace('@', "me")));
        prop_assert_eq!(count(&source, "divergent-barrier"), 0);
        prop_assert_eq!(count(&source.replace("if (n)", "if (me)"), "divergent-barrier"), 1);
    }
}
