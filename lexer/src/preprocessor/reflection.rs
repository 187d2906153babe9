//! The user's object-like macros, for tools that want their values after the unit has ended.

use rcfe_base::{FileId, Symbol};

use super::Preprocessor;
use super::definition::{Form, Macro};
use super::search::Found;

impl<'a> Preprocessor<'_, 'a> {
    /// The object-like macros with a body that `-D` and the files other than system headers have
    /// left defined, in the order of their definitions.
    pub fn user_macros(&self) -> Vec<Symbol> {
        let sources = self.session.sources.borrow();
        let is_listed = |&(index, definition): &(usize, &Macro<'_>)| {
            self.macros.bindings.get(definition.name).index() == Some(index)
                && definition.form == Form::Object
                && !definition.text.is_empty()
                && !sources.is_in_system_header(definition.location)
        };
        let listed = self.macros.definitions.iter().enumerate().filter(is_listed);
        listed.map(|(_, definition)| definition.name).collect()
    }

    /// After `End`, goes on with `text` as if the main file's last line included it.
    pub fn resume(&mut self, text: &'a [u8]) {
        if self.is_halted {
            return;
        }
        let sources = self.session.sources.borrow();
        let main = sources.file(FileId::MAIN);
        let end = main.start.advance(main.text.len() as u32);
        drop(sources);
        let header = self.search.add("<reflection>", text);
        self.open_file(Found { header, ..Found::default() }, end);
    }
}
