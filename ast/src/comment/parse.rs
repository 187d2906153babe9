//! Parses a comment line by line. A block command or a blank line ends the open paragraph.

use std::borrow::Cow;
use std::ops::Range;

use rcfe_base::{SourceFile, Span};

use super::commands::{Command, command, is_html_element};
use super::{Comment, CommentKind, Direction};

pub(super) fn parse<'a>(
    file: &SourceFile<'a>,
    parts: &[Range<usize>],
    parameters: &[&str],
) -> Comment<'a> {
    let mut parser = Parser {
        file,
        parameters,
        line: 0..0,
        blocks: Vec::new(),
        command: None,
        paragraph: Vec::new(),
        verbatim: None,
    };
    for line in parts.iter().flat_map(|part| lines(file.text, part.clone())) {
        parser.line = line;
        parser.parse_line();
    }
    parser.end_paragraph();
    let mut full = parser.node(CommentKind::Full, parts[0].clone());
    if let Some(first) = parser.blocks.first() {
        full.span = first.span;
    }
    parser.blocks.into_iter().for_each(|block| full.adopt(block));
    full
}

/// The lines of one comment, without its delimiters and the `*` that may start each.
fn lines(text: &[u8], part: Range<usize>) -> Vec<Range<usize>> {
    let is_closed = text[part.start + 1] == b'*' && text[part.clone()].ends_with(b"*/");
    let end = part.end - if is_closed { 2 } else { 0 };
    let mut start = part.start + 3;
    start += usize::from(start < end && text[start] == b'<');
    let mut lines = Vec::new();
    while start <= end {
        let length = text[start..end].iter().position(|byte| b"\r\n".contains(byte));
        let stop = length.map_or(end, |length| start + length);
        let content = text[start..stop].trim_ascii_start();
        let is_decorated = !lines.is_empty() && content.starts_with(b"*");
        lines.push(if is_decorated { stop - content.len() + 1 } else { start }..stop);
        start = stop + if text[stop..].starts_with(b"\r\n") { 2 } else { 1 };
    }
    lines
}

impl<'a> Comment<'a> {
    fn adopt(&mut self, child: Self) {
        self.span = self.span.to(child.span);
        self.children.push(child);
    }
}

struct Parser<'p, 'a> {
    file: &'p SourceFile<'a>,
    parameters: &'p [&'p str],
    /// What is left of the current line.
    line: Range<usize>,
    blocks: Vec<Comment<'a>>,
    /// The block command that the open paragraph belongs to.
    command: Option<Comment<'a>>,
    paragraph: Vec<Comment<'a>>,
    /// The command that ends the last block, while that is an open verbatim block.
    verbatim: Option<&'static str>,
}

impl<'a> Parser<'_, 'a> {
    fn rest(&self) -> &'a [u8] {
        &self.file.text[self.line.clone()]
    }

    fn take(&mut self, length: usize) -> Cow<'a, str> {
        let taken = &self.rest()[..length];
        self.line.start += length;
        String::from_utf8_lossy(taken)
    }

    fn take_while(&mut self, accepts: impl Fn(&u8) -> bool) -> Cow<'a, str> {
        self.take(self.rest().iter().take_while(|byte| accepts(byte)).count())
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text.as_bytes());
        self.line.start += if is_next { text.len() } else { 0 };
        is_next
    }

    fn word(&mut self) -> Option<Cow<'a, str>> {
        self.take_while(u8::is_ascii_whitespace);
        Some(self.take_while(|byte| !byte.is_ascii_whitespace())).filter(|word| !word.is_empty())
    }

    fn node(&self, kind: CommentKind<'a>, bytes: Range<usize>) -> Comment<'a> {
        let at = |offset: usize| self.file.start.advance(offset as u32);
        let span = Span::new(at(bytes.start), at(bytes.end.saturating_sub(1).max(bytes.start)));
        Comment { kind, span, children: Vec::new() }
    }

    fn parse_line(&mut self) {
        if self.verbatim.is_none() && self.rest().trim_ascii().is_empty() {
            return self.end_paragraph();
        }
        let mut is_whole_line = true;
        while !self.line.is_empty() || (is_whole_line && self.verbatim.is_some()) {
            let start = self.line.start;
            let inline = match (self.verbatim, self.rest()) {
                (Some(close), _) => {
                    self.verbatim_line(close, is_whole_line);
                    None
                }
                (_, [b'\\' | b'@', next, ..]) if next.is_ascii_alphabetic() => self.command(),
                (_, [b'\\' | b'@', next, ..]) if b"\\@&$#<>%\".:".contains(next) => {
                    self.line.start += 1;
                    Some(CommentKind::Text(self.take(1)))
                }
                _ => self.html_tag().or_else(|| Some(self.text())),
            };
            self.paragraph.extend(inline.map(|kind| self.node(kind, start..self.line.start)));
            is_whole_line = false;
        }
    }

    fn text(&mut self) -> CommentKind<'a> {
        let references =
            [("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'")];
        if let Some((_, character)) = references.into_iter().find(|(name, _)| self.eat(name)) {
            return CommentKind::Text(character.into());
        }
        let plain = self.rest()[1..].iter().take_while(|byte| !b"\\@<&".contains(byte)).count();
        CommentKind::Text(self.take(1 + plain))
    }

    fn end_paragraph(&mut self) {
        let children = std::mem::take(&mut self.paragraph);
        let span =
            children.first().zip(children.last()).map(|(first, last)| first.span.to(last.span));
        let paragraph = |span| Comment { kind: CommentKind::Paragraph, span, children };
        match self.command.take() {
            Some(mut command) => {
                command.adopt(paragraph(span.unwrap_or(command.span.last.into())));
                self.blocks.push(command);
            }
            None => self.blocks.extend(span.map(paragraph)),
        }
    }

    /// Returns an inline command. Any other starts a block.
    fn command(&mut self) -> Option<CommentKind<'a>> {
        let start = self.line.start;
        self.line.start += 1;
        let name = match self.rest() {
            [b'f', b'$' | b'(' | b'[' | b'{', ..] => self.take(2),
            _ => self.take_while(u8::is_ascii_alphanumeric),
        };
        let command = command(&name);
        let kind = match command {
            Command::Inline { takes_word } => {
                let argument = takes_word.then(|| self.word()).flatten();
                return Some(CommentKind::InlineCommand { name, argument });
            }
            Command::Block { takes_word } => CommentKind::BlockCommand {
                name,
                argument: takes_word.then(|| self.word()).flatten(),
            },
            Command::Parameter => {
                let (direction, name) = (self.direction(), self.word());
                let index = self.parameters.iter().position(|&it| Some(it) == name.as_deref());
                CommentKind::Parameter { name, direction, index }
            }
            Command::TypeParameter => CommentKind::TypeParameter(self.word()),
            Command::VerbatimBlock { close } => {
                self.verbatim = Some(close);
                CommentKind::VerbatimBlock { name, close_name: None }
            }
            Command::VerbatimLine => {
                CommentKind::VerbatimLine { name, text: self.take(self.line.len()) }
            }
        };
        self.end_paragraph();
        let block = self.node(kind, start..self.line.start);
        match command {
            Command::VerbatimBlock { .. } | Command::VerbatimLine => self.blocks.push(block),
            _ => self.command = Some(block),
        }
        None
    }

    fn direction(&mut self) -> Option<Direction> {
        self.take_while(u8::is_ascii_whitespace);
        self.eat("[").then_some(())?;
        let written = self.take_while(|&byte| byte != b']').to_ascii_lowercase().replace(' ', "");
        self.eat("]");
        match &*written {
            "in" => Some(Direction::In),
            "out" => Some(Direction::Out),
            "in,out" | "out,in" | "inout" => Some(Direction::InOut),
            _ => None,
        }
    }

    fn verbatim_line(&mut self, close: &'static str, is_whole_line: bool) {
        let is_close = |text: &[u8]| b"\\@".contains(&text[0]) && &text[1..] == close.as_bytes();
        let end = self.rest().windows(close.len() + 1).position(is_close);
        let start = self.line.start;
        let text = self.take(end.unwrap_or(self.line.len()));
        let counts = !text.trim().is_empty() || (is_whole_line && end.is_none());
        let line = self.node(CommentKind::VerbatimBlockLine(text), start..self.line.start);
        let Some(block) = self.blocks.last_mut() else { return };
        if counts {
            block.adopt(line);
        }
        if let (Some(_), CommentKind::VerbatimBlock { close_name, .. }) = (end, &mut block.kind) {
            *close_name = self.verbatim.take();
            self.line.start += close.len() + 1;
        }
    }

    fn html_tag(&mut self) -> Option<CommentKind<'a>> {
        let tag = self.rest().strip_prefix(b"<")?;
        let is_end = tag.starts_with(b"/");
        let tag = &tag[usize::from(is_end)..];
        let length = tag.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        is_html_element(&tag[..length]).then_some(())?;
        self.line.start += 1 + usize::from(is_end);
        let name = self.take(length);
        let attributes = std::iter::from_fn(|| self.html_attribute()).collect();
        let is_self_closing = self.eat("/");
        self.eat(">");
        Some(match is_end {
            true => CommentKind::HtmlEndTag(name),
            false => CommentKind::HtmlStartTag { name, attributes, is_self_closing },
        })
    }

    fn html_attribute(&mut self) -> Option<(Cow<'a, str>, Cow<'a, str>)> {
        self.take_while(u8::is_ascii_whitespace);
        let name =
            Some(self.take_while(u8::is_ascii_alphanumeric)).filter(|name| !name.is_empty())?;
        let quote = self.eat("=").then(|| ["\"", "'"].into_iter().find(|quote| self.eat(quote)));
        let value = match quote {
            Some(Some(quote)) => {
                let value = self.take_while(|&byte| byte != quote.as_bytes()[0]);
                self.eat(quote);
                value
            }
            Some(None) => self.take_while(|byte| !b" >".contains(byte)),
            None => Cow::Borrowed(""),
        };
        Some((name, value))
    }
}
