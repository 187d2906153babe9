//! The form of each clause.

use rcfe_ast::openmp::syntax::ParsedClause;
use rcfe_ast::openmp::{Clause, ClauseKind, Modifier};
use rcfe_base::messages;
use rcfe_lexer::TokenKind;

use crate::context::Context;
use crate::stream::{bracketed, lone_word, split};
use crate::token::{Terminal, Token};

messages! {
    EXTRA_TOKENS: Warning("extra-tokens") "{} is no OpenMP clause, so the rest of the directive is ignored";
}

/// What stands in a clause's parentheses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Nothing,
    /// `[words :] expression`
    Value,
    /// `[words :] word [, expression]`
    Words,
    /// `[words :] list`
    List,
    /// `list [: expression]`
    ListAndValue,
    /// `[expression :] list`
    ValueAndList,
    Selectors,
}

/// A clause's form, and its outline for messages, which also lists the words that it may hold.
/// Parentheses in brackets are optional.
fn form(kind: ClauseKind) -> (Form, &'static str) {
    use ClauseKind::*;
    match kind {
        If => (Form::Value, "([directive :] condition)"),
        Final | Novariants | Nocontext => (Form::Value, "(condition)"),
        NumThreads | Safelen | Simdlen | Collapse | Hint | Priority | NumTeams | ThreadLimit
        | Allocator | Align | Filter | Detach | Use | Message | Initializer => {
            (Form::Value, "(expression)")
        }
        Ordered | Partial | Destroy | Indirect => (Form::Value, "[(expression)]"),
        Grainsize | NumTasks => (Form::Value, "([strict :] expression)"),
        Device => (Form::Value, "([ancestor|device_num :] expression)"),
        Default => (Form::Words, "(none|shared|private|firstprivate)"),
        ProcBind => (Form::Words, "(master|primary|close|spread)"),
        Schedule => (
            Form::Words,
            "([monotonic|nonmonotonic|simd :] static|dynamic|guided|auto|runtime [, size])",
        ),
        DistSchedule => (Form::Words, "(static [, size])"),
        Order => (Form::Words, "([reproducible|unconstrained :] concurrent)"),
        Bind => (Form::Words, "(teams|parallel|thread)"),
        Update => (Form::Words, "[(in|out|inout|mutexinoutset|inoutset)]"),
        Fail => (Form::Words, "(seq_cst|acquire|relaxed)"),
        DeviceType => (Form::Words, "(host|nohost|any)"),
        DefaultMap => (
            Form::Words,
            "(alloc|to|from|tofrom|firstprivate|none|default|present [: scalar|aggregate|pointer])",
        ),
        At => (Form::Words, "(compilation|execution)"),
        Severity => (Form::Words, "(fatal|warning)"),
        AtomicDefaultMemOrder => (Form::Words, "(seq_cst|acq_rel|relaxed)"),
        Private | FirstPrivate | Shared | Uniform | Nontemporal | CopyIn | CopyPrivate | Link
        | Enter | UseDevicePtr | UseDeviceAddr | IsDevicePtr | HasDeviceAddr | UsesAllocators
        | Inclusive | Exclusive | Sizes => (Form::List, "(list)"),
        LastPrivate => (Form::List, "([conditional :] list)"),
        Reduction => (Form::List, "([inscan|task|default ,] operator : list)"),
        TaskReduction | InReduction => (Form::List, "(operator : list)"),
        Depend => (
            Form::List,
            "([iterator(...) ,] in|out|inout|mutexinoutset|inoutset|depobj|sink : list | source)",
        ),
        Affinity => (Form::List, "([iterator(...) :] list)"),
        Map => (
            Form::List,
            "([[always|close|present|mapper(name)|iterator(...) ,] to|from|tofrom|alloc|release|delete :] list)",
        ),
        To | From => (Form::List, "([present|mapper(name)|iterator(...) :] list)"),
        Init => (Form::List, "([prefer_type(...) ,] target|targetsync : variable)"),
        Linear => (Form::ListAndValue, "(list | val|ref|uval(list) [: step])"),
        Aligned => (Form::ListAndValue, "(list [: alignment])"),
        Allocate => (Form::ValueAndList, "([allocator :] list)"),
        Match => (Form::Selectors, "(set = {selector, ...}, ...)"),
        _ => (Form::Nothing, ""),
    }
}

fn mentions(outline: &str, word: &str) -> bool {
    outline.split(|letter: char| !letter.is_ascii_lowercase() && letter != '_').any(|it| it == word)
}

impl<'a> Context<'_, 'a> {
    pub(super) fn clauses(&self, mut rest: &[Token]) -> &'a mut [ParsedClause<'a>] {
        let mut clauses = Vec::new();
        while let [name, after @ ..] = rest {
            rest = after;
            if name.terminal == Terminal::Comma {
                continue;
            }
            let Some(kind) = ClauseKind::from_spelling(self.word(*name)) else {
                self.report(EXTRA_TOKENS.with(*name, &[&self.describe(*name)]));
                break;
            };
            let (form, outline) = form(kind);
            let parens = bracketed(after, Terminal::LeftParen).filter(|_| form != Form::Nothing);
            let span = name.to(parens.map_or(*name, |(inside, _)| after[inside.len() + 1]));
            let head = Clause::new(kind, span, &[], None, None, &[], None);
            let mut clause = ParsedClause {
                head,
                ranges: &mut [],
                items: &mut [],
                value: None,
                selectors: &mut [],
            };
            let is_well_formed = match parens {
                Some((inside, _)) => self.fill_clause(&mut clause, form, outline, inside).is_some(),
                None => !outline.starts_with('('),
            };
            match is_well_formed {
                true => clauses.push(clause),
                false => {
                    self.malformed(span, kind.spelling(), &format!("{}{outline}", kind.spelling()))
                }
            }
            rest = parens.map_or(if is_well_formed { after } else { &[] }, |(_, after)| after);
        }
        self.session.alloc_slice(clauses)
    }

    fn fill_clause(
        &self,
        clause: &mut ParsedClause<'a>,
        form: Form,
        outline: &str,
        inside: &[Token],
    ) -> Option<()> {
        let kind = clause.head.kind;
        let (before, main) = match split(inside, Terminal::Colon).collect::<Vec<_>>()[..] {
            [main] => (None, main),
            [before, main] if outline.contains(':') => (Some(before), main),
            _ => return None,
        };
        match form {
            Form::Value if kind == ClauseKind::If => {
                let words =
                    before.map(|words| words.iter().map(|&it| self.word(it)).collect::<Vec<_>>());
                clause.head.identifier =
                    words.map(|it| &*self.session.allocator.alloc_str(&it.join(" ")));
                clause.value = Some(self.operand(main)?);
            }
            Form::Value => {
                self.modifiers(clause, outline, before.unwrap_or_default())?;
                clause.value = Some(self.operand(main)?);
            }
            Form::Words => {
                let (&word, size) = main.split_first()?;
                // The word before the colon and the one after it have their own choices.
                let (early, late) = outline.split_once(':').unwrap_or(("", outline));
                let is_early = before.is_none() && kind == ClauseKind::DefaultMap;
                self.modifiers(clause, early, before.unwrap_or_default())?;
                self.modifiers(
                    clause,
                    if is_early { early } else { late },
                    &[lone_word(&[word])?],
                )?;
                match size {
                    [] => {}
                    [comma, size @ ..]
                        if comma.terminal == Terminal::Comma && mentions(outline, "size") =>
                    {
                        clause.value = Some(self.operand(size)?);
                    }
                    _ => return None,
                }
            }
            Form::List if kind == ClauseKind::Depend && before.is_none() => {
                self.modifiers(clause, "source", &[lone_word(main)?])?;
            }
            Form::List => {
                let mut before = before.unwrap_or_default();
                if mentions(outline, "operator") {
                    let (&operator, earlier) = before.split_last()?;
                    clause.head.identifier = Some(self.reduction_identifier(operator)?);
                    before = earlier;
                }
                self.modifiers(clause, outline, before)?;
                if matches!(kind, ClauseKind::Depend | ClauseKind::Init) {
                    clause.head.modifiers.first()?;
                }
                clause.items = self.list(main)?;
            }
            Form::ListAndValue => {
                let mut list = before.unwrap_or(main);
                if let [word, parens @ ..] = list
                    && let Some((inside, [])) = bracketed(parens, Terminal::LeftParen)
                {
                    self.modifiers(clause, outline, &[*word])?;
                    list = inside;
                }
                clause.items = self.list(list)?;
                if before.is_some() {
                    clause.value = Some(self.operand(main)?);
                }
            }
            Form::ValueAndList => {
                if let Some(mut allocator) = before {
                    let parens = self.after_words(allocator, "allocator");
                    if let Some((inside, _)) =
                        parens.and_then(|it| bracketed(it, Terminal::LeftParen))
                    {
                        allocator = inside;
                    }
                    clause.value = Some(self.operand(allocator)?);
                }
                clause.items = self.list(main)?;
            }
            Form::Selectors => clause.selectors = self.selectors(inside)?,
            Form::Nothing => {}
        }
        Some(())
    }

    /// Reads words that `outline` mentions, with or without commas between them.
    fn modifiers(
        &self,
        clause: &mut ParsedClause<'a>,
        outline: &str,
        mut rest: &[Token],
    ) -> Option<()> {
        let mut modifiers = clause.head.modifiers.to_vec();
        while let [first, after @ ..] = rest {
            let word = self.word(*first);
            rest = match bracketed(after, Terminal::LeftParen) {
                _ if first.terminal == Terminal::Comma => after,
                _ if !mentions(outline, word) => return None,
                Some((inside, after)) => {
                    match word {
                        "iterator" => clause.ranges = self.ranges(inside)?,
                        "mapper" => clause.head.identifier = Some(self.word(lone_word(inside)?)),
                        "prefer_type" => {}
                        _ => return None,
                    }
                    after
                }
                None => {
                    modifiers.push(Modifier::from_spelling(word)?);
                    after
                }
            };
        }
        clause.head.modifiers = self.session.alloc_slice(modifiers);
        Some(())
    }

    pub(super) fn reduction_identifier(&self, token: Token) -> Option<&'a str> {
        Some(match token.kind {
            TokenKind::Identifier => self.word(token),
            TokenKind::Plus => "+",
            TokenKind::Minus => "-",
            TokenKind::Star => "*",
            TokenKind::Ampersand => "&",
            TokenKind::Pipe => "|",
            TokenKind::Caret => "^",
            TokenKind::AmpersandAmpersand => "&&",
            TokenKind::PipePipe => "||",
            _ => return None,
        })
    }
}
