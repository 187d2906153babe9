//! `--fix`.

use std::fs;

use crate::Folder;

#[test]
fn a_shared_header_is_mended_once_and_all_is_checked_again() {
    let folder = Folder::with(&[
        ("shared.h", "inline int one(void) { return 1 }\n"),
        ("a.cl", "#include \"shared.h\"\nkernel void a(global int *out) { *out = one(); }\n"),
        (
            "deep/b.cl",
            "#include \"../shared.h\"\nkernel void b(global int *out) { *out = one() }\n",
        ),
    ]);
    let (status, lines) = folder.check("--fix .");
    assert_eq!(
        (status, &*lines[0]),
        (0, "checked 2 files: 0 errors, 0 warnings; fixed 3 findings")
    );
    assert_eq!(folder.read("shared.h"), "static inline int one(void) { return 1; }\n");
}

#[test]
fn a_guess_is_not_applied() {
    let source = "int f(int value) { if (value = 1) return vaule; return 0; }";
    let folder = Folder::with(&[("a.c", source)]);
    assert_eq!(folder.check("--fix -Wall a.c").0, 1);
    assert_eq!(folder.read("a.c"), source);
}

#[test]
fn the_real_file_is_mended_and_keeps_its_bytes() {
    let text = |end: &[u8]| {
        [b"\xEF\xBB\xBF// \xE9\r\n#line 70 \"other.c\"\r\nint f(void) { return 1", end, b"\r\n}"]
            .concat()
    };
    let folder = Folder::with(&[("other.c", "int other;")]);
    fs::write(folder.path("a.c"), text(b"")).unwrap();
    let error: serde_json::Value =
        folder.run("check --message-format=json a.c").stdout.parse().unwrap();
    let edit = &error["edits"][0];
    assert!(
        error["file"] == "other.c" && edit["file"] == "a.c" && edit["start"]["line"] == 3,
        "{error}"
    );
    assert_eq!(folder.check("--fix a.c").0, 0);
    assert_eq!(fs::read(folder.path("a.c")).unwrap(), text(b";"));
    assert_eq!(folder.read("other.c"), "int other;");
}

#[cfg(unix)]
#[test]
fn a_link_and_a_mode_stay_and_a_read_only_file_is_left() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let source = "int f(void) { return 1 }";
    let folder = Folder::with(&[("real.c", source), ("locked.c", source)]);
    symlink("real.c", folder.path("link.c")).unwrap();
    fs::set_permissions(folder.path("real.c"), PermissionsExt::from_mode(0o750)).unwrap();
    fs::set_permissions(folder.path("locked.c"), PermissionsExt::from_mode(0o444)).unwrap();
    assert_eq!(folder.check("--fix link.c").0, 0);
    assert!(folder.path("link.c").is_symlink() && folder.read("real.c").contains(';'));
    assert_eq!(fs::metadata(folder.path("real.c")).unwrap().permissions().mode() & 0o777, 0o750);
    assert_eq!((folder.check("--fix locked.c").0, &*folder.read("locked.c")), (2, source));
}

#[test]
fn an_edit_lands_inside_a_hosts_literal() {
    let text =
        |end| format!("s = ('kernel void k(global int *out) {{\\n'\n '\\t*out = 1{end}' '}}')\n");
    let folder = Folder::with(&[("a.py", &text(""))]);
    assert_eq!(folder.check("--fix a.py").0, 0);
    assert_eq!(folder.read("a.py"), text(";"));
}

#[test]
fn an_edit_that_only_some_devices_want_is_not_applied() {
    let source = "kernel void k(global float *out) { *out = 0.1; }";
    let folder = Folder::with(&[("a.cl", source)]);
    assert_eq!((folder.check("--fix --portable a.cl").0, &*folder.read("a.cl")), (0, source));
    folder.check("--fix --profile=cl12-minimal --profile=cl30-minimal a.cl");
    assert_eq!(folder.read("a.cl"), source.replace("0.1", "0.1f"));
}

#[test]
fn no_semicolon_parts_a_hosts_macro_from_its_code() {
    let text = |end| {
        format!(
            "kernel void a(global int *out) {{\n  FOR_EACH(i, (2))\n    out[0]++;\n}}\n\
             kernel void b(global int *out) {{\n  unroll\n  for (;;) out[0]++;\n}}\n\
             kernel void c(global int *out) {{\n  int tile\n    ALIGNED;\n}}\n\
             kernel void d(global int *out) {{\n  *out = typo{end}\n}}\n"
        )
    };
    let folder = Folder::with(&[("a.cl", &text(""))]);
    assert_eq!((folder.check("--fix a.cl").0, folder.read("a.cl")), (1, text(";")));
}

#[test]
fn an_edit_that_breaks_another_use_of_the_text_is_taken_back() {
    let header =
        |end| format!("static int get(T it) {{ return it.x; }}\nint f(void) {{ return 1{end} }}\n");
    let twice = "struct p { int x; };\n\
                 #define BOTH(e) int f(struct p *it) { return e; } int g(struct p it) { return e; }\n\
                 BOTH(it.x)\n";
    let folder = Folder::with(&[
        ("get.h", &header("")),
        ("pointer.c", "typedef struct { int x; } *T;\n#include \"get.h\"\n"),
        ("value.c", "typedef struct { int x; } T;\n#include \"get.h\"\n"),
        ("twice.c", twice),
    ]);
    let (status, lines) = folder.check("--fix .");
    assert_eq!((status, folder.read("get.h"), &*folder.read("twice.c")), (1, header(";"), twice));
    assert!(lines.last().unwrap().ends_with("fixed 1 finding"), "{lines:?}");
}

#[test]
fn system_headers_and_excluded_files_are_left_alone() {
    let text = |name| format!("int {name}(void) {{ return 1 }}\n");
    let folder = Folder::with(&[
        ("rcfe.toml", "exclude = ['vendor']\nflags = ['-isystem', 'system']"),
        ("system/s.h", &text("s")),
        ("vendor/v.h", &text("v")),
        ("a.c", "#include <s.h>\n#include \"vendor/v.h\"\n"),
    ]);
    assert_eq!(folder.check("--fix").0, 1);
    assert_eq!([folder.read("system/s.h"), folder.read("vendor/v.h")], [text("s"), text("v")]);
    assert_eq!(folder.check("--fix vendor/v.h").0, 0);
}

#[test]
fn a_wrapped_file_that_is_joined_ahead_is_mended_inside_its_wrapping() {
    let text = |end| format!("R\"(\nstatic int one(void) {{ return 1{end} }}\n)\"\n");
    let folder = Folder::with(&[
        ("rcfe.toml", "before = ['common.opencl']"),
        ("common.opencl", &text("")),
        ("fill.cl", "kernel void fill(global int *out) { *out = one(); }"),
    ]);
    assert_eq!((folder.check("--fix fill.cl").0, folder.read("common.opencl")), (0, text(";")));
}
