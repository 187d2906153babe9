//! GNU's `asm` statements and Microsoft's `__asm` blocks.

use rcfe_ast::syntax::{Name, ParsedExpr};
use rcfe_ast::{Asm, AsmOperand, Expr, ExprKind, Qualifiers, Stmt, StmtKind};
use rcfe_base::{Span, Symbol, messages};

use crate::context::{Context, Group};
use crate::keyword::Keyword;
use crate::list::List;
use crate::token::{Terminal, Token};

messages! {
    BAD_QUALIFIER: Error "`asm` can only be qualified by `volatile`, `inline` and `goto`";
    REPEATED_QUALIFIER: Error "`{}` is repeated";
    NEEDS_GOTO: Error "only `asm goto` can list labels";
    NEEDS_LABELS: Error "`asm goto` needs a list of labels after a fourth `:`";
    UNCLOSED_BLOCK: Error "this `__asm` block is never closed";
}

impl<'a> Context<'_, 'a> {
    pub(crate) fn asm_template(&self, template: &'a mut Expr<'a>) -> &'a mut Asm<'a> {
        self.alloc(Asm::new(template, false, true, &mut [], &mut [], &mut [], &mut []))
    }

    pub(crate) fn asm_outputs(&self, asm: &'a mut Asm<'a>, list: Option<List>) -> &'a mut Asm<'a> {
        (asm.is_basic, asm.outputs) = (false, self.finish(list.unwrap_or(List::EMPTY)));
        asm
    }

    pub(crate) fn asm_inputs(&self, asm: &'a mut Asm<'a>, list: Option<List>) -> &'a mut Asm<'a> {
        asm.inputs = self.finish(list.unwrap_or(List::EMPTY));
        asm
    }

    pub(crate) fn asm_clobbers(&self, asm: &'a mut Asm<'a>, list: Option<List>) -> &'a mut Asm<'a> {
        asm.clobbers = self.finish(list.unwrap_or(List::EMPTY));
        asm
    }

    pub(crate) fn asm_labels(&self, asm: &'a mut Asm<'a>, names: List) -> &'a mut Asm<'a> {
        let address = |name: Name| {
            let kind = ExprKind::Parsed(ParsedExpr::LabelAddress(name.symbol));
            Expr::untyped(kind, name.location.into())
        };
        asm.labels = self.drain(names, |names| self.session.alloc_slice(names.map(address)));
        asm
    }

    pub(crate) fn asm_operand(
        &self,
        list: List,
        name: Option<Symbol>,
        constraint: &Expr<'a>,
        value: &'a mut Expr<'a>,
    ) -> List {
        let ExprKind::StringLiteral(text) = constraint.kind else { return list };
        self.push(list, AsmOperand::new(name, text, constraint.span.first, value))
    }

    pub(crate) fn asm_statement(
        &self,
        keyword: Token,
        qualifiers: List,
        asm: &'a mut Asm<'a>,
        close: Token,
    ) -> &'a mut Stmt<'a> {
        let mut seen = [false; 3];
        for &mut token in self.finish::<Token>(qualifiers) {
            let slot = match self.keyword(token) {
                Some(Keyword::Qualifier(Qualifiers::VOLATILE)) => &mut seen[0],
                Some(Keyword::Plain(Terminal::Goto)) => &mut seen[1],
                Some(Keyword::Inline) => &mut seen[2],
                _ => {
                    self.report(BAD_QUALIFIER.at(token));
                    continue;
                }
            };
            if std::mem::replace(slot, true) {
                self.report(REPEATED_QUALIFIER.with(token, &[&self.word(token)]));
            }
        }
        if close.is_damaged || matches!(asm.template.kind, ExprKind::Recovery(_)) {
            return self.bad_statement(keyword.to(close));
        }
        let [is_volatile, is_goto, _] = seen;
        match asm.labels.first() {
            Some(label) if !is_goto => self.report(NEEDS_GOTO.at(label.span)),
            None if is_goto && !asm.is_basic => self.report(NEEDS_LABELS.at(close)),
            _ => {}
        }
        asm.is_volatile = is_volatile;
        self.statement(StmtKind::Asm(asm), keyword.to(close))
    }

    /// Reads the instructions after `__asm`: those in braces, or those on the rest of the line.
    pub(crate) fn microsoft_asm(&self, keyword: Token) -> Token {
        let is_braced = self.next_if(Terminal::LeftBrace).is_some();
        let (mut text, mut last, mut depth) = (String::new(), keyword, usize::from(is_braced));
        loop {
            let token = self.peek(0);
            let ends_line = token.starts_line && token.terminal != Terminal::Asm;
            match token.terminal {
                Terminal::End if is_braced => break self.report(UNCLOSED_BLOCK.at(keyword)),
                Terminal::End => break,
                Terminal::RightBrace if depth == 0 => break,
                _ if ends_line && depth == 0 => break,
                Terminal::LeftBrace => depth += 1,
                Terminal::RightBrace => depth -= 1,
                _ => {}
            }
            last = self.next();
            if is_braced && depth == 0 {
                break;
            }
            if !text.is_empty() && !text.ends_with('\n') {
                text.push(if token.starts_line || token.terminal == Terminal::Asm {
                    '\n'
                } else {
                    ' '
                });
            }
            if token.terminal != Terminal::Asm {
                text.push_str(&self.text(token));
            }
        }
        let kind = StmtKind::MicrosoftAsm(self.session.allocator.alloc_str(&text));
        let statement = self.statement(kind, Span::new(keyword.location, last.location));
        self.group(Terminal::ReadyStatement, keyword, last.location, Group::Statement(statement))
    }
}
