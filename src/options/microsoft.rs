//! The flags of `cl.exe` and `clang-cl`, each as the flags of clang's that it stands for.

use super::OptionsError;
use super::reader::Reader;

/// Names without their `/` or `-`, and what they mean. A name that ends in `*` has a value joined
/// to it, which takes the place of `{}`; after one that ends in `+` it may be the next argument too.
/// The first that matches counts.
const FLAGS: &[(&str, &str)] = &[
    ("D+", "-D{}"),
    ("U+", "-U{}"),
    ("I+", "-I{}"),
    ("FI+", "--include={}"),
    ("external:I+ imsvc+", "-isystem{}"),
    ("X", "-nostdlibinc"),
    ("clang:*", "{}"),
    ("std:c++*", ""),
    ("std:clatest", "-std=c23"),
    ("std:*", "-std={}"),
    ("J", "-funsigned-char"),
    ("Zp", "-fpack-struct=1"),
    ("Zp*", "-fpack-struct={}"),
    ("Zc:trigraphs", "-ftrigraphs"),
    ("Zc:__STDC__", "-D__STDC__"),
    ("openmp openmp:*", "-fopenmp"),
    ("MT LD", "-D_MT"),
    ("MTd LDd", "-D_MT -D_DEBUG"),
    ("MD", "-D_MT -D_DLL"),
    ("MDd", "-D_MT -D_DLL -D_DEBUG"),
    ("Od", "-O0"),
    ("O1 Os", "-Os"),
    ("O2 Ox Ot", "-O2"),
    ("fp:fast", "-ffast-math"),
    ("fsanitize=*", "-fsanitize={}"),
    ("arch:IA32", "-march=i386"),
    ("arch:SSE", "-msse"),
    ("arch:SSE2", "-msse2"),
    ("arch:SSE4.2", "-msse4.2"),
    ("arch:AVX", "-march=sandybridge"),
    ("arch:AVX2", "-march=haswell"),
    ("arch:AVX512", "-march=skylake-avx512"),
    ("arch:AVX10.1", "-march=skylake-avx512 -mavx10.1"),
    ("arch:AVX10.2", "-march=skylake-avx512 -mavx10.2"),
    ("arch:armv*", "-march=armv{}-a"),
    ("w W0", "-w"),
    ("W1 W2 W3", "-Wall"),
    ("W4 Wall", "-Wall -Wextra"),
    (
        "c nologo bigobj utf-8 showIncludes showIncludes:* permissive permissive- sdl sdl- kernel
        FS FC FA* Fa* Fd* Fe* Fi* Fo* Fp* FR* Fr* MP* Ob* Oi* Oy* Og EH* GA GF* GL* GR* GS* GT Gd Gm*
        Gs* Gw* Gy* RTC* Z7 ZI Zi Zl Zo* Zm* Zs ZH:* Zc:* Yc* Yu* Y- WX WX- wd* we* wo* w1* w2* w3* w4*
        Brepro JMC* Qpar* Qspectre* analyze* diagnostics:* errorReport:* execution-charset:utf-8
        source-charset:utf-8 validate-charset* experimental:* external:* favor:* fp:* guard:* volatile:*
        d1* d2* vm* vd* Gh GH Gu* GX* Ze Zf Fm* homeparams hotpatch fastfail jumptablerdata
        options:strict pathmap:* QIntel-jcc-erratum Qfast_transcendentals Qvec* Wv:* fno-sanitize-*",
        "",
    ),
    ("sourceDependencies+ scanDependencies+ winsdkversion+ vctoolsversion+", ""),
];

/// Applies an argument that starts with `/` or `-`.
pub(super) fn read(reader: &mut Reader<'_>, argument: &str) -> Result<(), OptionsError> {
    let name = &argument[1..];
    // `/Users/me/main.c` is no `/U`.
    if argument.starts_with('/') && name.contains('/') && reader.path(argument).is_file() {
        reader.input(argument);
        return Ok(());
    }
    match name.split_at_checked(2) {
        _ if name == "link" => reader.skip_the_rest(),
        // These two hold for every input, wherever they stand.
        Some((flag @ ("TC" | "TP"), "")) => {
            let language = if flag == "TC" { "c" } else { "c++" };
            reader.languages.iter_mut().flatten().for_each(|it| *it = language.into());
        }
        Some((flag @ ("Tc" | "Tp"), file)) => {
            let file = if file.is_empty() { reader.value_after(argument)? } else { file.into() };
            reader.set_language(if flag == "Tc" { "c" } else { "c++" })?;
            reader.input(file);
            reader.set_language("none")?;
        }
        _ => return translate(reader, argument),
    }
    Ok(())
}

fn translate(reader: &mut Reader<'_>, argument: &str) -> Result<(), OptionsError> {
    let name = &argument[1..];
    for (spellings, meaning) in FLAGS {
        for spelling in spellings.split_ascii_whitespace() {
            let stem = &spelling[..spelling.len() - usize::from(spelling.ends_with(['*', '+']))];
            let mut value = match name.strip_prefix(stem) {
                Some("") if spelling.ends_with('+') => reader.value_after(argument)?,
                Some(value) if value.is_empty() || stem != spelling => value.into(),
                _ => continue,
            };
            match stem {
                "D" if !value.contains('=') => value = value.replacen('#', "=", 1),
                "I" | "FI" | "external:I" | "imsvc" => value = value.replace('\\', "/"),
                _ => {}
            }
            let mut flags = meaning.split_ascii_whitespace();
            return flags.try_for_each(|flag| reader.flag(&flag.replace("{}", &value)));
        }
    }
    if argument.starts_with('-') {
        return reader.flag(argument);
    }
    reader.unknown(argument);
    Ok(())
}
