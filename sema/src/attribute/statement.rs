//! The attributes of statements, and loop hints.

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::{AttributeForm, Choice, LoopHintSpelling, LoopOption, LoopState};
use rcfe_ast::syntax::Attributes;
use rcfe_ast::{Attribute, AttributeKind, Expr, ExprKind, Stmt, StmtKind};
use rcfe_base::messages;

use super::declaration::Attached;
use super::reader::{Reader, Subject};
use super::row::Effect;
use super::row::subject::*;
use super::{AttributeList, Entry, Written};
use crate::Sema;

messages! {
    NO_LOOP: Error "a `for`, `while` or `do` loop must follow `#pragma {}`";
    BAD_COUNT: Error "the count of `{}` must be an integer constant from {} to 2147483647";
    CLASHING_HINTS: Error "this loop already has a hint for `{}`";
}

/// The transformation that an option steers, and whether it gives a number.
fn transformation(option: LoopOption) -> (LoopOption, bool) {
    use LoopOption::*;
    match option {
        VectorizeWidth => (Vectorize, true),
        InterleaveCount => (Interleave, true),
        UnrollCount => (Unroll, true),
        UnrollAndJamCount => (UnrollAndJam, true),
        PipelineInitiationInterval => (PipelineDisabled, true),
        _ => (option, false),
    }
}

/// The transformation, if two attributes are hints for it that can't both hold.
fn clashing_hints(first: AttributeKind<'_>, second: AttributeKind<'_>) -> Option<LoopOption> {
    let (LoopHint { option: a, state: a_state, .. }, LoopHint { option: b, state: b_state, .. }) =
        (first, second)
    else {
        return None;
    };
    let ((steered, a_is_number), (other, b_is_number)) = (transformation(a), transformation(b));
    let clashes = a_is_number == b_is_number
        || matches!(steered, LoopOption::Unroll | LoopOption::UnrollAndJam)
        || [a_state, b_state].contains(&LoopState::Disable);
    (steered == other && clashes).then_some(steered)
}

impl<'a> Sema<'_, 'a> {
    /// Checks attributes against the checked statement that they precede.
    pub(crate) fn statement_attributes(
        &mut self,
        parsed: Attributes<'a>,
        mut stmt: &Stmt<'a>,
    ) -> &'a [Attribute<'a>] {
        let mut list = AttributeList::default();
        self.read_attributes(parsed, &mut list);
        let mut hints = Attached::new();
        while let StmtKind::Attributed(inner) = &stmt.kind {
            hints.extend(
                inner.attributes.iter().copied().filter(|it| matches!(it.kind, LoopHint { .. })),
            );
            stmt = inner.body;
        }
        let mut attached = Attached::new();
        for index in list.indices {
            let Some(attribute) = (match *self.entry(index) {
                Entry::Unknown(attribute) | Entry::Keyword(attribute) => Some(attribute),
                Entry::Written(attribute) => self.statement_attribute(&attribute, stmt),
            }) else {
                continue;
            };
            if let Some((old, steered)) =
                hints.iter().find_map(|old| Some((old, clashing_hints(old.kind, attribute.kind)?)))
            {
                let diagnostic = CLASHING_HINTS.with(attribute.span, &[&steered.spelling()]);
                self.report(diagnostic.also(old.span, "the other hint"));
            } else if matches!(attribute.kind, LoopHint { .. }) {
                hints.push(attribute);
            }
            attached.push(attribute);
        }
        self.session.alloc_slice(attached)
    }

    fn statement_attribute(
        &mut self,
        attribute: &Written<'a>,
        stmt: &Stmt<'a>,
    ) -> Option<Attribute<'a>> {
        let class = match stmt.kind {
            StmtKind::For(_) | StmtKind::While { .. } | StmtKind::Do { .. } => LOOP,
            StmtKind::Null => EMPTY_STATEMENT,
            StmtKind::Return(_) => RETURN,
            _ => STATEMENT,
        };
        if attribute.form == AttributeForm::Pragma && class != LOOP {
            let name = if LoopHintSpelling::from_word(attribute.name).is_some() {
                attribute.name
            } else {
                "clang loop"
            };
            self.report(NO_LOOP.with(stmt.span.first, &[&name]).also(attribute.span, "the hint"));
            return None;
        }
        let mut reader = Reader { sema: self, attribute, subject: Subject::Stmt(stmt) };
        match attribute.row.effect {
            Effect::Attach(rule) if attribute.row.subjects & ANY_STATEMENT != 0 => {
                reader.check_subject(class | STATEMENT)?;
                rule(&mut reader).map(|kind| self.checked_attribute(attribute, kind))
            }
            _ => reader.refuse("can't apply to a statement"),
        }
    }
}

impl<'a> Reader<'_, '_, 'a> {
    pub fn musttail(&self) -> Option<AttributeKind<'a>> {
        let Subject::Stmt(Stmt { kind: StmtKind::Return(value), .. }) = self.subject else {
            return None;
        };
        let is_call = |value: &Expr<'_>| {
            value.ty.is_error() || matches!(value.without_implicit().kind, ExprKind::Call(_))
        };
        self.require(value.as_deref().is_some_and(is_call), "needs a call as the returned value")?;
        Some(MustTail)
    }

    pub fn code_align(&mut self) -> Option<AttributeKind<'a>> {
        self.power_of_two(0)?;
        self.number_in(0, 1, 4096).map(CodeAlign)
    }

    fn hint_count(&mut self, least: i128) -> Option<(&'a Expr<'a>, i128)> {
        let expr = self.expr_with(0, |sema, expr| sema.to_value(expr))?;
        let types = &self.sema.types;
        let is_number = types.is_integer(expr.ty) && types.integer_width(expr.ty) > 8;
        let value = is_number.then(|| self.sema.integer_constant(expr)).flatten();
        match value.filter(|value| (least..=i32::MAX.into()).contains(value)) {
            Some(value) => Some((expr, value)),
            None => {
                self.sema.report(BAD_COUNT.with(expr.span, &[&self.name(), &least]));
                None
            }
        }
    }

    /// `#pragma unroll` and its like.
    pub fn unroll_pragma(&mut self) -> Option<AttributeKind<'a>> {
        use LoopHintSpelling::*;
        let spelling = self.spelling()?;
        let (switch, counted) = match spelling {
            Unroll | NoUnroll => (LoopOption::Unroll, LoopOption::UnrollCount),
            _ => (LoopOption::UnrollAndJam, LoopOption::UnrollAndJamCount),
        };
        let count = self.optional(0, |it, _| it.hint_count((spelling != Unroll).into()))?;
        let (option, state) = match (spelling, count) {
            (NoUnroll | NoUnrollAndJam, _) | (Unroll, Some((_, 0 | 1))) => {
                (switch, LoopState::Disable)
            }
            (_, Some(_)) => (counted, LoopState::Numeric),
            (_, None) => (switch, LoopState::Enable),
        };
        Some(LoopHint { spelling, option, state, value: count.map(|(expr, _)| expr) })
    }

    /// One option of `#pragma clang loop`.
    pub fn loop_option(&mut self) -> Option<AttributeKind<'a>> {
        use LoopState::*;
        let option = self.spelling()?;
        let last = self.count() - 1;
        let word =
            self.symbol(last).and_then(|word| LoopState::from_word(self.sema.session.name(word)));
        let (state, value) = match (option, word) {
            (LoopOption::VectorizeWidth, Some(state @ (FixedWidth | ScalableWidth))) => {
                (state, if last == 1 { Some(self.hint_count(1)?.0) } else { None })
            }
            (LoopOption::VectorizeWidth, _) if last == 1 => {
                return self.wrong_sort(1, "`fixed` or `scalable`");
            }
            (LoopOption::VectorizeWidth, _) => (FixedWidth, Some(self.hint_count(1)?.0)),
            _ if transformation(option).1 => (Numeric, Some(self.hint_count(1)?.0)),
            (_, Some(Disable)) => (Disable, None),
            (LoopOption::PipelineDisabled, _) => return self.wrong_sort(0, "`disable`"),
            (_, Some(state @ Enable))
            | (LoopOption::Unroll, Some(state @ Full))
            | (LoopOption::Vectorize | LoopOption::Interleave, Some(state @ AssumeSafety)) => {
                (state, None)
            }
            _ => return self.wrong_sort(0, "`enable` or `disable`"),
        };
        Some(LoopHint { spelling: LoopHintSpelling::Loop, option, state, value })
    }
}
