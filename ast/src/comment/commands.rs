//! Doxygen's commands, and the HTML elements that it lets through.

#[derive(Clone, Copy)]
pub(super) enum Command {
    Inline { takes_word: bool },
    Block { takes_word: bool },
    Parameter,
    TypeParameter,
    VerbatimBlock { close: &'static str },
    VerbatimLine,
}

pub(super) fn command(name: &str) -> Command {
    let verbatim = |close| Command::VerbatimBlock { close };
    match name {
        "param" => Command::Parameter,
        "tparam" => Command::TypeParameter,
        "a" | "anchor" | "b" | "c" | "cite" | "copybrief" | "copydetails" | "copydoc" | "e"
        | "em" | "emoji" | "include" | "p" | "ref" => Command::Inline { takes_word: true },
        "exception" | "retval" | "throw" | "throws" => Command::Block { takes_word: true },
        "abstract" | "arg" | "attention" | "author" | "authors" | "brief" | "bug" | "copyright"
        | "date" | "deprecated" | "details" | "discussion" | "headerfile" | "invariant" | "li"
        | "note" | "par" | "post" | "pre" | "remark" | "remarks" | "result" | "return"
        | "returns" | "sa" | "see" | "seealso" | "short" | "since" | "test" | "todo"
        | "version" | "warning" => Command::Block { takes_word: false },
        "addtogroup" | "callback" | "class" | "const" | "constant" | "def" | "defgroup"
        | "enum" | "file" | "fn" | "function" | "ingroup" | "mainpage" | "name" | "page"
        | "paragraph" | "related" | "relates" | "section" | "struct" | "subpage" | "subsection"
        | "subsubsection" | "typedef" | "union" | "var" | "weakgroup" => Command::VerbatimLine,
        "code" => verbatim("endcode"),
        "verbatim" => verbatim("endverbatim"),
        "dot" => verbatim("enddot"),
        "msc" => verbatim("endmsc"),
        "startuml" => verbatim("enduml"),
        "link" => verbatim("endlink"),
        "htmlonly" => verbatim("endhtmlonly"),
        "latexonly" => verbatim("endlatexonly"),
        "manonly" => verbatim("endmanonly"),
        "rtfonly" => verbatim("endrtfonly"),
        "xmlonly" => verbatim("endxmlonly"),
        "f$" => verbatim("f$"),
        "f(" => verbatim("f)"),
        "f[" => verbatim("f]"),
        "f{" => verbatim("f}"),
        _ => Command::Inline { takes_word: false },
    }
}

/// Anything else in angle brackets, such as `<stdio.h>`, is text.
pub(super) fn is_html_element(name: &[u8]) -> bool {
    const ELEMENTS: &str = "a abbr address b big blockquote br caption center cite code col dd del \
        dfn div dl dt em font h1 h2 h3 h4 h5 h6 hr i img ins kbd li ol p pre s samp small span \
        strike strong sub sup table tbody td tfoot th thead tr tt u ul var";
    ELEMENTS.split(' ').any(|element| element.as_bytes().eq_ignore_ascii_case(name))
}
