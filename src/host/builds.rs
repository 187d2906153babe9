//! The calls that build programs, and the options that they pass.

use std::ops::Range;

use super::Host;
use super::scan::LITERAL;
use super::text::Text;
use super::usage::Code;

/// A call's options; `None` if they are known only when the host runs.
pub(super) type BuildOptions = Option<Vec<String>>;

/// In the order of their closing brackets, each with that bracket's place.
pub(super) fn find(code: &Code<'_>) -> Vec<(usize, BuildOptions)> {
    let mut builds: Vec<(usize, BuildOptions)> = Vec::new();
    let mut gathered = Some(String::new());
    for name in (0..code.tokens.len()).filter(|&name| code.word(name + 1) == "(") {
        let Some(closer) = code.partner(name + 1) else { continue };
        let is_method = code.before(name, 1) == "." && code.before(name, 2) != "re"
            || (code.before(name, 2), code.before(name, 1)) == ("-", ">");
        let skipped = match (code.host, code.word(name)) {
            (_, "clBuildProgram" | "clCompileProgram") => 3,
            (_, "create_and_build_from_source" | "build_with_source") => 2,
            (Host::Rust, "build" | "compile") if is_method => 1,
            (_, "build" | "compile") if is_method => 0,
            // The `ocl` crate's builder takes them one by one.
            (Host::Rust, method @ ("cmplr_opt" | "cmplr_def" | "bo")) => {
                let parts: Option<Vec<_>> = arguments(code, name + 1)
                    .into_iter()
                    .map(|it| constant(code, it, true))
                    .collect();
                let flag = if method == "cmplr_def" { " -D" } else { " " };
                gathered = gathered.zip(parts).map(|(text, parts)| text + flag + &parts.join("="));
                continue;
            }
            _ => continue,
        };
        let is_about_devices = |argument: &Range<usize>| {
            let first =
                argument.clone().map(|it| code.word(it)).find(|it| !matches!(*it, "{" | "[" | "&"));
            let first = first.unwrap_or_default().to_lowercase();
            let is_about_options = ["opt", "flag", "define"].iter().any(|it| first.contains(it));
            first.contains("dev") && !is_about_options || first == "cache_dir"
        };
        let arguments = arguments(code, name + 1).into_iter().skip(skipped);
        let mut options = arguments.filter(|it| !is_about_devices(it));
        let own = options.next().map_or(Some(String::new()), |it| constant(code, it, true));
        let mut text = gathered.replace(String::new()).zip(own);
        // What is only compiled is linked with more.
        if let Some((first, _)) = &mut text
            && matches!(code.word(name), "compile" | "clCompileProgram")
        {
            *first += " -Wno-undefined-function";
        }
        builds
            .push((closer, text.and_then(|(first, own)| shlex::split(&format!("{first} {own}")))));
    }
    builds.sort_by_key(|build| build.0);
    builds
}

fn arguments(code: &Code<'_>, opener: usize) -> Vec<Range<usize>> {
    let closer = code.partner(opener).unwrap_or(opener);
    let (mut arguments, mut start, mut at) = (Vec::new(), opener + 1, opener + 1);
    while at <= closer {
        if (at == closer || code.word(at) == ",") && start < at {
            arguments.push(start..at);
            start = at + 1;
        }
        at = code.partner(at).unwrap_or(at).max(at) + 1;
    }
    arguments
}

/// The text of a literal or a list of them, or of a variable that holds one and is never changed.
fn constant(code: &Code<'_>, expression: Range<usize>, follows_names: bool) -> Option<String> {
    let mut text = Text::default();
    for index in expression {
        let token = &code.tokens[index];
        match token.text {
            LITERAL if !token.is_formatted => text.append(code.host, code.source, token),
            "," => text.invent(" ", 0),
            "(" | ")" | "[" | "]" | "{" | "}" | "&" | "+" | "." | "=" | "c_str" => {}
            "NULL" | "nullptr" | "None" => {}
            "0" if code.host == Host::C => {}
            "options" if code.word(index + 1) == "=" => {}
            number if number.bytes().all(|it| it.is_ascii_digit()) => text.invent(number, 0),
            name if follows_names => text.invent(&variable(code, name)?, 0),
            _ => return None,
        }
    }
    String::from_utf8(text.bytes).ok()
}

fn variable(code: &Code<'_>, name: &str) -> Option<String> {
    /// A name with more mentions than this is not worth following for each of them.
    const MOST_MENTIONS: usize = 64;
    let &[(_, equals)] = code.assignments(name) else { return None };
    let is_only_read = |index: usize| {
        let callee = code.tokens[index].parent.and_then(|opener| code.callee(opener));
        callee.is_some_and(|it| code.word(it).to_lowercase().contains("build"))
    };
    let is_fixed =
        code.mentions(name).len() <= MOST_MENTIONS && code.uses(name, equals + 1).all(is_only_read);
    is_fixed.then(|| constant(code, equals + 1..code.end_of_statement(equals), false))?
}
