//! The headers that belong to the compiler and not to the C library.

use rcfe_base::Session;

pub(crate) fn text<'a>(_name: &str, _session: &Session<'a>) -> Option<&'a [u8]> {
    None
}

pub(crate) fn advice(_name: &str, _session: &Session<'_>) -> String {
    "pass its directory with -I".into()
}
