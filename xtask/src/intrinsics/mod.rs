//! `cargo xtask intrinsics`: holds each header's names and signatures against clang's.
//!
//! A function's type is compared with clang's declaration. Many intrinsics are macros in clang, so
//! each is also called, under `-Werror` and without lax vector conversions, with the least and the
//! greatest of its constants. rcfe must accept the same calls.

mod altivec;
mod declared;
mod probe;
mod speed;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use rcfe_platform::Target;
use rcfe_platform::intrinsics::{self, Intrinsic};

use crate::tools;
use declared::{Declared, Names};
use probe::Probe;

struct Suite {
    name: &'static str,
    header: &'static str,
    triple: &'static str,
    /// Those that make clang declare everything.
    flags: &'static str,
}

#[rustfmt::skip]
const SUITES: &[Suite] = &[
    Suite { name: "x86", header: "x86intrin.h", triple: "x86_64-linux-gnu", flags: "-march=diamondrapids" },
    Suite { name: "x86-32", header: "x86intrin.h", triple: "i686-linux-gnu", flags: "-march=diamondrapids" },
    Suite { name: "cpuid", header: "cpuid.h", triple: "x86_64-linux-gnu", flags: "" },
    Suite { name: "microsoft", header: "intrin.h", triple: "x86_64-pc-windows-msvc", flags: "" },
    Suite { name: "microsoft-32", header: "intrin.h", triple: "i686-pc-windows-msvc", flags: "-msse2" },
    Suite { name: "neon", header: "arm_neon.h", triple: "aarch64-linux-gnu", flags: "-march=armv9.5-a" },
    Suite { name: "neon-32", header: "arm_neon.h", triple: "arm-linux-gnueabihf", flags: "-march=armv8.6-a+fp16 -mfpu=crypto-neon-fp-armv8" },
    Suite { name: "fp16", header: "arm_fp16.h", triple: "aarch64-linux-gnu", flags: "-march=armv8.2-a+fp16" },
    Suite { name: "acle", header: "arm_acle.h", triple: "aarch64-linux-gnu", flags: "-march=armv9.5-a+memtag+mops" },
    Suite { name: "acle-32", header: "arm_acle.h", triple: "arm-linux-gnueabihf", flags: "-march=armv7-a" },
    Suite { name: "cmse", header: "arm_cmse.h", triple: "thumbv8m.main-none-eabi", flags: "-mcmse" },
    Suite { name: "mve", header: "arm_mve.h", triple: "thumbv8.1m.main-none-eabihf", flags: "-mcpu=cortex-m55" },
    Suite { name: "sve", header: "arm_sve.h", triple: "aarch64-linux-gnu", flags: "-march=armv9.5-a+sve2+sme2" },
    Suite { name: "bridge", header: "arm_neon_sve_bridge.h", triple: "aarch64-linux-gnu", flags: "-march=armv9.5-a+sve2+sme2" },
    Suite { name: "riscv", header: "riscv_vector.h", triple: "riscv64-linux-gnu", flags: "-march=rv64gcv_zvfh_zvfbfwma_zvbb_zvbc_zvkg_zvkned_zvknhb_zvksed_zvksh_zvl512b" },
    Suite { name: "riscv-bits", header: "riscv_bitmanip.h", triple: "riscv64-linux-gnu", flags: "-march=rv64gc_zbb_zbc_zk_zks" },
    Suite { name: "riscv-crypto", header: "riscv_crypto.h", triple: "riscv64-linux-gnu", flags: "-march=rv64gc_zbb_zbc_zk_zks" },
    Suite { name: "riscv-crypto-32", header: "riscv_crypto.h", triple: "riscv32-linux-gnu", flags: "-march=rv32gc_zbb_zbc_zk_zks" },
    Suite { name: "loongarch-scalar", header: "larchintrin.h", triple: "loongarch64-linux-gnu", flags: "-march=la664" },
    // Some of clang's own macros convert between vectors.
    Suite { name: "loongarch", header: "lasxintrin.h", triple: "loongarch64-linux-gnu", flags: "-march=la664 -flax-vector-conversions=integer" },
    // Clang's loads take no pointer to `const`.
    Suite { name: "msa", header: "msa.h", triple: "mips64el-linux-gnuabi64", flags: "-march=mips64r5 -mmsa -flax-vector-conversions=integer -Wno-incompatible-pointer-types-discards-qualifiers" },
    Suite { name: "altivec", header: "altivec.h", triple: "powerpc64le-linux-gnu", flags: "-mcpu=power10" },
    Suite { name: "wasm", header: "wasm_simd128.h", triple: "wasm32-wasi", flags: "-msimd128 -mrelaxed-simd" },
];

/// The macros that no expression can use in clang, by a part of their names, for the suites that
/// start so. They expand to a builtin that the target lacks, or end in a semicolon.
const UNUSABLE: &[(&str, &str)] = &[
    ("acle-32", "sr128"),
    ("loongarch-scalar", "fcsr"),
    ("msa", "_cast_to_ _ldr_w _str_w"),
    ("riscv-crypto", "_sm4"),
];

pub fn command() -> Command {
    let option = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    let path = |name, help| option(name, help).value_parser(value_parser!(PathBuf));
    let number = |name, help| option(name, help).value_parser(value_parser!(usize));
    Command::new("intrinsics")
        .about("Compare the headers of intrinsics with clang's")
        .arg(path("rcfe", "The binary to measure [default: a release build]"))
        .arg(option("clang", "The clang to compare with").default_value("clang-22"))
        .arg(path("riscv-spec", "The `auto-generated` folder of RISC-V's rvv-intrinsic-doc"))
        .arg(number("every", "Call only every Nth function").default_value("1"))
        .arg(number("show", "How many findings of each kind to list").default_value("10"))
        .arg(
            option("speed", "Time one call in each of three headers instead")
                .action(ArgAction::SetTrue),
        )
        .arg(option("tables-only", "Don't run rcfe").action(ArgAction::SetTrue))
        .arg(
            option("suite", "Only this suite; may be repeated")
                .action(ArgAction::Append)
                .value_parser(PossibleValuesParser::new(SUITES.iter().map(|suite| suite.name))),
        )
}

struct Compilers<'c> {
    suite: &'c Suite,
    clang: &'c str,
    rcfe: Option<&'c Path>,
    file: PathBuf,
}

impl Compilers<'_> {
    fn run(&self, command: &mut process::Command, source: &str) -> Result<(String, String)> {
        fs::write(&self.file, source)?;
        command.arg(format!("--target={}", self.suite.triple));
        command.args(self.suite.flags.split_whitespace());
        let output =
            tools::output(command.args(["-ffreestanding", "-ferror-limit=0"]).arg(&self.file))?;
        let (printed, errors) =
            (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
        // Errors in the probe are answers, and any other failure is not.
        let is_answer = output.status.code() == Some(1)
            && [&printed, &errors].iter().any(|text| text.contains(".c:"))
            && !errors.contains("fatal error");
        ensure!(output.status.success() || is_answer, "{command:?} failed: {errors}");
        Ok((printed, errors))
    }

    /// What clang prints, and what it complains of.
    fn clang(&self, source: &str, flags: &[&str]) -> Result<(String, String)> {
        self.run(process::Command::new(self.clang).args(flags), source)
    }

    fn clang_errors(&self, probe: &Probe) -> Result<String> {
        let flags = "-fsyntax-only -fno-caret-diagnostics -flax-vector-conversions=none -Werror -Wno-deprecated";
        Ok(self.clang(&probe.text, &flags.split(' ').collect::<Vec<_>>())?.1)
    }

    fn rcfe_errors(&self, probe: &Probe) -> Result<String> {
        let Some(rcfe) = self.rcfe else { return Ok(String::new()) };
        let flags = ["check", "--message-format=short", "-Wno-missing-target-feature"];
        let (output, errors) = self.run(process::Command::new(rcfe).args(flags), &probe.text)?;
        Ok(output + &errors)
    }
}

#[derive(Default)]
struct Findings {
    names: usize,
    missing: Vec<String>,
    wrong: Vec<String>,
    /// Constants that clang allows and rcfe doesn't.
    stricter: Vec<String>,
    /// Features that clang asks for and rcfe doesn't.
    laxer: Vec<String>,
    /// Names that clang lacks, which aren't held against rcfe.
    extra: Vec<String>,
}

type Functions = BTreeMap<String, Vec<Intrinsic>>;

/// Prints a table, and returns whether each header has 99% of the names and no wrong signature.
pub fn run(matches: &ArgMatches) -> Result<bool> {
    if matches.get_flag("speed") {
        return speed::print(&tools::rcfe(matches.get_one("rcfe"))?).map(|()| true);
    }
    let is_run = !matches.get_flag("tables-only");
    let rcfe = is_run.then(|| tools::rcfe(matches.get_one("rcfe"))).transpose()?;
    let number = |name| matches.get_one::<usize>(name).copied().unwrap_or(1);
    let chosen: Vec<&String> = matches.get_many("suite").into_iter().flatten().collect();
    let mut has_passed = true;
    println!(
        "| suite | header | names | rcfe has | wrong signatures |\n| --- | --- | ---: | ---: | ---: |"
    );
    for suite in SUITES.iter().filter(|it| chosen.is_empty() || chosen.contains(&&it.name.into())) {
        let compilers = Compilers {
            suite,
            clang: matches.get_one::<String>("clang").context("clang has a default")?,
            rcfe: rcfe.as_deref(),
            file: tools::target_directory()?.join(format!("intrinsics-{}.c", suite.name)),
        };
        let mut declared = declared::in_header(&compilers, suite.header)?;
        for (_, parts) in UNUSABLE.iter().filter(|row| suite.name.starts_with(row.0)) {
            declared.retain(|name, _| !parts.split(' ').any(|part| name.contains(part)));
        }
        if suite.name == "riscv" {
            let folder = matches.get_one::<PathBuf>("riscv-spec");
            declared::add_specified(folder.context("`riscv` needs --riscv-spec")?, &mut declared)?;
        }
        let found = compare(&compilers, &declared, number("every"))?;
        let share = 100.0 * (found.names - found.missing.len()) as f64 / found.names as f64;
        let (name, header, names, wrong) =
            (suite.name, suite.header, found.names, found.wrong.len());
        println!("| {name} | `{header}` | {names} | {share:.2}% | {wrong} |");
        has_passed &= share >= 99.0 && wrong == 0;
        let Findings { missing, wrong, stricter, laxer, extra, .. } = found;
        let kinds = [
            ("missing", missing),
            ("wrong", wrong),
            ("stricter", stricter),
            ("laxer", laxer),
            ("extra", extra),
        ];
        for (kind, list) in kinds {
            list.iter().take(number("show")).for_each(|it| eprintln!("{kind}: {it}"));
        }
    }
    Ok(has_passed)
}

fn compare(compilers: &Compilers<'_>, declared: &Names, every: usize) -> Result<Findings> {
    let Suite { header, triple, .. } = *compilers.suite;
    let target = Target::from_triple(triple).context("the triple is unknown")?;
    let mut functions = Functions::new();
    intrinsics::for_each(
        &target,
        |headers| {
            matches!(header, "intrin.h" | "riscv_crypto.h") && !headers.contains(&"riscv_vector.h")
                || headers.contains(&header)
                || headers.contains(&"arm_vector_types.h")
                    && matches!(header, "arm_neon.h" | "arm_sve.h")
        },
        |name, function| functions.entry(name.into()).or_default().push(function.clone()),
    );
    let mut found = Findings { names: declared.len(), ..Findings::default() };
    let own =
        functions.iter().filter(|(_, all)| all[0].header == header || header == "x86intrin.h");
    found.extra.extend(own.map(|it| it.0).filter(|name| !declared.contains_key(*name)).cloned());
    functions.retain(|name, _| declared.contains_key(name));

    let (mut types, mut others) = (Probe::new(header), Probe::new(header));
    let is_altivec = header == "altivec.h";
    for (name, declared) in declared {
        match (declared, functions.get(name)) {
            (Declared::Functions(_), Some(_)) if is_altivec => {}
            (Declared::Functions(theirs), Some(ours)) => {
                compare_overloads(name, theirs, ours, &target, &mut types, &mut found)
            }
            (Declared::Macro(_), Some(_)) => {}
            (Declared::Macro(None), None) if compilers.rcfe.is_none() => {
                found.missing.push(name.clone())
            }
            (Declared::Macro(body), None) => {
                let is_number = |body: &&String| {
                    body.trim_start_matches(['(', '~']).starts_with(char::is_numeric)
                };
                others.add(name, &format!("#ifndef {name}\n#error\n#endif"));
                if let Some(body) = body.as_ref().filter(is_number) {
                    others.add(name, &format!("_Static_assert(({name}) == ({body}), \"\");"));
                }
            }
            (Declared::Typedef, _) => others.add(name, &format!("typedef {name} *to_{name};")),
            (Declared::Enumerator, _) => others.add(name, &format!("int of_{name} = {name};")),
            (Declared::Functions(_), None) if compilers.rcfe.is_none() => {
                found.missing.push(name.clone())
            }
            (Declared::Functions(_), None) => {
                others.add(name, &format!("void *to_{name} = {name};"))
            }
        }
    }
    let (calls, limits) = match is_altivec {
        true => (altivec::calls(declared, &functions), Probe::new(header)),
        false => calls(compilers.suite, &functions, every),
    };
    let describe = |(name, message): (&str, String)| format!("{name}{message}");
    for probe in [&types, &calls].into_iter().filter(|_| !is_altivec) {
        found
            .wrong
            .extend(probe.complaints(&compilers.clang_errors(probe)?).into_iter().map(describe));
    }
    found
        .stricter
        .extend(limits.accepted(&compilers.clang_errors(&limits)?).into_iter().map(String::from));
    found.wrong.extend(
        calls
            .complaints(&compilers.rcfe_errors(&calls)?)
            .into_iter()
            .map(|it| describe(it) + " (rcfe)"),
    );
    found
        .missing
        .extend(others.complaints(&compilers.rcfe_errors(&others)?).into_keys().map(String::from));
    Ok(found)
}

/// Each of clang's overloads must be one of rcfe's, and be allowed wherever clang allows it.
fn compare_overloads(
    name: &str,
    theirs: &[(String, Option<String>)],
    ours: &[Intrinsic],
    target: &Target,
    probe: &mut Probe,
    found: &mut Findings,
) {
    let types: Vec<_> = ours.iter().map(probe::type_of).collect();
    for (ty, features) in theirs {
        let plain = ty.replace("unsigned int", "unsigned");
        if !types.iter().any(|ours| ours.replace("unsigned int", "unsigned") == plain) {
            let tests =
                types.iter().map(|ours| format!("__builtin_types_compatible_p({ty}, {ours})"));
            let subject = format!("{name}: clang has `{ty}`");
            probe.add(
                &subject,
                &format!(
                    "_Static_assert(1 == ({}), \"\");",
                    tests.collect::<Vec<_>>().join(" || ")
                ),
            );
        }
        if let (Some(features), [ours]) = (features, ours) {
            let enabled = target.with_attribute(
                &ours.needs.split('|').next().unwrap_or_default().replace('+', ","),
            );
            let unasked =
                features.split(',').find(|it| target.knows_feature(it) && !enabled.has_feature(it));
            found.laxer.extend(unasked.map(|it| format!("{name}: {it}")));
            let missing = ours.missing_features(&target.with_attribute(features));
            found.wrong.extend(
                missing.first().map(|it| format!("{name}: `{features}` suffices without `{it}`")),
            );
        }
    }
}

/// The calls that must be accepted, and those whose constants are just outside rcfe's limits.
fn calls(
    &Suite { header, triple, .. }: &Suite,
    functions: &Functions,
    every: usize,
) -> (Probe, Probe) {
    let (mut calls, mut limits) = (Probe::new(header), Probe::new(header));
    let all = functions.iter().flat_map(|(name, all)| all.iter().map(move |it| (name, it)));
    // Clang has that extension only as an experiment.
    for (name, function) in all.filter(|(_, it)| !it.needs.contains("zvfbfa")).step_by(every) {
        let bounds = |index: usize| {
            let parameter = &function.parameters[index];
            let (least, most) = parameter.constant.as_ref()?.bounds().unwrap_or((0, 0));
            // An operation on tiles needs different ones.
            let (least, most) = match name.starts_with("_tile_") && most == 7 {
                true => (index as i64, 7 - index as i64),
                false => (least, most),
            };
            Some((
                format!("({}){least}", parameter.ty),
                format!("({}){most}", parameter.ty),
                least,
                most,
            ))
        };
        let least = |index: usize| match function.parameters[index].ty.as_str() {
            // A system register's name must be a literal.
            "const char *" if name.starts_with("__arm_") => Some(match name.ends_with("64") {
                _ if triple.starts_with("aarch64") => "\"1:2:3:4:5\"".into(),
                true => "\"cp1:2:c3\"".into(),
                false => "\"cp1:2:c3:c4:5\"".into(),
            }),
            _ => bounds(index).map(|it| it.0),
        };
        calls.call(name, name, function, least);
        let constants: Vec<_> =
            (0..function.parameters.len()).filter_map(|it| Some((it, bounds(it)?))).collect();
        if !constants.is_empty() {
            calls.call(name, name, function, |index| bounds(index).map(|it| it.1));
        }
        for (position, (.., low, high)) in constants {
            let is_limited = function.parameters[position]
                .constant
                .as_ref()
                .is_some_and(|it| it.bounds().is_some());
            let outside =
                [low - 1, high + 1].into_iter().filter(|_| is_limited).map(|it| it.to_string());
            for value in outside.chain([format!("a{position}")]) {
                let subject = format!("{name}: clang takes {value} as argument {}", position + 1);
                limits.call(&subject, name, function, |index| {
                    if index == position { Some(value.clone()) } else { least(index) }
                });
            }
        }
    }
    (calls, limits)
}
