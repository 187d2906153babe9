//! Renaming gives the same program, or says why it can't.

use std::fs;

use rcfe::index::{FileId, Renaming};
use rcfe::{Arena, Options};

use crate::folder;

/// Renames what the `$` in the first file is on. Returns the files' new texts, joined by `|`.
fn rename(files: &[(&str, &str)], new_name: &str) -> Result<(String, Renaming), String> {
    let plain: Vec<_> = files.iter().map(|(name, text)| (*name, text.replace('$', ""))).collect();
    let root = folder(&Vec::from_iter(plain.iter().map(|(name, text)| (*name, text.as_str()))));
    let paths = files.iter().map(|(name, _)| root.path().join(name).canonicalize().unwrap());
    let options = Options::new().define("GIVEN", 1).index(true);
    let units = paths.clone().filter(|path| path.extension().unwrap() != "h");
    let units: Vec<_> = units.map(|path| (path, options.clone())).collect();

    let arena = Arena::new();
    let unit = rcfe::analyze_file(&arena, &units[0].0, &options).unwrap();
    let (index, offset) = (unit.index().unwrap(), files[0].1.find('$').unwrap() as u32);
    let target = index.identity(index.occurrences_at(FileId::MAIN, offset).next().unwrap().entity);
    let renaming = rcfe::index::rename(&units, &target, new_name).map_err(|it| it.to_string())?;
    let texts = paths.map(|path| renaming.apply(&path, &fs::read(&path).unwrap()).unwrap());
    let texts: Vec<_> = texts.map(|text| String::from_utf8(text).unwrap()).collect();
    Ok((texts.join("|"), renaming))
}

#[test]
fn a_member_is_renamed_in_every_unit() {
    let files = [
        ("a.c", "#include \"list.h\"\nstruct list a = { .$len = 1 }; int len;"),
        (
            "b.c",
            "#include \"list.h\"\nint f(struct list *l) { return LEN(l); }\n#if 0\nl->len\n#endif\n",
        ),
        (
            "list.h",
            "struct list { int len; };\n#define LEN(l) l->len\n#define IDLE(l) l.len\n#define P(len) len\n",
        ),
    ];
    let (texts, renaming) = rename(&files, "size").unwrap();
    let expected = "#include \"list.h\"\nstruct list a = { .size = 1 }; int len;|\
        #include \"list.h\"\nint f(struct list *l) { return LEN(l); }\n#if 0\nl->len\n#endif\n|\
        struct list { int size; };\n#define LEN(l) l->size\n#define IDLE(l) l.len\n#define P(len) len\n";
    assert_eq!(texts, expected);
    let lines = |sites: &[rcfe::index::Site]| Vec::from_iter(sites.iter().map(|it| it.line));
    assert_eq!((lines(&renaming.skipped), lines(&renaming.unresolved)), (vec![4], vec![3]));
}

#[test]
fn what_shares_the_text_or_the_macros_name_follows() {
    for (source, expected) in [
        (
            "#ifndef N\n#define $N 1\n#endif\nint a = N;\n#undef N",
            "#ifndef z\n#define z 1\n#endif\nint a = z;\n#undef z",
        ),
        (
            "#define SWAP { int $t = 0; t++; }\nvoid f(int t) { SWAP SWAP }",
            "#define SWAP { int z = 0; z++; }\nvoid f(int t) { SWAP SWAP }",
        ),
        ("void f(int $a) { { int z; } a++; }", "void f(int z) { { int z; } z++; }"),
    ] {
        assert_eq!(rename(&[("a.c", source)], "z").unwrap().0, expected);
    }
}

#[test]
fn an_unsafe_renaming_is_refused_with_its_reason() {
    for (source, new_name, reason) in [
        ("int $a; int f(int z) { return a + z; }", "z", "`z` is taken"),
        ("static int z; int f(int $a) { return a + z; }", "z", "`z` is taken"),
        ("static int $a; static int z;", "z", "`z` is taken"),
        ("struct s { int $a, z; };", "z", "gives an error"),
        ("#define z y\nint $a;", "z", "a macro would turn `a`"),
        ("int $a;\n#define F(z) a\nint f(int b) { return F(b); }", "z", "a macro would turn"),
        ("int $a;", "while", "is a keyword"),
        ("int $a;", "1x", "not an identifier"),
        ("int $a;", "b c", "not an identifier"),
        ("int $a;", "a", "already named"),
        ("#define C(x, y) x##y\nint $ab, *p = &C(a, b);", "z", "`##` makes the name"),
        ("#define C(x) x, x##_end\nint C($a);", "z", "a macro would turn `a_end`"),
        (
            "#define S(x) { #x, &x }\nint $a; struct { char *s; int *p; } t = S(a);",
            "z",
            "makes a string",
        ),
        (
            "struct s { int $n; } a; struct t { int n; } b;\n#define N(x) x.n\nint f(void) { return N(a) + N(b); }",
            "z",
            "also stands for something else",
        ),
        ("int a = $GIVEN;", "z", "not a file of the project"),
        ("#include <stddef.h>\n$size_t a;", "z", "not a file of the project"),
        ("int f(int a) { return $__builtin_abs(a); }", "z", "is built in"),
        ("int $elsewhere(void);", "z", "defined in no file"),
        ("int $main(void) { return 0; }", "z", "must keep that name"),
        ("int $a; extern int b __attribute__((alias(\"a\")));", "z", "in a string"),
        ("struct s { int $n; }; int f(void) { return unknown.n; }", "z", "errors hide"),
    ] {
        let refusal = rename(&[("a.c", source)], new_name).map(|it| it.0).unwrap_err();
        assert!(refusal.contains(reason), "{source}: {refusal}");
    }
    let clash = rename(&[("a.c", "int $a;"), ("b.c", "int z;")], "z").map(|it| it.0).unwrap_err();
    assert!(clash.contains("the linker already knows"), "{clash}");
}
