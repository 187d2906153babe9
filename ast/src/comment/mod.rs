//! Documentation comments. Checking a unit spends nothing on them: they are found in the source
//! text, and parsed, when they are first asked for.

mod attach;
mod commands;
mod parse;

use std::borrow::Cow;

use rcfe_base::Span;

pub use attach::Comments;

/// A node of a parsed documentation comment. Nodes nest at most four deep.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comment<'a> {
    /// What sort of node it is.
    pub kind: CommentKind<'a>,
    /// Its first and last byte.
    pub span: Span,
    /// Its parts.
    pub children: Vec<Comment<'a>>,
}

/// The sorts of node in a documentation comment. Bytes that are not UTF-8 become U+FFFD.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CommentKind<'a> {
    /// The whole comment, around its blocks.
    Full,
    /// A run of text, inline commands and HTML tags.
    Paragraph,
    /// Plain text, at most to the end of its line.
    Text(Cow<'a, str>),
    /// A command such as `\p word`, or one that is not known.
    InlineCommand {
        /// The name without its backslash.
        name: Cow<'a, str>,
        /// The word that it applies to.
        argument: Option<Cow<'a, str>>,
    },
    /// `<a href="target">`
    HtmlStartTag {
        /// The element's name.
        name: Cow<'a, str>,
        /// Each attribute's name and value.
        attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
        /// Whether it ends in `/>`.
        is_self_closing: bool,
    },
    /// `</a>`, by the element's name.
    HtmlEndTag(Cow<'a, str>),
    /// A command such as `\brief`, around its paragraph.
    BlockCommand {
        /// The name without its backslash.
        name: Cow<'a, str>,
        /// The word after a command such as `\retval`.
        argument: Option<Cow<'a, str>>,
    },
    /// `\param[in] name`, around its paragraph.
    Parameter {
        /// The parameter's name.
        name: Option<Cow<'a, str>>,
        /// The direction in brackets.
        direction: Option<Direction>,
        /// The position of the function's parameter of that name.
        index: Option<usize>,
    },
    /// `\tparam name`, around its paragraph.
    TypeParameter(Option<Cow<'a, str>>),
    /// `\code ... \endcode` and its like, around its lines.
    VerbatimBlock {
        /// The command that opens it.
        name: Cow<'a, str>,
        /// The command that closes it, unless the comment ends first.
        close_name: Option<&'static str>,
    },
    /// One line of a verbatim block.
    VerbatimBlockLine(Cow<'a, str>),
    /// A command such as `\ingroup`, which takes the rest of its line.
    VerbatimLine {
        /// The name without its backslash.
        name: Cow<'a, str>,
        /// The rest of the line.
        text: Cow<'a, str>,
    },
}

crate::operator::spelled! {
    /// The way in which a parameter carries data.
    Direction { In "in", Out "out", InOut "in,out", }
}

impl CommentKind<'_> {
    /// The node's name in clang's dumps and in the schemas.
    pub fn schema_name(&self) -> &'static str {
        match self {
            Self::Full => "FullComment",
            Self::Paragraph => "ParagraphComment",
            Self::Text(_) => "TextComment",
            Self::InlineCommand { .. } => "InlineCommandComment",
            Self::HtmlStartTag { .. } => "HTMLStartTagComment",
            Self::HtmlEndTag(_) => "HTMLEndTagComment",
            Self::BlockCommand { .. } => "BlockCommandComment",
            Self::Parameter { .. } => "ParamCommandComment",
            Self::TypeParameter(_) => "TParamCommandComment",
            Self::VerbatimBlock { .. } => "VerbatimBlockComment",
            Self::VerbatimBlockLine(_) => "VerbatimBlockLineComment",
            Self::VerbatimLine { .. } => "VerbatimLineComment",
        }
    }
}
