//! Conditional inclusion (C23 6.10.2), and the recognition of include guards.

use rcfe_base::{Location, Symbol, closest, messages};

use super::Preprocessor;
use super::log::MentionKind;

messages! {
    UNOPENED: Error "this `#{}` has no `#if`";
    AFTER_ELSE: Error "this `#{}` comes after the `#else`";
    NEW_IN_C23: Extension("c23-extensions") "`#{}` is new in C23";
    MISSPELT_GUARD: Warning("header-guard") "this guard tests `{}` but defines `{}`, so it doesn't keep the file from being read twice";
    MISSPELT_DIRECTIVE: Warning("unknown-directives") "`#{}` is no directive, so the skipped group goes on past it";
    UNCLOSED: Error "this conditional has no `#endif`";
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Conditional {
    at: Location,
    /// One of its groups has been chosen.
    is_decided: bool,
    has_else: bool,
    /// The `NAME` of an `#ifndef NAME` that starts its file and has had no other group.
    guard: Option<Symbol>,
    /// The first macro that it defines.
    first_defined: Option<(Symbol, Location)>,
}

impl Preprocessor<'_, '_> {
    /// The value of the condition of `#if`, `#ifdef`, `#elifndef` and so on, and the macro's name if
    /// the condition is just that it is undefined.
    fn condition(&mut self, directive: &[u8]) -> (bool, Option<Symbol>) {
        if !directive.ends_with(b"def") {
            return self.evaluate_condition();
        }
        let Some((name, at)) = self.macro_name() else { return (false, None) };
        self.log_mention(MentionKind::Test, name, at);
        let is_negated = directive.ends_with(b"ndef");
        self.expect_end_of_line(if is_negated { "ifndef" } else { "ifdef" });
        (self.is_defined(name) != is_negated, is_negated.then_some(name))
    }

    pub(super) fn open_conditional(&mut self, directive: &[u8], hash: Location, at: Location) {
        let (is_decided, undefined) = self.condition(directive);
        let guard = undefined.filter(|_| hash == self.file.first_token);
        if !self.is_halted {
            self.conditionals.push(Conditional {
                at,
                is_decided,
                has_else: false,
                guard,
                first_defined: None,
            });
        }
        if !is_decided {
            self.skip_groups();
        }
    }

    pub(super) fn note_definition(&mut self, name: Symbol, at: Location) {
        if let Some(conditional) = self.conditionals.last_mut() {
            conditional.first_defined.get_or_insert((name, at));
        }
    }

    /// Checks a conditional that has turned out to enclose its whole file.
    fn check_guard(&mut self, conditional: Conditional) {
        if let Conditional {
            at,
            guard: Some(guard),
            first_defined: Some((defined, defined_at)),
            ..
        } = conditional
            && self.binding(guard).index().is_none()
            && let [guard, defined] = [guard, defined].map(|name| self.session.name(name))
            && closest(guard, [defined]).is_some()
        {
            let warning = MISSPELT_GUARD.with(at, &[&guard, &defined]);
            self.session
                .report(warning.also(defined_at, "defined here").help(format!("define `{guard}`")));
        }
    }

    /// A slip such as `#elsif` is an error only in a group that is read.
    #[cold]
    fn check_skipped_directive(&self, name: &[u8], at: Location) {
        let name = String::from_utf8_lossy(name);
        if let Some(meant) = closest(&name, ["if", "ifdef", "ifndef", "elif", "else", "endif"]) {
            let warning = MISSPELT_DIRECTIVE.with(at, &[&name]);
            self.session.report(warning.help(format!("did you mean `#{meant}`?")));
        }
    }

    fn innermost(&mut self, directive: &[u8], at: Location) -> Option<&mut Conditional> {
        if self.conditionals.len() <= self.file.outer_conditionals {
            self.session.report(UNOPENED.with(at, &[&directive.escape_ascii()]));
            return None;
        }
        self.conditionals.last_mut()
    }

    /// Starts the group of an `#elif` or `#else`, and returns whether it is chosen.
    fn next_group(&mut self, directive: &[u8], at: Location) -> Option<bool> {
        let conditional = self.innermost(directive, at)?;
        let Conditional { is_decided, has_else, .. } = *conditional;
        conditional.guard = None;
        conditional.has_else |= directive == b"else";
        if has_else {
            self.session.report(AFTER_ELSE.with(at, &[&directive.escape_ascii()]));
        }
        if directive.ends_with(b"def") && !self.session.language.is_c23() {
            self.session.report(NEW_IN_C23.with(at, &[&directive.escape_ascii()]));
        }
        if directive == b"else" {
            self.expect_end_of_line("else");
        }
        let is_chosen = !is_decided && (directive == b"else" || self.condition(directive).0);
        self.conditionals.last_mut()?.is_decided |= is_chosen;
        Some(is_chosen)
    }

    pub(super) fn leave_taken_group(&mut self, directive: &[u8], at: Location) {
        if self.next_group(directive, at).is_some() {
            self.skip_groups();
        }
    }

    pub(super) fn close_conditional(&mut self, at: Location) {
        let Some(&mut conditional) = self.innermost(b"endif", at) else { return };
        let guard = conditional.guard;
        self.conditionals.pop();
        self.expect_end_of_line("endif");
        if let (Some(header), Some(_)) = (self.file.header, guard) {
            self.end_directive();
            let mut rest = self.scanner;
            rest.is_quiet = true;
            if rest.skip_trivia(self.session).is_none() {
                self.search.headers[header].guard = guard;
                self.scanner.skip_trivia(self.session);
                self.check_guard(conditional);
            }
        }
    }

    /// Skips to the end of the directive that chooses a group or closes the conditional.
    fn skip_groups(&mut self) {
        self.scanner.is_quiet = true;
        self.skip_quietly();
        self.scanner.is_quiet = false;
    }

    fn skip_quietly(&mut self) {
        let (mut depth, mut group) = (0usize, None);
        loop {
            self.end_directive();
            let start = *group.get_or_insert(self.scanner.location());
            if !self.scanner.skip_to_directive(self.session) {
                return self.log_skipped(start, self.scanner.location());
            }
            let Some((name, at)) = self.scanner.directive_name(self.session) else { continue };
            match name {
                b"if" | b"ifdef" | b"ifndef" => depth += 1,
                b"endif" if depth > 0 => depth -= 1,
                b"endif" => {
                    self.log_skipped(start, at);
                    return self.close_conditional(at);
                }
                b"elif" | b"elifdef" | b"elifndef" | b"else" if depth == 0 => {
                    self.log_skipped(start, at);
                    if self.next_group(name, at) != Some(false) {
                        return;
                    }
                    group = None;
                }
                b"elif" | b"elifdef" | b"elifndef" | b"else" | b"define" | b"undef"
                | b"include" | b"error" | b"pragma" | b"warning" | b"line" | b"ident"
                | b"embed" => {}
                _ => self.check_skipped_directive(name, at),
            }
        }
    }

    /// Reports the conditionals that the file leaves open, and after the main file its unused macros.
    /// Those that are still defined then are left for the diagnostics to suggest.
    pub(super) fn close_conditionals_of_file(&mut self) {
        let first = self.file.outer_conditionals.min(self.conditionals.len());
        for conditional in self.conditionals.drain(first..).rev() {
            self.session.report(UNCLOSED.at(conditional.at));
        }
        if self.includers.is_empty() {
            self.report_unused_macros();
            let macros = self.macros.definitions.iter().enumerate();
            let in_force = macros
                .filter(|(index, it)| self.macros.bindings.get(it.name).index() == Some(*index))
                .map(|(_, it)| (it.name, it.location));
            self.session.diagnostics.borrow_mut().set_macros(in_force.collect());
        }
    }
}
