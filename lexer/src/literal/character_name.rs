//! The names of characters in `\N{...}`.

/// Unicode gives the control characters only aliases. These are the first 32, in order.
const CONTROLS: &str = "NULL,START OF HEADING,START OF TEXT,END OF TEXT,END OF TRANSMISSION,ENQUIRY,\
    ACKNOWLEDGE,ALERT,BACKSPACE,CHARACTER TABULATION,LINE FEED,LINE TABULATION,FORM FEED,\
    CARRIAGE RETURN,SHIFT OUT,SHIFT IN,DATA LINK ESCAPE,DEVICE CONTROL ONE,DEVICE CONTROL TWO,\
    DEVICE CONTROL THREE,DEVICE CONTROL FOUR,NEGATIVE ACKNOWLEDGE,SYNCHRONOUS IDLE,\
    END OF TRANSMISSION BLOCK,CANCEL,END OF MEDIUM,SUBSTITUTE,ESCAPE,INFORMATION SEPARATOR FOUR,\
    INFORMATION SEPARATOR THREE,INFORMATION SEPARATOR TWO,INFORMATION SEPARATOR ONE";

const OTHER_ALIASES: [(&str, char); 12] = [
    ("HORIZONTAL TABULATION", '\t'),
    ("NEW LINE", '\n'),
    ("END OF LINE", '\n'),
    ("VERTICAL TABULATION", '\x0b'),
    ("FILE SEPARATOR", '\x1c'),
    ("GROUP SEPARATOR", '\x1d'),
    ("RECORD SEPARATOR", '\x1e'),
    ("UNIT SEPARATOR", '\x1f'),
    ("DELETE", '\x7f'),
    ("NEXT LINE", '\u{85}'),
    ("CONTROL SEQUENCE INTRODUCER", '\u{9b}'),
    ("BYTE ORDER MARK", '\u{feff}'),
];

/// No name is longer than this.
const LONGEST_NAME: usize = 88;

/// What stands between the braces that start `text`.
pub(crate) fn braced(text: &[u8]) -> Option<&str> {
    let rest = text.strip_prefix(b"{")?;
    let length = rest.iter().take(LONGEST_NAME + 1).position(|&byte| byte == b'}')?;
    str::from_utf8(&rest[..length]).ok()
}

/// The character of this name, which must be spelled exactly.
pub(crate) fn named(name: &str) -> Option<char> {
    let controls = CONTROLS.split(',').zip('\0'..);
    let alias = || controls.chain(OTHER_ALIASES).find(|it| it.0 == name).map(|it| it.1);
    let is_exact = |&character: &char| {
        unicode_names2::name(character).is_some_and(|it| it.to_string() == name)
    };
    Some(name)
        .filter(|name| name.is_ascii())
        .and_then(unicode_names2::character)
        .filter(is_exact)
        .or_else(alias)
}
