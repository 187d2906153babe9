//! `SOURCE` and `OPTIONS`: with no header at hand, they must preprocess as the files did.

use rcfe::Options;

const HEADERS: [(&str, &[u8]); 6] = [
    (
        "once.h",
        b"\xef\xbb\xbf#pragma once\r\nconstant int once = __LINE__;\r\n#include \"guarded.h\"",
    ),
    (
        "guarded.h",
        b"#ifndef G\n#define G\n#include \"once.h\"\nconstant int guarded = 1;\n#endif\n",
    ),
    ("row.h", b"ROW(1) // caf\xe9 \\"),
    ("vendor.h", b"#include \"late.h\"\nconstant int vendor = __LINE__;\n"),
    ("late.h", b"#pragma once\nconstant int late = 1;\n"),
    ("forced.h", b"constant int forced = SUM;\n"),
];

const MAIN: &str = r#"#include "once.h"
#include <once.h> /* again,
    on two lines */
#ifdef VENDOR
#include "vendor.h"
#endif
constant int after = __LINE__;
#define NAME "late.h"
#include NAME
#include NAME
#define ROW(n) n,
constant int rows[] = {
#include "row.h"
#include "row.h"
};
#if __has_include("row.h") && !__has_include(<absent.h>)
constant int found = STEPS;
#endif
#ifndef __OPENCL_C_VERSION__
#include <host_only.h>
#endif
// #include "absent.h"
kernel void k(void) {}
"#;

/// The value of a string constant in Rust bindings, whose escapes here are also JSON's.
fn constant(bindings: &str, name: &str) -> String {
    let (_, rest) = bindings.split_once(&format!("pub const {name}: &str = ")).unwrap();
    serde_json::from_str(rest.lines().next().unwrap().trim_end_matches(';')).unwrap()
}

fn tokens(source: &str, options: Options, flags: &[&str]) -> String {
    let (mut text, options) = (Vec::new(), options.args(flags).unwrap().args(["-P"]).unwrap());
    let report = rcfe::preprocess("main.cl", source, &options, &mut text).unwrap();
    assert!(!report.has_errors(), "{report}");
    String::from_utf8(text).unwrap().split_whitespace().collect()
}

#[test]
fn the_text_needs_no_folder_on_any_device() {
    let flags = "-cl-std=CL2.0 -cl-mad-enable -DSTEPS=4 -D 'SUM=(1 + 2)' -include forced.h";
    let options = Options::from_build_options(flags).unwrap().read_disk(false);
    let options = HEADERS.iter().fold(options, |options, &(name, text)| options.header(name, text));
    let bindings = rcfe::reflect("main.cl", MAIN, &options).unwrap().to_rust().unwrap();
    let (source, flags) = (constant(&bindings, "SOURCE"), constant(&bindings, "OPTIONS"));
    assert_eq!(flags, "-cl-std=CL2.0 -cl-mad-enable -DSTEPS=4");
    assert_eq!(source.matches("int guarded").count(), 1, "{source}");
    let bare = Options::from_build_options(&flags).unwrap().read_disk(false);
    for device in [&[][..], &["-DVENDOR"]] {
        let wanted = tokens(MAIN, options.clone(), device);
        assert_eq!(tokens(&source, bare.clone(), device), wanted, "{source}");
    }
}

#[test]
fn a_file_without_headers_is_its_own_text() {
    let source = "// \"quoted\" */\n#if 1\nkernel void k(void) {}\n#endif";
    let bindings = rcfe::reflect("a.cl", source, &Options::new()).unwrap().to_rust().unwrap();
    assert_eq!((&*constant(&bindings, "SOURCE"), &*constant(&bindings, "OPTIONS")), (source, ""));
}
