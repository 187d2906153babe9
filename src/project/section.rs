//! The keys of `rcfe.toml`. Each is checked as it is read, so that a fault is found whichever files
//! are checked.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use rcfe_base::Launch;
use rcfe_platform::Extension;
use toml::Spanned;
use toml::de::DeValue;

use super::document::{Document, Key, Result, Value, integer};
use super::overriding;
use crate::options::launch::{global_launch, local_launch};
use crate::variants::{Axis, MOST_VARIANTS};
use crate::{CommandLine, Options, Profile};

const SETTINGS: [&str; 6] = ["flags", "before", "variants", "profiles", "requires", "kernels"];

#[derive(Debug, Default)]
pub(super) struct Patterns(Vec<GlobMatcher>);

impl Patterns {
    fn read<'t>(document: &Document<'t>, entry: (&Key<'_>, &Value<'t>)) -> Result<Self> {
        let compile = |pattern: Spanned<&str>| {
            let text = pattern.get_ref().trim_start_matches("./").trim_end_matches('/');
            let glob = GlobBuilder::new(text).literal_separator(true).build();
            Ok(glob.map_err(|error| document.fault(pattern.span(), error))?.compile_matcher())
        };
        document.strings(entry)?.into_iter().map(compile).collect::<Result<_>>().map(Self)
    }

    /// A pattern that matches a folder matches all that is in it.
    fn holds(pattern: &GlobMatcher, path: &Path) -> bool {
        path.ancestors().any(|path| !path.as_os_str().is_empty() && pattern.is_match(path))
    }

    pub(super) fn matches(&self, path: &Path) -> bool {
        self.0.iter().any(|pattern| Self::holds(pattern, path))
    }

    /// Whether a pattern that matches the file spells out its extension.
    pub(super) fn names(&self, file: &Path) -> bool {
        let is_named =
            |it: &GlobMatcher| Path::new(it.glob().glob()).extension() == file.extension();
        file.extension().is_some() && self.0.iter().any(|it| is_named(it) && it.is_match(file))
    }

    pub(super) fn unmatched(&self, files: &[PathBuf]) -> Vec<&str> {
        let is_unmatched = |it: &&GlobMatcher| !files.iter().any(|file| Self::holds(it, file));
        self.0.iter().filter(is_unmatched).map(|pattern| pattern.glob().glob()).collect()
    }
}

/// A size of one kernel's launch.
#[derive(Debug)]
struct Size {
    kernel: String,
    launch: Launch,
}

/// A `[[files]]`, or the keys before the first.
#[derive(Debug, Default)]
pub(super) struct Section {
    pub(super) patterns: Patterns,
    flags: Vec<String>,
    pub(super) before: Vec<PathBuf>,
    axes: Vec<Axis>,
    profiles: Vec<Profile>,
    requires: Vec<String>,
    sizes: Vec<Size>,
}

/// The patterns of `exclude`, and the sections.
pub(super) fn read(document: &Document<'_>) -> Result<(Patterns, Vec<Section>)> {
    let (mut exclude, mut sections) = (Patterns::default(), vec![Section::default()]);
    for entry @ (key, value) in Document::entries(&document.parse()?).unwrap_or_default() {
        match key.get_ref().as_ref() {
            "exclude" => exclude = Patterns::read(document, entry)?,
            "files" => {
                let with_span = |item| Some((Value::span(item), Document::entries(item)?));
                for (span, entries) in document.list(entry, "written `[[files]]`", with_span)? {
                    let mut section = Section::default();
                    for entry in entries {
                        match entry.0.get_ref().as_ref() {
                            "match" => section.patterns = Patterns::read(document, entry)?,
                            "exclude" => {
                                let misplaced = "`exclude` must stand before the first `[[files]]`";
                                return Err(document.fault(entry.0.span(), misplaced));
                            }
                            _ => section.read_setting(document, entry, &["match"])?,
                        }
                    }
                    if section.patterns.0.is_empty() {
                        let lacking = "`[[files]]` needs a `match`, such as `[\"kernels/*.cl\"]`";
                        return Err(document.fault(span, lacking));
                    }
                    sections.push(section);
                }
            }
            "match" => {
                return Err(document.fault(value.span(), "`match` must follow a `[[files]]`"));
            }
            _ => sections[0].read_setting(document, entry, &["exclude", "files"])?,
        }
    }
    Ok((exclude, sections))
}

impl Section {
    pub(super) fn apply(&self, root: &Path, command: CommandLine) -> Result<CommandLine> {
        let mut command = overriding(command, |command| command.read(root, &self.flags))?;
        let mut options = self.profiles.iter().cloned().fold(command.options, Options::profile);
        self.axes.iter().for_each(|axis| options.add_axis(axis.clone()));
        options.required.extend_from_slice(&self.requires);
        command.options = self.sizes.iter().fold(options, |options, size| size.apply(options));
        Ok(command)
    }

    /// `others` are the keys that the caller reads.
    fn read_setting<'t>(
        &mut self,
        document: &Document<'t>,
        entry @ (key, value): (&Key<'_>, &Value<'t>),
        others: &[&str],
    ) -> Result<()> {
        let table = |key, value, example| {
            let wanted = format!("a table, such as `{example}`");
            Document::entries(value).ok_or_else(|| document.mistyped(key, value, &wanted))
        };
        match key.get_ref().as_ref() {
            "flags" => self.flags = read_flags(document, &document.strings(entry)?)?,
            "before" => {
                for name in document.strings(entry)? {
                    let path = document.root().join(name.get_ref());
                    if !path.is_file() {
                        let missing = format_args!("there is no file `{}`", path.display());
                        return Err(document.fault(name.span(), missing));
                    }
                    self.before.push(path);
                }
            }
            "variants" => {
                for axis in table(key, value, "{ REAL = [\"float\", \"double\"] }")? {
                    self.axes.push(read_axis(document, axis)?);
                }
                let counts = self.axes.iter().map(|axis| axis.values.len());
                if counts.fold(1, usize::saturating_mul) > MOST_VARIANTS {
                    let excess = format_args!("there are more than {MOST_VARIANTS} variants");
                    return Err(document.fault(key.span(), excess));
                }
            }
            "profiles" => {
                for name in document.strings(entry)? {
                    self.profiles.extend(read_profiles(document, &name)?);
                }
            }
            "requires" => {
                for name in document.strings(entry)? {
                    self.requires.push(read_feature(document, &name)?);
                }
            }
            "kernels" => {
                for (kernel, sizes) in table(key, value, "{ blur = { local-size = [16, 16] } }")? {
                    for size in table(kernel, sizes, "{ local-size = [16, 16] }")? {
                        self.sizes.push(Size::read(document, kernel.get_ref(), size)?);
                    }
                }
            }
            name => {
                return Err(document.unknown(
                    key.span(),
                    "key",
                    name,
                    &[others, &SETTINGS].concat(),
                ));
            }
        }
        Ok(())
    }
}

fn read_flags(document: &Document<'_>, flags: &[Spanned<&str>]) -> Result<Vec<String>> {
    // These would pass for one flag with an odd value.
    let is_several = |flag: &str| {
        let has_more = [" -D", " -U", " -I", " -W", " -cl-"].iter().any(|next| flag.contains(next));
        flag.starts_with('-') && has_more || flag.starts_with("-I ")
    };
    if let Some(flag) = flags.iter().find(|flag| is_several(flag.get_ref())) {
        let words = Vec::from_iter(flag.get_ref().split_whitespace());
        let advice = format_args!("give each flag a string of its own: {words:?}");
        return Err(document.fault(flag.span(), advice));
    }
    let words: Vec<String> = flags.iter().map(|flag| flag.get_ref().to_string()).collect();
    let fault_of = |words: &[String]| {
        let command = CommandLine::new(Options::new()).read(document.root(), words);
        match command.and_then(CommandLine::refuse_unknown_flags) {
            Ok(command) => {
                command.inputs.first().map(|it| format!("`{}` is not a flag", it.display()))
            }
            Err(error) => Some(error.0),
        }
    };
    let Some(fault) = fault_of(&words) else { return Ok(words) };
    let culprit = (0..words.len()).find(|&last| fault_of(&words[..=last]).as_ref() == Some(&fault));
    let culprit = &flags[culprit.unwrap_or(0)];
    let advice =
        if culprit.get_ref().contains(" -") { "; give each flag a string of its own" } else { "" };
    Err(document.fault(culprit.span(), format_args!("{fault}{advice}")))
}

fn read_axis<'t>(
    document: &Document<'t>,
    entry @ (key, value): (&Key<'_>, &Value<'t>),
) -> Result<Axis> {
    const WANTED: &str = "a list of one or more strings, numbers, `true` or `false`";
    let name = key.get_ref().to_string();
    if name.starts_with(|it: char| it.is_ascii_digit())
        || !name.chars().all(|it| it.is_alphanumeric() || it == '_')
        || name.is_empty()
    {
        return Err(document.fault(key.span(), format_args!("`{name}` is not the name of a macro")));
    }
    let values = document.list(entry, WANTED, |item| match item.get_ref() {
        DeValue::Boolean(is_defined) => Some(is_defined.then(|| name.clone())),
        DeValue::String(body) => Some(Some(format!("{name}={body}"))),
        DeValue::Float(body) => Some(Some(format!("{name}={}", body.as_str()))),
        _ => Some(Some(format!("{name}={}", integer(item)?))),
    })?;
    if values.is_empty() {
        return Err(document.mistyped(key, value, WANTED));
    }
    Ok(Axis::new(name, values))
}

fn read_profiles(document: &Document<'_>, name: &Spanned<&str>) -> Result<Vec<Profile>> {
    let text = *name.get_ref();
    if let Ok(profile) = text.parse() {
        return Ok(vec![profile]);
    }
    let path = document.root().join(text);
    if text.contains(['.', '/']) || path.exists() {
        return Profile::read_clinfo(&path).map_err(|error| document.fault(name.span(), error));
    }
    let known: Vec<_> = Profile::all().collect();
    let names: Vec<_> = known.iter().map(Profile::name).collect();
    Err(document.unknown(name.span(), "profile", text, &names))
}

/// A device may have extensions that rcfe doesn't know, so only a likely slip is refused.
fn read_feature(document: &Document<'_>, name: &Spanned<&str>) -> Result<String> {
    let text = *name.get_ref();
    let known = || Extension::ALL.iter().map(|extension| extension.name());
    let is_slip_of = |known| strsim::osa_distance(text, known) == 1;
    if Extension::from_name(text).is_some() || text.starts_with("cl_") && !known().any(is_slip_of) {
        return Ok(text.into());
    }
    let nearest = rcfe_base::closest(text, known())
        .or_else(|| known().filter(|it| it.ends_with(text)).min_by_key(|it| it.len()));
    let advice = nearest.map_or(String::new(), |known| format!("; did you mean `{known}`?"));
    Err(document.fault(name.span(), format_args!("unknown extension or feature `{text}`{advice}")))
}

impl Size {
    fn read<'t>(
        document: &Document<'t>,
        kernel: &str,
        entry @ (key, value): (&Key<'_>, &Value<'t>),
    ) -> Result<Self> {
        const KEYS: [&str; 2] = ["local-size", "global-size"];
        const WANTED: &str = "a list of one to three numbers above 0, such as `[16, 16]`";
        let name: &str = key.get_ref();
        if !KEYS.contains(&name) {
            return Err(document.unknown(key.span(), "key", name, &KEYS));
        }
        let positive = |item| u64::try_from(integer(item)?).ok().filter(|&size| size > 0);
        let sizes = document.list(entry, WANTED, positive)?;
        if !(1..=3).contains(&sizes.len()) {
            return Err(document.mistyped(key, value, WANTED));
        }
        let launch = if name == KEYS[0] { local_launch(&sizes) } else { global_launch(&sizes) };
        let launch =
            launch.map_err(|error| document.fault(value.span(), format_args!("{error}")))?;
        Ok(Self { kernel: kernel.into(), launch })
    }

    fn apply(&self, mut options: Options) -> Options {
        options.launches.state(Some(&self.kernel), self.launch);
        options
    }
}
