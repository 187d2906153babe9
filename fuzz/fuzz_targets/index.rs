//! Indexes any bytes, checks every place that the index names, and asks an editor's questions.

#![no_main]

use rcfe::index::{FileId, Origin};

const DIALECTS: &[&[&str]] = &[
    &["-std=gnu23", "--target=x86_64-linux-gnu", "-fblocks"],
    &["-std=c89", "--target=i386-linux-gnu"],
    &["-xcl", "-cl-std=CL2.0"],
];

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let options = rcfe_fuzz::options(rcfe_fuzz::pick(DIALECTS, source));
    let arena = rcfe::Arena::new();
    let unit = rcfe::analyze(&arena, "input.c", source, &options.clone().index(true));
    let plain = rcfe::check_source("input.c", source, &options);
    assert_eq!(unit.report().has_errors(), plain.has_errors(), "the index changes no verdict");
    // Only the index reads on after a missing header, so a declaration that it cuts may read otherwise.
    // The error limit may hide that a header is missing.
    let misses_header = || {
        let unlimited = options.clone().args(["-ferror-limit=0"]).expect("the flag is valid");
        let report = rcfe::check_source("input.c", source, &unlimited);
        report.errors().any(|it| it.code() == "preprocessor/not-found")
    };
    let (first, plain_first) = (unit.report().errors().next(), plain.errors().next());
    assert!(first == plain_first || misses_header(), "{first:?} is not {plain_first:?}");

    let index = unit.index().expect("the options ask for an index");
    for found in index.occurrences() {
        assert!(!index.text(found.extent).is_empty() && !index.text(found.site).is_empty());
        assert!(index.references(found.entity).next().is_some());
        assert!(found.origin != Origin::Direct || found.extent == found.site);
    }
    for (id, _) in index.entities().take(64) {
        assert!(index.find(&index.identity(id)).any(|found| found == id));
    }
    let macros = index.macro_uses().map(|it| it.extent).chain(index.includes().map(|it| it.extent));
    let tokens = index.tokens(FileId::MAIN).map(|it| it.extent);
    let outline = index.outline(FileId::MAIN).into_iter().map(|it| it.extent);
    for extent in macros.chain(tokens).chain(outline).chain(index.skipped_groups(FileId::MAIN)) {
        std::hint::black_box(index.text(extent));
    }
    for offset in (0..=source.len() as u32).step_by(source.len() / 8 + 1) {
        let (hover, help) =
            (index.hover(FileId::MAIN, offset), index.call_help(FileId::MAIN, offset));
        std::hint::black_box((hover, help, index.completions(FileId::MAIN, offset)));
    }
});
