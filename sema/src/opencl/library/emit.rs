//! The table written out: as a header, as a program that calls all of it, and for one name.

use std::io::{self, Write};

use rcfe_ast::AccessQualifier;
use rcfe_base::closest;
use rcfe_platform::{Extension, Language, OpenClVersion, Target};

use super::table::{self, Effects, Element, Overload, Requirement, Signature};

/// The overloads of `name` that `language` has.
pub(super) fn overloads(name: &str, language: &Language, target: &Target) -> Vec<Overload> {
    let mut found = Vec::new();
    for signature in table::signatures(name) {
        signature.for_each_overload(target, |overload| {
            if overload.exists_in(language) {
                found.push(overload.clone());
            }
        });
    }
    found
}

fn write_half_pragma(language: &Language, state: &str, out: &mut dyn Write) -> io::Result<()> {
    if language.supports(Extension::Fp16) {
        writeln!(out, "#pragma OPENCL EXTENSION cl_khr_fp16 : {state}")?;
    }
    Ok(())
}

fn parameter_list(parameters: impl Iterator<Item = String>) -> String {
    let list = parameters.collect::<Vec<_>>().join(", ");
    if list.is_empty() { "void".to_owned() } else { list }
}

/// Writes a declaration of every builtin function that `language` has, but for `printf` and those
/// that take any pipe, pointer or block, which a compiler knows by itself.
pub fn write_header(language: &Language, target: &Target, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "// OpenCL C's builtin functions. Its types must be declared first.")?;
    write_half_pragma(language, "enable", out)?;
    for name in table::names() {
        for overload in overloads(name, language, target).iter().filter(|it| !it.is_variadic) {
            let effects = match overload.effects {
                Effects::Any => "",
                Effects::Pure => ", pure",
                Effects::Const => ", const",
            };
            let list = parameter_list(overload.parameters.iter().map(ToString::to_string));
            writeln!(
                out,
                "{} __attribute__((overloadable{effects})) {name}({list});",
                overload.result
            )?;
        }
    }
    write_half_pragma(language, "disable", out)
}

/// Writes a program that calls every overload that `language` has, a call a line.
pub fn write_tests(language: &Language, target: &Target, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "// A call of each overload of OpenCL C's builtin functions.")?;
    write_half_pragma(language, "enable", out)?;
    let mut beyond_clang = Vec::new();
    for name in table::names() {
        let listed = overloads(name, language, target);
        for (number, overload) in listed.iter().enumerate() {
            let out: &mut dyn Write =
                if clang_lacks(name, overload, language) { &mut beyond_clang } else { out };
            TestCall::listed(overload).write(name, number, out)?;
        }
        let custom =
            table::signatures(name).filter(|it| it.is_custom && it.requirement().is_met(language));
        for (number, signature) in (listed.len()..).zip(custom) {
            TestCall::custom(&signature).write(name, number, out)?;
        }
    }
    if !beyond_clang.is_empty() {
        writeln!(
            out,
            "#ifdef BEYOND_CLANG // In Intel's specifications, but not in clang's header."
        )?;
        out.write_all(&beyond_clang)?;
        writeln!(out, "#endif")?;
    }
    Ok(())
}

/// Clang 22 has Intel's functions on images only from OpenCL C 2.0 on, and its
/// `intel_sub_group_block_write_ui` takes a `read_only` image for a `write_only` one.
fn clang_lacks(name: &str, overload: &Overload, language: &Language) -> bool {
    let image = overload.parameters.first().filter(|it| matches!(it.element, Element::Image(_)));
    image.is_some_and(|image| {
        name.starts_with("intel_") && language.opencl < Some(OpenClVersion::V2_0)
            || name.starts_with("intel_sub_group_block_write_ui")
                && image.access == AccessQualifier::WriteOnly
    })
}

struct TestCall {
    result: String,
    operands: Vec<Operand>,
}

enum Operand {
    /// A parameter of the calling function, by its type.
    Parameter(String),
    /// What no parameter can stand for: a format or a block.
    Literal(&'static str),
}

impl TestCall {
    fn listed(overload: &Overload) -> Self {
        let operands = match overload.is_variadic {
            true => vec![Operand::Literal(r#""%d\n""#), Operand::Parameter("int".into())],
            false => {
                overload.parameters.iter().map(|it| Operand::Parameter(it.to_string())).collect()
            }
        };
        Self { result: overload.result.to_string(), operands }
    }

    /// With `int` for `T`, and one `local` parameter for a block that may have several.
    fn custom(signature: &Signature) -> Self {
        let text = signature.text.replace(", ...", "").replace('T', "int");
        let (result, list) = text.split_once(" (").unwrap_or_default();
        let operand = |ty| match ty {
            "void (^)(void)" => Operand::Literal("^{}"),
            "void (^)(local void *)" => Operand::Literal("^(local void *memory) {}"),
            _ => Operand::Parameter(ty.into()),
        };
        let operands = list.strip_suffix(')').unwrap_or(list).split(", ").map(operand).collect();
        Self { result: result.into(), operands }
    }

    fn write(&self, name: &str, number: usize, out: &mut dyn Write) -> io::Result<()> {
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for (index, operand) in self.operands.iter().enumerate() {
            arguments.push(match operand {
                Operand::Literal(text) => (*text).to_owned(),
                Operand::Parameter(ty) => {
                    parameters.push(format!("{ty} p{index}"));
                    format!("p{index}")
                }
            });
        }
        let (result, list) = (&self.result, parameter_list(parameters.into_iter()));
        let keyword = if result == "void" { "" } else { "return " };
        writeln!(
            out,
            "{result} test_{name}_{number}({list}) {{ {keyword}{name}({}); }}",
            arguments.join(", ")
        )
    }
}

/// Writes the signatures of `name`, each with what it needs. The inner error is a message: no
/// builtin has that name.
pub fn write_signatures(
    language: &Language,
    target: &Target,
    name: &str,
    out: &mut dyn Write,
) -> io::Result<Result<(), String>> {
    let signatures: Vec<_> = table::signatures(name).collect();
    if signatures.is_empty() {
        let near = closest(name, table::names());
        let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
        return Ok(Err(format!("OpenCL C has no builtin function `{name}`{hint}")));
    }
    let mut legend = Vec::new();
    for signature in &signatures {
        write!(out, "{}", describe(signature, name, &mut legend))?;
        let requirement = common_requirement(signature, target);
        match (requirement == Requirement::NONE, requirement.is_met(language)) {
            (true, _) => writeln!(out)?,
            (false, true) => writeln!(out, "  // needs {requirement}")?,
            (false, false) => {
                writeln!(out, "  // needs {requirement}; not available with these flags")?
            }
        }
    }
    for line in legend {
        writeln!(out, "  where {line}")?;
    }
    Ok(Ok(()))
}

/// What every overload of a signature needs, its types' needs included.
fn common_requirement(signature: &Signature, target: &Target) -> Requirement {
    let mut common: Option<Requirement> = None;
    signature.for_each_overload(target, |overload| {
        common =
            Some(common.map_or(overload.requirement, |it| it.shared_with(overload.requirement)));
    });
    common.unwrap_or_else(|| signature.requirement())
}

/// A signature as a declaration. Generics with one word are filled in; `legend` explains the rest.
fn describe(signature: &Signature, name: &str, legend: &mut Vec<String>) -> String {
    let (result, list) = signature.text.split_once(" (").unwrap_or_default();
    let declaration = format!("{result} {name}({list}");
    if signature.is_custom {
        return declaration;
    }
    let mut explain = |line: String| {
        if !legend.contains(&line) {
            legend.push(line);
        }
    };
    let is_delimiter = |it: char| " (),?".contains(it);
    let mut text = String::new();
    for piece in declaration.split_inclusive(is_delimiter) {
        let word = piece.trim_end_matches(is_delimiter);
        if word == "..." {
            text += piece;
            continue;
        }
        let mut fill = |part: &str| {
            if !part.starts_with(|first: char| first.is_ascii_uppercase()) {
                return part.to_owned();
            }
            let words: Vec<_> =
                signature.words_of(part).map(|it| it.trim_end_matches(['?', '!'])).collect();
            if let [only] = *words {
                return only.to_owned();
            }
            explain(format!(
                "{part} is one of {}",
                words.iter().map(annotated).collect::<Vec<_>>().join(", ")
            ));
            format!("<{part}>")
        };
        let (element, lanes) = word.split_once('.').unwrap_or((word, "1"));
        text += &match element.split_once(':') {
            Some(("texel", channel)) => table::texel_name(&fill(channel)).to_owned(),
            Some(("atomic", value)) => format!("atomic_{}", fill(value)),
            Some((derivation @ ("signed" | "unsigned" | "wide"), base)) => {
                format!("{derivation} {}", fill(base))
            }
            Some((role, stage)) => table::motion_estimation_type(role, &fill(stage)).to_owned(),
            None => fill(element),
        };
        text += Some(fill(lanes)).as_deref().filter(|&lanes| lanes != "1").unwrap_or_default();
        text += &piece[word.len()..].replace('?', " /* optional */");
    }
    text
}

/// A generic's word, with the extension that it brings in.
fn annotated(word: &&str) -> String {
    let extension = match *word {
        "double" => Extension::Fp64,
        "half" => Extension::Fp16,
        "generic" => Extension::GenericAddressSpace,
        "read_write" => Extension::ReadWriteImages,
        "1" => return "none".to_owned(),
        _ if word.contains("msaa") => Extension::MsaaSharing,
        _ if word.contains("depth") => Extension::DepthImages,
        _ => return (*word).to_owned(),
    };
    format!("{word} ({})", extension.name())
}
