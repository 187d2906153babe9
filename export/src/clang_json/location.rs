//! Locations. Each leaves out the file and the line if they are those of the one written before it.

use rcfe_base::{Location, SourceMap};
use rcfe_platform::Language;

use crate::json::Members;

pub(super) struct Locations<'t, 'a> {
    sources: &'t SourceMap<'a>,
    language: &'t Language,
    file: Option<&'a str>,
    line: usize,
}

impl<'t, 'a> Locations<'t, 'a> {
    pub(super) fn new(tree: &'t rcfe_ast::Tree<'a>) -> Self {
        Self { sources: &tree.sources, language: &tree.language, file: None, line: 0 }
    }

    pub(super) fn write(&mut self, json: &mut String, key: &str, location: Location) {
        json.key(key).push('{');
        if let Some((expansion, _)) = self.sources.expansion(location) {
            let site = self.sources.expansion_span(location).first;
            let spelling = self.sources.spelling_location(location);
            // A token that the preprocessor made up is written nowhere.
            let spelling =
                if self.sources.file_offset(spelling).is_some() { spelling } else { site };
            self.members(json.key("spellingLoc").raw('{'), spelling);
            self.members(json.raw('}').key("expansionLoc").raw('{'), site);
            json.flag("isMacroArgExpansion", expansion.name.is_none()).push('}');
        } else {
            self.members(json, location);
        }
        json.push('}');
    }

    fn members(&mut self, json: &mut String, location: Location) {
        let Some((id, offset)) = self.sources.file_offset(location) else { return };
        let file = self.sources.file(id);
        let index = file.line_index(offset);
        let (line, is_new_file) = (index + 1, self.file != Some(file.name));
        json.value("offset", offset).optional("file", is_new_file.then_some(file.name));
        if is_new_file || line != self.line {
            json.value("line", line);
        }
        (self.file, self.line) = (Some(file.name), line);
        if let Some(presumed) = self.sources.position(location) {
            json.optional("presumedFile", Some(presumed.file).filter(|&name| name != file.name));
            if presumed.line as usize != line {
                json.value("presumedLine", presumed.line);
            }
        }
        json.value("col", offset - file.line_starts()[index] + 1);
        json.value(
            "tokLen",
            rcfe_lexer::token_length(&file.text[offset as usize..], self.language),
        );
        if let Some(includer) = self.sources.position(file.included_at) {
            json.key("includedFrom").raw('{').string("file", includer.file).push('}');
        }
    }
}
