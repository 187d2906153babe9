//! Evaluates the expressions of `#if` (C23 6.10.2) by precedence climbing, in `intmax_t`.

use rcfe_base::literal::{Encoding, NumberValue};
use rcfe_base::{Location, Symbol, messages};

use super::definition::Form;
use super::log::MentionKind;
use super::{Preprocessor, Token, TokenKind, literal};

messages! {
    DIVISION_BY_ZERO: Error "this condition divides by zero";
    NOT_AN_INTEGER: Error "a condition can only compute with integers";
    UNDEFINED_CALL: Error "`{}` is used like a macro with arguments, but is not defined";
    UNDEFINED_TRUE: Warning("undef-true") "before C23, `true` counts as 0 unless <stdbool.h> defines it";
    EXPANDED_DEFINED: Warning("expansion-to-defined") "`defined` comes out of a macro, and compilers differ on what it then means";
    BECOMES_UNSIGNED: Warning("preprocessor-sign-conversion") "the other operand is unsigned, so {} counts as {}";
    OVERFLOWS: Warning("preprocessor-overflow") "the result doesn't fit in `intmax_t`";
    UNDEFINED: Off("undef") "`{}` is not defined, so it counts as 0";
}

/// The bits of an `intmax_t` or a `uintmax_t`, extended to 128 as its signedness demands.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) bits: i128,
    is_unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self { bits: truth.into(), is_unsigned: false }
    }
}

const CONDITIONAL: u8 = 2;

fn precedence(operator: TokenKind) -> Option<u8> {
    use TokenKind::*;
    Some(match operator {
        Comma => 1,
        Question => CONDITIONAL,
        PipePipe => 3,
        AmpersandAmpersand => 4,
        Pipe => 5,
        Caret => 6,
        Ampersand => 7,
        EqualEqual | BangEqual => 8,
        Less | Greater | LessEqual | GreaterEqual => 9,
        LessLess | GreaterGreater => 10,
        Plus | Minus => 11,
        Star | Slash | Percent => 12,
        _ => return None,
    })
}

struct Evaluator<'p, 's, 'a> {
    preprocessor: &'p mut Preprocessor<'s, 'a>,
    token: Token,
    /// The bits of an `i128` that `intmax_t` lacks.
    spare_bits: u32,
    depth: u32,
    /// For include guards: how many tokens were read, and the last operand of `defined`.
    count: usize,
    tested: Option<Symbol>,
}

impl<'p, 's, 'a> Evaluator<'p, 's, 'a> {
    fn new(preprocessor: &'p mut Preprocessor<'s, 'a>) -> Self {
        let target = &preprocessor.session.target;
        let spare_bits = 128 - 8 * u32::from(target.integer(target.intmax_type).size);
        let token = preprocessor.next_expanded();
        Self { preprocessor, token, spare_bits, depth: 0, count: 0, tested: None }
    }

    fn advance(&mut self) -> Token {
        self.count += 1;
        std::mem::replace(&mut self.token, self.preprocessor.next_expanded())
    }

    fn expect(&mut self, kind: TokenKind, expected: &str) -> Option<Token> {
        self.preprocessor.require(self.token, kind, expected).map(|_| self.advance())
    }

    fn value(&self, bits: i128, is_unsigned: bool) -> Value {
        let (top, spare) = (bits << self.spare_bits, self.spare_bits);
        let bits = if is_unsigned { (top as u128 >> spare) as i128 } else { top >> spare };
        Value { bits, is_unsigned }
    }

    fn deeper(&mut self, read: impl FnOnce(&mut Self) -> Option<Value>) -> Option<Value> {
        let limit = self.preprocessor.session.limits.nesting;
        if self.depth + self.preprocessor.depth >= limit {
            let what = "the operators of this condition";
            self.preprocessor.halt(super::TOO_DEEP.with(self.token.location, &[&what, &limit]));
            return None;
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// Only an operand that `is_evaluated` can divide by zero.
    fn expression(&mut self, lowest: u8, is_evaluated: bool) -> Option<Value> {
        let mut left = self.operand(is_evaluated)?;
        while let Some(level) = precedence(self.token.kind()).filter(|&level| level >= lowest) {
            let (operator, truth) = (self.advance(), left.bits != 0);
            if operator.kind() == TokenKind::Question {
                left = self.deeper(|this| this.branches(truth, is_evaluated))?;
                continue;
            }
            let is_evaluated = match operator.kind() {
                TokenKind::AmpersandAmpersand => is_evaluated && truth,
                TokenKind::PipePipe => is_evaluated && !truth,
                _ => is_evaluated,
            };
            let right = self.expression(level + 1, is_evaluated)?;
            if is_evaluated {
                self.check_operands(operator, left, right);
            }
            left = match self.apply(operator.kind(), left, right) {
                None if is_evaluated => {
                    return self.preprocessor.fail(DIVISION_BY_ZERO.at(operator.location));
                }
                result => result.unwrap_or(left),
            };
        }
        Some(left)
    }

    fn branches(&mut self, truth: bool, is_evaluated: bool) -> Option<Value> {
        let first = self.expression(1, is_evaluated && truth)?;
        self.expect(TokenKind::Colon, "the `:` of this `?`")?;
        let second = self.expression(CONDITIONAL, is_evaluated && !truth)?;
        let chosen = if truth { first } else { second };
        Some(self.value(chosen.bits, first.is_unsigned || second.is_unsigned))
    }

    /// Warns where the arithmetic gives another result than that of numbers.
    fn check_operands(&self, operator: Token, left: Value, right: Value) {
        use TokenKind::*;
        let (session, at) = (self.preprocessor.session, operator.location);
        if matches!(
            operator.kind(),
            Comma | PipePipe | AmpersandAmpersand | LessLess | GreaterGreater
        ) {
            return;
        }
        if left.is_unsigned || right.is_unsigned {
            if let Some(negative) =
                [left, right].into_iter().find(|it| !it.is_unsigned && it.bits < 0)
            {
                let converted = self.value(negative.bits, true).bits as u128;
                session.report(BECOMES_UNSIGNED.with(at, &[&negative.bits, &converted]));
            }
            return;
        }
        let exact = match operator.kind() {
            Plus => left.bits.checked_add(right.bits),
            Minus => left.bits.checked_sub(right.bits),
            Star => left.bits.checked_mul(right.bits),
            _ => return,
        };
        if exact.is_none_or(|exact| self.value(exact, false).bits != exact) {
            session.report(OVERFLOWS.at(at));
        }
    }

    /// `None` for a division by zero.
    fn apply(&self, operator: TokenKind, left: Value, right: Value) -> Option<Value> {
        use TokenKind::*;
        let is_unsigned = left.is_unsigned || right.is_unsigned;
        let (a, b) =
            (self.value(left.bits, is_unsigned).bits, self.value(right.bits, is_unsigned).bits);
        let order = if is_unsigned { (a as u128).cmp(&(b as u128)) } else { a.cmp(&b) };
        let (width, distance) =
            (128 - self.spare_bits, u32::try_from(right.bits).unwrap_or(u32::MAX));
        let shifted = |bits| Some(self.value(bits, left.is_unsigned));
        let bits = match operator {
            Comma => return Some(right),
            PipePipe => return Some((a != 0 || b != 0).into()),
            AmpersandAmpersand => return Some((a != 0 && b != 0).into()),
            EqualEqual => return Some(order.is_eq().into()),
            BangEqual => return Some(order.is_ne().into()),
            Less => return Some(order.is_lt().into()),
            Greater => return Some(order.is_gt().into()),
            LessEqual => return Some(order.is_le().into()),
            GreaterEqual => return Some(order.is_ge().into()),
            LessLess => return shifted(left.bits.unbounded_shl(distance)),
            GreaterGreater if left.is_unsigned => {
                return shifted((left.bits as u128 >> distance.min(width - 1)) as i128);
            }
            GreaterGreater => return shifted(left.bits >> distance.min(width - 1)),
            Slash | Percent if b == 0 => return None,
            Slash if is_unsigned => (a as u128 / b as u128) as i128,
            Percent if is_unsigned => (a as u128 % b as u128) as i128,
            Slash => a.wrapping_div(b),
            Percent => a.wrapping_rem(b),
            Pipe => a | b,
            Caret => a ^ b,
            Ampersand => a & b,
            Plus => a.wrapping_add(b),
            Minus => a.wrapping_sub(b),
            _ => a.wrapping_mul(b),
        };
        Some(self.value(bits, is_unsigned))
    }

    fn operand(&mut self, is_evaluated: bool) -> Option<Value> {
        let (token, session) = (self.token, self.preprocessor.session);
        match token.kind() {
            TokenKind::Identifier => self.identifier(is_evaluated),
            TokenKind::Number => {
                let number = literal::number(self.advance(), session)?;
                let (NumberValue::Integer { value, suffix, .. }, false) =
                    (number.value, number.is_imaginary)
                else {
                    return self.preprocessor.fail(NOT_AN_INTEGER.at(token.location));
                };
                let is_too_large = self.value(value.into(), false).bits < 0;
                Some(self.value(value.into(), suffix.is_unsigned || is_too_large))
            }
            TokenKind::Character => {
                let character = literal::character(self.advance(), session)?;
                Some(match character.encoding {
                    Encoding::Plain if session.target.char_is_signed => {
                        self.value((character.value as i32).into(), false)
                    }
                    Encoding::Wide if session.target.wchar_type.is_signed() => {
                        self.value((character.value as i32).into(), false)
                    }
                    _ => self.value(character.value.into(), true),
                })
            }
            TokenKind::LeftParen => {
                self.advance();
                let value = self.deeper(|this| this.expression(1, is_evaluated))?;
                self.expect(TokenKind::RightParen, "`)` or an operator").map(|_| value)
            }
            TokenKind::Plus | TokenKind::Minus | TokenKind::Tilde | TokenKind::Bang => {
                self.advance();
                let value = self.deeper(|this| this.operand(is_evaluated))?;
                Some(match token.kind() {
                    TokenKind::Plus => value,
                    TokenKind::Minus => self.value(value.bits.wrapping_neg(), value.is_unsigned),
                    TokenKind::Tilde => self.value(!value.bits, value.is_unsigned),
                    _ => (value.bits == 0).into(),
                })
            }
            _ => self.preprocessor.unexpected(token, "a value in this condition"),
        }
    }

    fn identifier(&mut self, is_evaluated: bool) -> Option<Value> {
        let (token, session) = (self.token, self.preprocessor.session);
        let name = self.preprocessor.spelling(token);
        if name == b"defined" {
            return self.defined();
        }
        self.advance();
        let has_booleans = session.language.is_c23() || session.language.is_opencl();
        if has_booleans && matches!(name, b"true" | b"false") {
            return Some((name == b"true").into());
        }
        self.preprocessor.log_mention(MentionKind::Test, token.symbol()?, token.location);
        if self.token.kind() == TokenKind::LeftParen {
            let name = self.preprocessor.word(token);
            return self.preprocessor.fail(UNDEFINED_CALL.with(token.location, &[&name]));
        }
        if is_evaluated && name == b"true" {
            session.report(UNDEFINED_TRUE.at(token.location));
        } else if is_evaluated
            && !self.preprocessor.file.is_system
            && session.is_enabled(&UNDEFINED, token.location)
        {
            session.report(UNDEFINED.with(token.location, &[&self.preprocessor.word(token)]));
        }
        Some(false.into())
    }

    fn defined(&mut self) -> Option<Value> {
        let preprocessor = &mut *self.preprocessor;
        preprocessor.check_origin_of_defined(self.token.location);
        let first = preprocessor.next_unexpanded();
        let is_parenthesized = first.kind() == TokenKind::LeftParen;
        let name = if is_parenthesized { preprocessor.next_unexpanded() } else { first };
        let token = preprocessor.require(name, TokenKind::Identifier, "the name of a macro")?;
        let name = token.symbol()?;
        preprocessor.log_mention(MentionKind::Test, name, token.location);
        if is_parenthesized {
            let close = preprocessor.next_unexpanded();
            preprocessor.require(close, TokenKind::RightParen, "`)` after the name")?;
        }
        let is_defined = preprocessor.is_defined(name);
        self.tested = Some(name);
        self.advance();
        Some(is_defined.into())
    }
}

impl Preprocessor<'_, '_> {
    /// Only a macro without parameters has a way out, so only that one is reported.
    fn check_origin_of_defined(&self, at: Location) {
        let name = self.session.sources.borrow().expansion(at).and_then(|(it, _)| it.name);
        let index = name.and_then(|name| self.macros.bindings.get(name).index());
        if index.is_some_and(|index| self.macros.definitions[index].form == Form::Object) {
            let help = "define the macro as 1 or 0 under an `#if` of its own";
            self.session.report(EXPANDED_DEFINED.at(at).help(help));
        }
    }

    /// The truth of the rest of the line, and the `NAME` if it is `!defined NAME`.
    pub(super) fn evaluate_condition(&mut self) -> (bool, Option<Symbol>) {
        let mut evaluator = Evaluator::new(self);
        let first = evaluator.token;
        let value = evaluator.expression(CONDITIONAL, true);
        let Evaluator { token, count, tested, .. } = evaluator;
        let expected = "an operator or the end of the condition";
        let value = value
            .and_then(|v| if token.is_end() { Some(v) } else { self.unexpected(token, expected) });
        let is_guard =
            first.kind() == TokenKind::Bang && count == 2 && !first.location.is_in_macro();
        (value.is_some_and(|value| value.bits != 0), tested.filter(|_| is_guard && value.is_some()))
    }

    /// Reads an expression and the `)` after it.
    pub(super) fn evaluate_to_parenthesis(&mut self) -> Option<(i128, Location)> {
        let mut evaluator = Evaluator::new(self);
        let at = evaluator.token.location;
        let (value, close) = (evaluator.expression(CONDITIONAL, true)?, evaluator.token);
        self.require(close, TokenKind::RightParen, "`)` or an operator").map(|_| (value.bits, at))
    }
}
