//! A unit that is to be read, and what each stage needs to start on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rcfe_base::diagnostics::Diagnostic;
use rcfe_base::{Arena, Limits, Span};
use rcfe_lexer::Preprocessor;
use rcfe_platform::{Language, Session, Standard, Target};

use super::features::Tables;
use super::stack;
use crate::variants::MOST_VARIANTS;
use crate::{Options, host};

rcfe_base::messages! {
    BAD_OPTIONS: Fatal "{}";
    TOO_MANY_VARIANTS: Fatal "`{}` has more than {} variants";
    FILE_TOO_LARGE: Fatal "`{}` is larger than the file size limit of {} bytes";
}

pub(crate) struct Input<'i, 'a> {
    pub(super) arena: &'a Arena,
    pub(super) name: &'i str,
    pub(super) source: &'a [u8],
    pub(super) options: &'i Options,
    /// Those of the options, with no more nesting than a stack can hold.
    pub(super) limits: Limits,
    language: Language,
    target: Target,
    /// Why the unit can't be read at all.
    refusal: Option<Diagnostic>,
}

impl<'i, 'a> Input<'i, 'a> {
    pub(crate) fn new(
        arena: &'a Arena,
        name: &'i str,
        source: &'a [u8],
        options: &'i Options,
    ) -> Self {
        let (mut limits, mut refusal) = (options.limits, None);
        limits.nesting = limits.nesting.min(stack::DEEPEST);
        let (language, target) = options.dialect.resolve(name).unwrap_or_else(|error| {
            refusal = Some(BAD_OPTIONS.with(Span::NONE, &[&error]));
            (Language::c(Standard::C17, true), Target::host())
        });
        if source.len() as u64 > limits.file_size {
            let too_large = FILE_TOO_LARGE.with(Span::NONE, &[&name, &limits.file_size]);
            refusal = Some(too_large.help("raise the limit with `-ffile-size-limit=`"));
        }
        if options.has_too_many_variants() {
            refusal = Some(TOO_MANY_VARIANTS.with(Span::NONE, &[&name, &MOST_VARIANTS]));
        }
        let unwrapped = host::unwrapped(Path::new(name), source);
        let source = unwrapped.map_or(source, |text| arena.keep(Arc::new(text)));
        Self { arena, name, source, options, limits, language, target, refusal }
    }

    /// A session in the unit's language. That of a refused unit has a fatal error.
    pub(super) fn session(&self) -> Session<'a> {
        let (language, target) = (self.language.clone(), self.target.clone());
        let mut session =
            Session::new(self.arena, language, target, self.limits, self.options.warnings.clone());
        session.is_indexed = self.options.is_indexed;
        session.launches = self.options.launches.clone();
        self.refusal.iter().for_each(|refusal| session.report(refusal.clone()));
        session
    }

    /// Lets `consume` pull the unit's tokens, and returns the files that were read for them. A unit
    /// that was refused has no tokens, so that there is always a result.
    pub(super) fn with_tokens<T>(
        &self,
        session: &Session<'a>,
        consume: impl FnOnce(&mut Preprocessor<'_, 'a>) -> T,
    ) -> (T, Vec<PathBuf>) {
        let source = if self.refusal.is_some() { b"" } else { self.source };
        let (options, name) = (&self.options.preprocessor, session.allocator.alloc_str(self.name));
        let (provider, features) = (self.options.files.provider(), Tables(session));
        let result =
            consume(&mut Preprocessor::new(session, options, &provider, &features, name, source));
        (result, provider.into_files_read())
    }
}
