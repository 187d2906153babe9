//! The command line as a user meets it: exit statuses, streams, flags, projects and formats.

mod fixes;
mod hosts;
mod output;
mod projects;

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const RCFE: &str = env!("CARGO_BIN_EXE_rcfe");
const KERNEL: &str = "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }\n";
const BROKEN: &str = "int broken(void) {\n    return missing;\n}\n";

struct Folder(TempDir);

#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            let path = folder.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    fn run_with_input(&self, arguments: &str, input: &str) -> Run {
        let mut command = assert_cmd::Command::new(RCFE);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        let output = command.write_stdin(input).output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The status and the lines of `check` in its short form.
    fn check(&self, arguments: &str) -> (i32, Vec<String>) {
        let run = self.run(&format!("check --message-format=short {arguments}"));
        (run.status, run.stderr.lines().map(String::from).collect())
    }

    #[track_caller]
    fn accepts(&self, arguments: &str) {
        assert_eq!(self.run(arguments), Run { status: 0, stdout: "".into(), stderr: "".into() });
    }
}

#[test]
fn an_error_goes_to_stderr_without_colour_and_exits_with_1() {
    let folder = Folder::with(&[("a.cl", KERNEL), ("b.c", BROKEN)]);
    folder.accepts("check a.cl");
    let run = folder.run("check b.c");
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(run.stderr.contains("b.c:2:12") && run.stderr.contains("return missing;"), "{run:?}");
    assert!(!run.stderr.contains('\x1b'));
    assert!(folder.run("check --color always b.c").stderr.contains('\x1b'));
}

#[test]
fn bad_usage_is_one_line_and_exits_with_2() {
    let folder = Folder::with(&[("a.cl", KERNEL), ("loop", "@loop"), ("empty/notes.txt", "")]);
    for (arguments, expected) in [
        ("check gone.cl", "cannot read `gone.cl`"),
        ("check", "needs a file"),
        ("check empty", "holds no .c or .cl file"),
        ("check --bogus a.cl", "unknown flag `--bogus`"),
        ("check -fbogus a.cl", "unknown flag `-fbogus`"),
        ("check -cl-sdt=CL2.0 a.cl", "did you mean `-cl-std=`"),
        ("check -cl-std=CL9 a.cl", "`CL9`"),
        ("check -std=c++17 a.cl", "`c++17`"),
        ("check --target=vax a.cl", "`vax`"),
        ("check -ferror-limit=few a.cl", "whole number"),
        ("check a.cl -I", "`-I` needs a value"),
        ("check @gone a.cl", "cannot read `@gone`"),
        ("check @loop a.cl", "leads back to itself"),
        ("check -p a.cl", "not a compilation database"),
        ("ast a.cl a.cl", "takes one file"),
        ("ast empty", "cannot read `empty`"),
        ("builtins show", "`show NAME`"),
        ("builtins show no_such_function", "no_such_function"),
    ] {
        let run = folder.run(arguments);
        assert_eq!((run.status, run.stderr.lines().count()), (2, 1), "{arguments}: {run:?}");
        assert!(run.stderr.contains(expected), "{arguments}: {run:?}");
    }
}

#[test]
fn flags_are_joined_or_separate_on_either_side_of_the_file() {
    let source = "#include <size.h>\n_Static_assert(SIZE + MORE == 3, \"\");";
    let folder = Folder::with(&[
        ("a.c", source),
        ("my include/size.h", "#define SIZE 1"),
        ("flags", "\u{feff}-I 'my include'\r\n\"-DMORE=1 + 1\"\r\n"),
    ]);
    folder.accepts("check '-Imy include' -DMORE=2 a.c");
    folder.accepts("check a.c -isystem 'my include' -D MORE=2");
    folder.accepts("check @flags a.c");
    folder.accepts("check @flags -c -o a.o -g3 -MD -MF a.d -pipe -fstack-protector-strong a.c -lm");
    assert_eq!(folder.run("check @flags -UMORE a.c").status, 1);
}

#[test]
fn flags_set_clangs_macros_and_types() {
    let folder = Folder::with(&[]);
    for (flags, condition) in [
        ("-O2", "__OPTIMIZE__"),
        ("-mavx2", "__AVX2__ && __SSE4_2__"),
        ("-pthread", "_REENTRANT"),
        ("-m32", "sizeof(void *) == 4"),
        ("-funsigned-char", "(char)-1 > 0"),
        ("-fshort-enums", "sizeof(enum { A }) == 1"),
        ("-std=c11", "__STDC_VERSION__ == 201112L && __STRICT_ANSI__"),
        (
            "-x cl -cl-std=CL2.0 -cl-fast-relaxed-math",
            "__OPENCL_C_VERSION__ == 200 && __FAST_RELAXED_MATH__",
        ),
    ] {
        let source = format!("_Static_assert({condition}, \"\");");
        let run =
            folder.run_with_input(&format!("check --target=x86_64-linux-gnu {flags} -"), &source);
        assert_eq!(run.status, 0, "{flags}: {run:?}");
    }
}

#[test]
fn the_short_form_names_the_warning_and_follows_the_flags() {
    let folder = Folder::with(&[("a.c", "void f(void) {\n    int idle;\n}\n")]);
    folder.accepts("check a.c");
    folder.accepts("check -Wall -w a.c");
    for (flags, status, severity) in [("-Wall", 0, "warning"), ("-Wall -Werror", 1, "error")] {
        let run = folder.run(&format!("check --message-format=short {flags} a.c"));
        assert_eq!(run.status, status);
        assert!(run.stderr.starts_with(&format!("a.c:2:9: {severity}: ")), "{run:?}");
        assert!(run.stderr.ends_with(" [-Wunused-variable]\n"), "{run:?}");
    }
}

#[test]
fn disabling_optimization_takes_its_macro_away() {
    let folder = Folder::with(&[("a.cl", "#ifdef __OPTIMIZE__\n#error optimized\n#endif\n")]);
    assert_eq!(folder.run("check a.cl").status, 1);
    folder.accepts("check -cl-opt-disable a.cl");
}

#[test]
fn a_header_may_leave_things_unused() {
    let folder = Folder::with(&[("a.h", "static inline void f(void) {}\nstatic int n;\n")]);
    folder.accepts("check -Wall a.h");
    assert!(folder.run("check -Wall -x c a.h").stderr.contains("unused-variable"));
}

#[test]
fn preprocess_and_ast_print_their_result_even_after_an_error() {
    let folder = Folder::with(&[("b.c", BROKEN)]);
    let run = folder.run_with_input("preprocess -P -DN=4 -", "#error stop\nint a[N];");
    assert_eq!((run.status, run.stdout.trim()), (1, "int a[4];"));
    assert!(run.stderr.contains("<stdin>:1:"), "{run:?}");
    let run = folder.run("ast --format clang-json b.c");
    assert_eq!(run.status, 1);
    assert_eq!(run.stdout.parse::<Value>().unwrap()["kind"], "TranslationUnitDecl");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(RCFE);
    command.args(["builtins", "header"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 16]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn a_folder_is_checked_in_a_stable_order_and_counted() {
    let slow = format!("{}{BROKEN}", "int filler;".repeat(5000));
    let folder = Folder::with(&[
        ("src/a.c", &slow),
        ("src/b.c", BROKEN),
        ("src/deep/C.CL", KERNEL),
        ("src/.hidden/d.c", BROKEN),
        ("src/e.cpp", BROKEN),
    ]);
    let run = folder.run("check -j4 --message-format=short src gone.c");
    let starts: Vec<_> = run.stderr.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(starts, ["src/a.c", "src/b.c", "rcfe", "checked 3 files"]);
    assert!(run.stderr.ends_with(": 2 errors in 2 files, 0 warnings; could not check 1 file\n"));
    assert_eq!(run.status, 2);
    assert_eq!(folder.run("check src").status, 1);
}

#[test]
fn a_database_written_for_gcc_works() {
    let database = json!([
        {"directory": ".", "file": "../a.c",
         "command": "/usr/bin/gcc -I../include -DNAME=\\\"a\\\" -fno-compiler-has-this -O3 -o a.o -c ../a.c"},
        {"directory": "..", "file": "arm.c",
         "arguments": ["aarch64-linux-gnu-gcc", "-fno-compiler-has-this", "-c", "arm.c"]},
        {"directory": "..", "file": "other.cpp", "arguments": ["g++", "-std=c++20", "other.cpp"]},
        {"directory": "..", "file": "start.S", "arguments": ["gcc", "-c", "start.S"]},
    ]);
    let folder = Folder::with(&[
        ("build/compile_commands.json", &database.to_string()),
        ("include/a.h", "typedef char text[];"),
        ("a.c", "#include <a.h>\ntext name = NAME;"),
        ("arm.c", "int is_arm = __aarch64__;"),
    ]);
    let run = folder.run("check -p build");
    let expected = "rcfe: warning: ignoring the unknown flag `-fno-compiler-has-this`\n\
        checked 2 files: 0 errors, 0 warnings; skipped 2 files in other languages\n";
    assert_eq!((run.status, &*run.stderr), (0, expected));
    let run = folder.run("check -p build/compile_commands.json -UNAME a.c");
    assert!(run.status == 1 && run.stderr.contains("checked 1 file: 1 error"), "{run:?}");
}

#[test]
fn all_that_is_unknown_in_a_databases_flags_is_one_warning() {
    let entry =
        |flags| json!({"directory": ".", "file": "a.c", "command": format!("cc {flags} a.c")});
    let database = json!([entry("-Werror=nonsense -mnonsense"), entry("-mnonsense -Wnonsense")]);
    let folder = Folder::with(&[("compile_commands.json", &database.to_string()), ("a.c", "")]);
    let run = folder.run("check -p .");
    let counts = ["rcfe: warning: ", "= note: "].map(|start| run.stderr.matches(start).count());
    assert_eq!((run.status, counts), (0, [1, 3]), "{run:?}");
}

#[test]
fn json_has_a_line_for_each_diagnostic_and_its_edit_mends_the_file() {
    let mut source = String::from("#warning \"quoted\" \\ text\nint f(void) {\n    return 1\n}\n");
    let run = Folder::with(&[("a.c", &source)]).run("check --message-format=json a.c");
    assert_eq!((run.status, &*run.stderr), (1, ""));
    let lines: Vec<Value> = run.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let [warning, error] = &lines[..] else { panic!("{run:?}") };
    assert!(warning["message"].as_str().unwrap().contains("\"quoted\" \\ text"));
    assert_eq!(
        (&error["severity"], &error["file"], &error["line"]),
        (&json!("error"), &json!("a.c"), &json!(3))
    );
    let edit = &error["edits"][0];
    let offset = |end: &str| edit[end]["offset"].as_u64().unwrap() as usize;
    source.replace_range(offset("start")..offset("end"), edit["replacement"].as_str().unwrap());
    Folder::with(&[("a.c", &source)]).accepts("check -w a.c");
}

#[test]
fn sarif_is_one_log_with_uris_and_character_columns() {
    let folder = Folder::with(&[("my é.c", "/* é */ int f(void) { return 1\n}"), ("a.cl", KERNEL)]);
    let run = folder.run("check --message-format=sarif 'my é.c' a.cl");
    let log: Value = run.stdout.parse().unwrap();
    assert_eq!((run.status, &log["version"]), (1, &json!("2.1.0")));
    let result = &log["runs"][0]["results"][0];
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "my%20%C3%A9.c");
    assert_eq!(place["region"]["startColumn"], 31);
    let replacement = &result["fixes"][0]["artifactChanges"][0]["replacements"][0];
    assert_eq!(replacement["insertedContent"]["text"], ";");
    let clean: Value = folder.run("check --message-format=sarif a.cl").stdout.parse().unwrap();
    assert_eq!(clean["runs"][0]["results"], json!([]));
}

#[test]
fn reflect_prints_only_for_a_unit_that_it_can_describe() {
    let folder = Folder::with(&[("a.cl", KERNEL), ("b.c", BROKEN)]);
    let description: Value = folder.run("reflect a.cl").stdout.parse().unwrap();
    assert_eq!(description["kernels"][0]["name"], "fill");
    for arguments in ["reflect b.c", "reflect --format=rust b.c"] {
        let run = folder.run(arguments);
        assert_eq!((run.status, &*run.stdout), (1, ""), "{run:?}");
    }
}
