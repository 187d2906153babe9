//! Reads a builder's headers as one unit, and writes its bindings.

use std::env;

use rcfe_analysis::{ConstantCache, View};
use rcfe_base::Arena;
use rcfe_bindings::{header, macros};

use super::{BindgenError, Bindings, Builder};
use crate::Options;
use crate::build::{SEARCH_VARIABLES, setting_files};
use crate::files::read_main_file;
use crate::pipeline::{Input, on_large_stack, run};

fn usage(message: impl ToString) -> BindgenError {
    BindgenError::Usage(message.to_string())
}

impl Builder {
    /// Writes the bindings. In a build script it also passes their omissions to cargo as warnings.
    pub fn generate(self) -> Result<Bindings, BindgenError> {
        let Some(((name, contents), earlier)) = self.headers.split_last() else {
            return Err(usage("there is no header to bind; name one with `header`"));
        };
        let options = self.options.clone().map_or_else(|| self.options_from_cargo(), Ok)?;
        let mut options = options.args(&self.flags).map_err(usage)?;
        for (name, contents) in earlier {
            options = contents.iter().fold(options, |options, text| options.header(name, &**text));
            options.preprocessor.forced_includes.push(name.into());
        }
        if options.dialect.is_opencl(name) {
            return Err(usage(format!(
                "`{name}` is OpenCL C; its bindings come from `rcfe reflect`"
            )));
        }
        let source = match contents {
            Some(text) => text.clone(),
            None => read_main_file(name.as_ref(), options.limits.file_size)
                .map_err(|error| usage(format!("cannot read `{name}`: {error}")))?,
        };
        let bindings = self.bind(name, &source, &options)?;
        let files = setting_files(&options).chain(bindings.report.included_files());
        for file in files.chain(contents.is_none().then_some(name.as_ref())) {
            self.settings.callbacks.iter().for_each(|it| it.include_file(&file.to_string_lossy()));
        }
        SEARCH_VARIABLES.into_iter().for_each(|key| _ = self.variable(key));
        if self.options.is_none() && env::var_os("OUT_DIR").is_some() {
            bindings.omissions.iter().for_each(|omission| println!("cargo::warning={omission}"));
        }
        Ok(bindings)
    }

    fn bind(&self, name: &str, source: &[u8], options: &Options) -> Result<Bindings, BindgenError> {
        let (arena, mut values) = (Arena::new(), Vec::new());
        let unit = run(
            Input::new(&arena, name, source, options),
            Some(&mut |session, tokens, linter| {
                if session.error_count() == 0 {
                    let mut own = tokens.object_macros();
                    let sources = session.sources.borrow();
                    let file = |at| sources.file_offset(at).map(|(id, _)| sources.file(id).name);
                    own.retain(|&(_, at)| file(at) != Some("<command line>"));
                    drop(sources);
                    values = macros::evaluate(session, tokens, linter.sema(), &own);
                }
            }),
        );
        if unit.report().has_errors() {
            return Err(BindgenError::Rejected(unit.into_report()));
        }
        let (text, omissions) = on_large_stack(&options.limits, || {
            let constants = ConstantCache::default();
            let view = View::of_tree(&unit.tree, &constants);
            header::generate(view, &unit.comments(), &values, &self.settings)
        })
        .map_err(usage)?;
        Ok(Bindings { text, omissions, report: unit.into_report() })
    }

    fn variable(&self, key: &str) -> Option<String> {
        self.settings.callbacks.iter().for_each(|callbacks| callbacks.read_env_var(key));
        env::var(key).ok()
    }

    /// The target that cargo builds for, and the flags that bindgen would take from the environment.
    fn options_from_cargo(&self) -> Result<Options, BindgenError> {
        let target = env::var("TARGET").ok().filter(|_| env::var_os("OUT_DIR").is_some());
        let names =
            target.iter().flat_map(|it| [format!("_{it}"), format!("_{}", it.replace('-', "_"))]);
        let mut names =
            names.chain([String::new()]).map(|end| format!("BINDGEN_EXTRA_CLANG_ARGS{end}"));
        let extra = names.find_map(|name| self.variable(&name)).unwrap_or_default();
        let extra = shlex::split(&extra)
            .ok_or_else(|| usage("`BINDGEN_EXTRA_CLANG_ARGS` has an unclosed quote"))?;
        let names_target = |flag: &String| flag.starts_with("--target") || flag == "-target";
        let target = target.filter(|_| !self.flags.iter().chain(&extra).any(names_target));
        let options =
            target.map_or(Ok(Options::new()), |it| Options::new().target(&clang_triple(&it)));
        options.and_then(|options| options.args(extra)).map_err(usage)
    }
}

/// Rust's triples also tell what changes no C type: a RISC-V target's extensions, a simulator, the
/// linker, the registers for floats.
fn clang_triple(rust: &str) -> String {
    let (architecture, rest) = rust.split_once('-').unwrap_or((rust, ""));
    let mut stems = ["riscv32", "riscv64", "thumbv7neon", "wasm32"].into_iter();
    let architecture = stems.find(|it| architecture.starts_with(it)).unwrap_or(architecture);
    let architecture = architecture.trim_end_matches("neon");
    let rest =
        ["-sim", "-softfloat", "llvm"].iter().fold(rest, |rest, it| rest.trim_end_matches(it));
    format!("{architecture}-{}", if rest == "esp-espidf" { "unknown-none-elf" } else { rest })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargos_targets_are_known() {
        for (rust, clang) in [
            ("riscv64gc-unknown-linux-gnu", "riscv64-unknown-linux-gnu"),
            ("riscv32imc-esp-espidf", "riscv32-unknown-none-elf"),
            ("thumbv7neon-linux-androideabi", "thumbv7-linux-androideabi"),
            ("aarch64-apple-ios-sim", "aarch64-apple-ios"),
            ("aarch64-unknown-none-softfloat", "aarch64-unknown-none"),
            ("x86_64-pc-windows-gnullvm", "x86_64-pc-windows-gnu"),
            ("wasm32v1-none", "wasm32-none"),
        ] {
            assert_eq!(clang_triple(rust), clang);
            assert!(Options::new().target(clang).is_ok(), "{clang}");
        }
    }
}
