//! `#embed` and `__has_embed` (C23 6.10.4).

use rcfe_base::messages;
use rcfe_platform::Standard;

use super::{Preprocessor, Token, TokenKind};

messages! {
    UNKNOWN_PARAMETER: Error "`{}` is no parameter of `#embed`";
    REPEATED_PARAMETER: Error "the parameter `{}` is given twice";
    NEGATIVE: Error "this count of bytes is negative";
    EMBED: Pedantic("c23-extensions") "`#embed` is new in C23";
}

#[derive(Default)]
struct Parameters {
    limit: Option<usize>,
    offset: Option<usize>,
    prefix: Option<Vec<Token>>,
    suffix: Option<Vec<Token>>,
    if_empty: Option<Vec<Token>>,
    unknown: Option<Token>,
}

impl Parameters {
    fn select<'t>(&self, bytes: &'t [u8]) -> &'t [u8] {
        let bytes = bytes.get(self.offset.unwrap_or(0)..).unwrap_or_default();
        &bytes[..bytes.len().min(self.limit.unwrap_or(usize::MAX))]
    }
}

impl Preprocessor<'_, '_> {
    /// Reads the tokens between a `(`, which has been read, and its `)`.
    pub(super) fn balanced_tokens(&mut self, next: fn(&mut Self) -> Token) -> Option<Vec<Token>> {
        let (mut tokens, mut open) = (Vec::new(), 0usize);
        loop {
            let token = next(self);
            match token.kind() {
                TokenKind::LeftParen => open += 1,
                TokenKind::RightParen if open == 0 => return Some(tokens),
                TokenKind::RightParen => open -= 1,
                _ if token.is_end() => return self.unexpected(token, "`)`"),
                _ => {}
            }
            tokens.push(token);
        }
    }

    fn byte_count(&mut self) -> Option<usize> {
        match self.evaluate_to_parenthesis()? {
            (..0, at) => self.fail(NEGATIVE.at(at)),
            (count, _) => Some(count.try_into().unwrap_or(usize::MAX)),
        }
    }

    /// Reads parameters up to and including a token of kind `last`.
    fn embed_parameters(&mut self, last: TokenKind) -> Option<Parameters> {
        let mut parameters = Parameters::default();
        let mut token = self.next_expanded();
        while token.kind() != last {
            let mut name =
                self.require(token, TokenKind::Identifier, "a parameter such as `limit(4)`")?;
            let mut vendor = "";
            token = self.next_expanded();
            if token.kind() == TokenKind::ColonColon {
                (vendor, name, token) =
                    (self.word(name), self.next_expanded(), self.next_expanded());
            }
            if token.kind() != TokenKind::LeftParen {
                parameters.unknown = Some(name);
                continue;
            }
            let tokens = |this: &mut Self| this.balanced_tokens(Self::next_expanded);
            let is_repeated = match (vendor.trim_matches('_'), self.word(name).trim_matches('_')) {
                ("", "limit") => parameters.limit.replace(self.byte_count()?).is_some(),
                ("clang" | "gnu", "offset") => {
                    parameters.offset.replace(self.byte_count()?).is_some()
                }
                ("", "prefix") => parameters.prefix.replace(tokens(self)?).is_some(),
                ("", "suffix") => parameters.suffix.replace(tokens(self)?).is_some(),
                ("", "if_empty") => parameters.if_empty.replace(tokens(self)?).is_some(),
                _ => {
                    parameters.unknown = Some(name);
                    tokens(self).map(|_| false)?
                }
            };
            if is_repeated {
                return self.fail(REPEATED_PARAMETER.with(name.location, &[&self.word(name)]));
            }
            token = self.next_expanded();
        }
        Some(parameters)
    }

    /// The value of `__has_embed`, whose `(` has been read.
    pub(super) fn has_embed(&mut self) -> Option<u32> {
        let name = self.header_name()?;
        let parameters = self.embed_parameters(TokenKind::RightParen)?;
        let found = self.find_header(&name, false)?.filter(|_| parameters.unknown.is_none());
        let bytes = found.map(|found| parameters.select(self.search.headers[found.header].text));
        Some(bytes.map_or(0, |bytes| if bytes.is_empty() { 2 } else { 1 }))
    }

    /// The tokens that replace the directive.
    pub(super) fn embed(&mut self) -> Option<Vec<Token>> {
        let name = self.header_name()?;
        if self.session.language.standard < Standard::C23 {
            self.session.report(EMBED.at(name.location));
        }
        let parameters = self.embed_parameters(super::END_OF_LINE)?;
        if let Some(unknown) = parameters.unknown {
            return self.fail(UNKNOWN_PARAMETER.with(unknown.location, &[&self.word(unknown)]));
        }
        let found = self.require_header(&name, false)?;
        let bytes = parameters.select(self.search.headers[found.header].text);
        if bytes.is_empty() {
            return parameters.if_empty;
        }
        if self.search.is_first_use(found.header) {
            self.earn(bytes.len());
        }
        self.spend(2 * bytes.len(), name.location);
        let mut tokens = (!self.is_halted).then(|| parameters.prefix.unwrap_or_default())?;
        let number = |byte: u8| {
            self.make_token(TokenKind::Number, byte.to_string().as_bytes(), name.location)
        };
        let numbers: Vec<_> = (0..=u8::MAX).map(number).collect();
        let comma = Token::new(TokenKind::Comma, name.location, None);
        tokens.extend(bytes.iter().flat_map(|&byte| [comma, numbers[usize::from(byte)]]).skip(1));
        tokens.extend(parameters.suffix.unwrap_or_default());
        Some(tokens)
    }
}
