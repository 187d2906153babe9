//! `rcfe.toml`, folders and databases.

use serde_json::{Value, json};

use crate::{BROKEN, Folder, KERNEL};

#[test]
fn the_first_format_of_the_project_file_still_opens_whole() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/project-1");
    let run = Folder::with(&[]).run(&format!("check --message-format=json '{root}'"));
    assert!(run.status == 0 && run.stderr.starts_with("checked 2 files: 0 errors"), "{run:?}");
    let found: Vec<Value> = run.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let named = |name: &str| found.iter().find(|it| it["warning"] == name).expect(name);
    let unused = named("unused-variable");
    assert_eq!(unused["profiles"], json!(["cl20", "laptop"]));
    assert_eq!(
        unused["variants"],
        json!(["REAL=float, no FADE, WIDTH=4", "REAL=int, no FADE, WIDTH=4"])
    );
}

#[test]
fn a_wrong_key_or_value_is_one_line_with_its_place_and_the_nearest() {
    for (text, expected) in [
        ("\nflag = []", ":2: unknown key `flag`; did you mean `flags`?"),
        ("colour = 1", ":1: unknown key `colour`; use one of `exclude`, `files`, `flags`"),
        ("flags = '-Wall'", ":1: `flags` must be a list of strings; did you mean `[\"-Wall\"]`?"),
        (
            "flags = [\n'-I', '.',\n'-cl-sdt=CL2.0']",
            ":3: unknown flag `-cl-sdt=CL2.0`; did you mean",
        ),
        ("flags = ['a.cl']", ":1: `a.cl` is not a flag"),
        ("flags = ['-DA -DB=1']", r#":1: give each flag a string of its own: ["-DA", "-DB=1"]"#),
        ("flags = ['-I include']", ":1: give each flag a string of its own"),
        ("profiles = ['cl21']", ":1: unknown profile `cl21`; did you mean `cl20`?"),
        ("profiles = ['gone.json']", ":1: cannot read"),
        ("requires = ['cl_khr_fp46']", ":1: unknown extension or feature `cl_khr_fp46`; did you"),
        ("requires = ['images']", "did you mean `__opencl_c_images`?"),
        ("before = ['gone.cl']", ":1: there is no file `gone.cl`"),
        ("variants = { N = [] }", ":1: `N` must be a list of one or more"),
        ("variants = { 'a b' = [1] }", ":1: `a b` is not the name of a macro"),
        ("kernels.k = { local_size = [1] }", "did you mean `local-size`?"),
        ("kernels.k = { local-size = [0] }", ":1: `local-size` must be a list of one to three"),
        ("[files]\nmatch = ['*']", ":1: `files` must be written `[[files]]`"),
        ("\n[[files]]\nflags = []", ":2: `[[files]]` needs a `match`"),
        ("[[files]]\nmatch = ['[']", ":2: error parsing glob"),
        ("[[files]]\nmatch = ['*']\nexclude = []", ":3: `exclude` must stand before"),
        ("\n\nflags = [", "rcfe.toml:3: "),
    ] {
        let (status, lines) =
            Folder::with(&[("rcfe.toml", text), ("a.cl", KERNEL), ("b.cl", KERNEL)]).check("");
        assert!(
            status == 2 && lines.len() == 1 && lines[0].contains(expected),
            "{text}: {lines:?}"
        );
    }
}

#[test]
fn sections_apply_in_order_and_the_command_line_last() {
    let project = "\u{feff}flags = ['-DN=1']\r\n[[files]]\r\nmatch = ['deep']\r\nflags = ['-UN', '-DN=2']\r\n\
        [[files]]\r\nmatch = ['*.cl']\r\nvariants = { N = [3, 4] }";
    let source = "kernel void k(void) { int a[N]; }\nN";
    let folder = Folder::with(&[
        ("rcfe.toml", project),
        ("a.c", "N"),
        ("deep/er/b.cl", "N"),
        ("c.cl", source),
    ]);
    for (arguments, expected) in
        [("a.c", "1"), ("deep/er/b.cl", "2"), ("deep/../c.cl", "3"), ("-DN=5 c.cl", "5")]
    {
        let run = folder.run(&format!("preprocess -P {arguments}"));
        assert_eq!((run.stdout.lines().last(), &*run.stderr), (Some(expected), ""), "{arguments}");
    }
    assert!(folder.check("c.cl").1[0].ends_with("[N=3]"));
    assert!(!folder.check("-DN=5 c.cl").1[0].contains("N="));
}

#[test]
fn a_size_for_a_kernel_that_none_of_its_files_defines_is_pointed_out() {
    let size = |name| format!("kernels.{name} = {{ local-size = [8] }}\n");
    let project = [size("late"), size("blurr"), size("declared")].concat()
        + "variants = { LATE = [false, true] }\n[[files]]\nmatch = ['b.cl']\n"
        + &size("blur");
    let source = "kernel void blur(void) {}\nkernel void declared(void);\n\
                  #ifdef LATE\nkernel void late(void) {}\n#endif\n";
    let files = [("rcfe.toml", &*project), ("a.cl", source), ("b.cl", KERNEL)];
    let missing = |name| {
        format!("rcfe: warning: `kernels.{name}` in `rcfe.toml` names no kernel of its files")
    };
    let folder = Folder::with(&files);
    assert_eq!(folder.check("").1[..3], ["blur", "blurr", "declared"].map(missing));
    assert_eq!(folder.check("").1.len(), 4);
    // Neither a part of the project nor a file with errors shows that a kernel is missing.
    assert_eq!(folder.check("b.cl"), (0, Vec::new()));
    let (_, lines) = Folder::with(&[files[0], files[1], ("b.cl", BROKEN)]).check("");
    assert!(!lines.iter().any(|line| line.contains("names no kernel")), "{lines:?}");
}

#[test]
fn with_no_file_the_project_is_checked() {
    let project =
        "exclude = ['vendor']\n[[files]]\nmatch = ['*.kernel', 'typo/*.cl']\nflags = ['-x', 'cl']";
    let folder = Folder::with(&[
        ("rcfe.toml", project),
        (".git/HEAD", ""),
        (".gitignore", "build/"),
        ("a.kernel", KERNEL),
        ("build/b.c", BROKEN),
        ("vendor/c.c", BROKEN),
        ("inner/rcfe.toml", "flags = ['-Dmissing=0']"),
        ("inner/d.c", BROKEN),
    ]);
    let expected = [
        "rcfe: warning: `typo/*.cl` in `rcfe.toml` matches no source",
        "checked 2 files: 0 errors, 0 warnings",
    ];
    assert_eq!(folder.check(""), (0, expected.map(String::from).into()));
    // What is named is checked.
    for named in ["vendor", "vendor/c.c", "build"] {
        assert_eq!(folder.check(named).0, 1, "{named}");
    }
}

#[test]
fn a_file_that_no_device_can_run_is_counted_and_not_passed() {
    let project = "[[files]]\nmatch = ['a.cl']\nrequires = ['cl_khr_fp64']";
    let folder = Folder::with(&[
        ("rcfe.toml", project),
        ("a.cl", "constant double d = 1;"),
        ("b.cl", KERNEL),
    ]);
    assert_eq!(folder.check("--portable a.cl"), (0, vec![]));
    assert_eq!(folder.check("--profile=cl12-minimal a.cl").0, 2);
    let (status, lines) = folder.check("--profile=cl12-minimal");
    assert!(status == 0 && lines[0].contains("no device has `cl_khr_fp64`"), "{lines:?}");
    assert_eq!(lines[1], "checked 1 file: 0 errors, 0 warnings; did not check 1 program");
}

#[cfg(unix)]
#[test]
fn a_folder_follows_its_links() {
    let folder = Folder::with(&[("src/a.cl", KERNEL), ("elsewhere/b.c", BROKEN)]);
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link("../elsewhere", "src/linked");
    link(".", "src/again");
    link("nowhere", "src/notes.txt");
    let (status, lines) = folder.check("src");
    assert_eq!((status, &*lines[1]), (1, "checked 2 files: 1 error in 1 file, 0 warnings"));
    link("nowhere", "src/gone.cl");
    let (status, lines) = folder.check("src");
    assert!(status == 2 && lines[0].contains("cannot read `src/gone.cl`"), "{lines:?}");
}

#[test]
fn a_database_that_gives_nothing_to_check_is_no_success() {
    assert_eq!(Folder::with(&[("compile_commands.json", "[]")]).check("-p .").0, 2);
}

#[test]
fn files_named_beside_a_database_select_entries_and_keep_the_flags() {
    let entry = |file| json!({"directory": ".", "file": file, "command": format!("cc -MD -MF own.d -c {file}")});
    let database = json!([entry("src/a.c"), entry("b.c")]).to_string();
    let folder = Folder::with(&[
        ("compile_commands.json", &database),
        ("rcfe.toml", "flags = ['-DONE=1']"),
        ("src/a.c", "#include <two.h>\nint a[ONE + TWO];"),
        ("src/two.h", "#define TWO 2"),
        ("b.c", BROKEN),
    ]);
    assert_eq!(
        folder.check("-p . -I src src"),
        (0, vec!["checked 1 file: 0 errors, 0 warnings".into()])
    );
    assert!(!folder.path("own.d").exists());
}

#[test]
fn dependency_files_list_the_headers_and_the_project_file() {
    let folder = Folder::with(&[
        ("rcfe.toml", ""),
        ("k/a.cl", "#include \"my $.h\"\n#include <system.h>"),
        ("k/my $.h", ""),
        ("s/system.h", ""),
    ]);
    folder.accepts("check -isystem s -MD k/a.cl");
    let listed = "k/a.cl \\\n  k/my\\ $$.h \\\n  s/system.h \\\n  rcfe.toml\n";
    assert_eq!(folder.read("a.d"), format!("a.o: \\\n  {listed}"));
    folder.accepts("check -isystem s -MMD -MP -MF rules -MT 'x y' -MQ 'z z' k/a.cl");
    let rules =
        "x y z\\ z: \\\n  k/a.cl \\\n  k/my\\ $$.h \\\n  rcfe.toml\nk/my\\ $$.h:\nrcfe.toml:\n";
    assert_eq!(folder.read("rules"), rules);
    assert_eq!(folder.check("-isystem s -MD -MF gone/a.d k/a.cl").0, 2);
}
