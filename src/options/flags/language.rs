//! The language and its dialect.

use rcfe_platform::target::version;
use rcfe_platform::{Language, LaxVectors, Target};

use super::{Flag, alone, inert, switch, unsupported, valued};
use crate::OptionsError;
use crate::options::dialect::Change;

/// The values of `-fopenmp-version=`, and of `_OPENMP` for each.
const OPENMP_DATES: [(&str, u32); 7] = [
    ("31", 201_107),
    ("40", 201_307),
    ("45", 201_511),
    ("50", 201_811),
    ("51", 202_011),
    ("52", 202_111),
    ("60", 202_411),
];

/// A version's parts as one number, in which the last part has `scale` values.
fn version_number(text: &str, scale: u32) -> Result<u32, OptionsError> {
    match version(text) {
        Some([major @ ..100, minor @ ..100, patch]) if patch < scale => {
            Ok((major * 100 + minor) * scale + patch)
        }
        _ => Err(OptionsError(format!("`{text}` is not a compiler's version"))),
    }
}

fn set_microsoft_version(language: &mut Language, _: &mut Target, version: u32) {
    language.microsoft_version = version;
}

fn set_freestanding(language: &mut Language, is_on: bool) {
    language.freestanding = is_on;
    language.library_builtins = !is_on && !language.is_opencl();
}

pub(super) const FLAGS: &[Flag] = &[
    valued("-x --language= --language", |reader, name| reader.set_language(name)),
    valued("-std= --std= --std", |reader, name| reader.dialect().set_standard(name)),
    alone("-ansi --ansi", |reader| reader.read_next(["-std=c89"])),
    switch("-fblocks", |language, _, on| language.blocks = on),
    switch("-fbuiltin", |language, _, on| language.library_builtins = on && !language.is_opencl()),
    switch("-fconst-strings", |language, _, on| language.has_constant_strings = on),
    switch("-fdeclspec", |language, _, on| language.declspec = on),
    switch("-fdollars-in-identifiers", |language, _, on| language.dollars_in_identifiers = on),
    switch("-fenable-matrix", |language, _, on| language.matrix = on),
    switch("-ffixed-point", |language, _, on| language.fixed_point = on),
    switch("-ffreestanding", |language, _, on| set_freestanding(language, on)),
    switch("-fhosted", |language, _, on| set_freestanding(language, !on)),
    switch("-fgnu89-inline", |language, _, on| language.gnu89_inline = on),
    switch("-fasm -fgnu-keywords", |language, _, on| language.gnu_keywords = on),
    switch("-fdigraphs", |language, _, on| language.digraphs = on),
    switch("-fdefine-target-os-macros", |language, _, on| language.names_target_system = on),
    switch("-fsingle-precision-constant", |language, _, on| {
        language.single_precision_constants = on
    }),
    switch("-flax-vector-conversions -flax-vector-conversions=integer", |language, _, on| {
        language.lax_vectors = if on { LaxVectors::Integer } else { LaxVectors::None };
    }),
    switch("-flax-vector-conversions=all", |language, _, _| language.lax_vectors = LaxVectors::All),
    switch("-flax-vector-conversions=none", |language, _, _| {
        language.lax_vectors = LaxVectors::None
    }),
    valued("-fgnuc-version=", |reader, text| {
        let apply = |language: &mut Language, _: &mut Target, it| language.gnu_version = Some(it);
        reader.change(Change::Number(apply, version_number(text, 100)?));
        Ok(())
    }),
    switch("-fms-extensions", |language, _, on| {
        (language.microsoft, language.declspec) = (on, on);
        language.microsoft_compatibility &= on;
    }),
    switch("-fms-compatibility", |language, _, on| {
        language.microsoft_compatibility = on;
        (language.microsoft, language.declspec) =
            (language.microsoft || on, language.declspec || on);
    }),
    valued("-fms-compatibility-version=", |reader, text| {
        reader.change(Change::Number(set_microsoft_version, version_number(text, 100_000)?));
        Ok(())
    }),
    valued("-fmsc-version=", |reader, text| {
        let bad = |_| OptionsError(format!("`{text}` is not a value of `_MSC_VER`"));
        let number: u32 = text.parse().map_err(bad)?;
        let full = if number < 10_000 { number * 100_000 } else { number };
        reader.change(Change::Number(set_microsoft_version, full));
        Ok(())
    }),
    valued("-fopenmp-version=", |reader, name| {
        let unknown =
            || OptionsError(format!("unknown OpenMP version `{name}`; use one such as `51`"));
        let &(_, date) = OPENMP_DATES.iter().find(|row| row.0 == name).ok_or_else(unknown)?;
        reader.change(Change::Number(|language, _, date| language.openmp_date = date, date));
        Ok(())
    }),
    unsupported(
        "-fborland-extensions -fcond-mismatch -fdefer-ts -fgnu-tm -fnamed-loops -fnested-functions
        -fopenacc -fplan9-extensions -fsycl -fzos-extensions -fbounds-safety -fcilkplus -fgimple
        -fallow-parameterless-variadic-functions -fptrauth-intrinsics -fptrauth-calls -fptrauth-returns",
        "adds to the language",
    ),
    unsupported("-fno-knr-functions", "gives every function a prototype"),
    alone("-fms-anonymous-structs", |reader| reader.read_next(["-fms-extensions"])),
    alone("-fms-define-stdc", |reader| reader.read_next(["-D__STDC__"])),
    // Xcode passes these two to every file. What uses them gets a diagnostic.
    alone("-fpascal-strings", |reader| reader.read_next(["-D__PASCAL_STRINGS__"])),
    inert("", "-fasm-blocks -fno-pascal-strings"),
    inert("-f", "experimental-late-parse-attributes heinous-gnu-extensions raw-string-literals"),
    valued("-finput-charset= -fexec-charset=", |_, name| {
        match name.replace('-', "").eq_ignore_ascii_case("utf8") {
            true => Ok(()),
            false => Err(OptionsError(format!(
                "rcfe does not support the character set `{name}`; it has only UTF-8"
            ))),
        }
    }),
    unsupported("-fwide-exec-charset=", "changes the encoding of wide literals"),
    unsupported("-undef", "removes the predefined macros"),
    switch("-fopenmp -fopenmp= -qopenmp -fiopenmp", |language, _, on| language.openmp = on),
    switch("-ftrigraphs -trigraphs", |language, _, on| language.trigraphs = on),
];
