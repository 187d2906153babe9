//! `stages STAGE FLAGS FILE`: runs the pipeline up to `preprocess`, `parse` or `check`, and prints
//! the seconds that it took. The stages run interleaved, so only differences tell their shares.

#[path = "../../../src/pipeline/features.rs"]
mod features;

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use rcfe_ast::syntax::{ExternalDeclaration, Pragma, Sink};
use rcfe_base::{Arena, Limits, Symbol};
use rcfe_lexer::{
    DiskProvider, MacroFlag, Preprocessor, PreprocessorOptions, TokenKind, TokenSource,
};
use rcfe_lint::Linter;
use rcfe_platform::{ExtensionSet, Language, OpenClVersion, Session, Standard, Target};

/// Drops the declarations, but still tells the parser which names are predeclared types.
struct ParseOnly<'s, 'a>(&'s Session<'a>);

impl<'a> Sink<'a> for ParseOnly<'_, 'a> {
    fn declaration(&mut self, _: ExternalDeclaration<'a>) {}

    fn pragma(&mut self, _: Pragma<'a>) {}

    fn is_predeclared_type(&mut self, name: Symbol) -> bool {
        let Session { symbols, language, target, .. } = self.0;
        rcfe_sema::predeclares_type(symbols.borrow().bytes(name), language, target)
    }
}

fn dialect(flag: &str) -> Result<(Language, Target)> {
    let version = match flag {
        "-std=c99" => return Ok((Language::c(Standard::C99, false), Target::host())),
        "-std=c11" => return Ok((Language::c(Standard::C11, false), Target::host())),
        "-cl-std=CL1.2" => OpenClVersion::V1_2,
        "-cl-std=CL2.0" => OpenClVersion::V2_0,
        _ => bail!("no benchmark uses `{flag}`"),
    };
    let target = Target::from_triple("spir64").context("no target `spir64`")?.for_opencl();
    let extensions = ExtensionSet::configure(version, &target, &[]).map_err(anyhow::Error::msg)?;
    Ok((Language::opencl(version, extensions), target))
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [stage, standard, flags @ .., file] = &arguments[..] else {
        bail!("usage: stages STAGE STANDARD FLAGS FILE");
    };
    let mut options = PreprocessorOptions::default();
    options
        .directories
        .extend(flags.iter().filter_map(|flag| flag.strip_prefix("-I")).map(Into::into));
    let defined = flags.iter().filter_map(|flag| flag.strip_prefix("-D"));
    options.macros.extend(defined.map(|text| MacroFlag::Define(text.into())));
    let (language, target) = dialect(standard)?;

    let start = Instant::now();
    let (arena, source, provider) =
        (Arena::new(), std::fs::read(file)?, DiskProvider::for_one_unit());
    let session = Session::new(&arena, language, target, Limits::default(), Default::default());
    let features = features::Tables(&session);
    let mut tokens = Preprocessor::new(&session, &options, &provider, &features, file, &source);
    match stage.as_str() {
        "preprocess" => while tokens.next_tokens()[0].kind() != TokenKind::End {},
        "parse" => rcfe_parser::parse(&session, &mut tokens, &mut ParseOnly(&session)),
        _ => {
            let mut sema = Linter::new(&session);
            rcfe_parser::parse(&session, &mut tokens, &mut sema);
            std::mem::forget(sema.finish(None));
        }
    }
    println!("{}", start.elapsed().as_secs_f64());
    ensure!(session.error_count() == 0, "{file} has errors");
    Ok(())
}
