//! Renaming, across the project.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use lsp_server::ErrorCode;
use lsp_types::{
    PrepareRenameResponse, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use rcfe::index::{Renaming, Site};

use super::search::Key;
use super::text::Lines;
use super::unfinished::is_in_word;
use super::{Answer, Server, failure};

fn refusal(reason: impl std::fmt::Display) -> lsp_server::ResponseError {
    failure(ErrorCode::RequestFailed, format!("cannot rename: {reason}"))
}

const NO_NAME: &str = "no declared name is here";

impl Server {
    pub(super) fn prepare_rename(
        &mut self,
        place: TextDocumentPositionParams,
    ) -> Answer<Option<PrepareRenameResponse>> {
        self.workspace.at(&place, |at| {
            let name = at.index.occurrences_at(at.file, at.offset).next();
            let name = name.ok_or_else(|| refusal(NO_NAME))?;
            Ok(Some(PrepareRenameResponse::Range(at.range(name.extent))))
        })?
    }

    pub(super) fn rename(&mut self, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
        let subject = self.workspace.at(&params.text_document_position, |at| {
            at.entities().first().map(|&entity| at.subject(entity))
        })?;
        let subject = subject.ok_or_else(|| refusal(NO_NAME))?;
        let mut roots = self.units_for(&subject)?;
        if roots.len() > 1 {
            let keys = [subject.identity.name(), &params.new_name].map(Key::of);
            let unknown = roots.iter().filter(|root| self.has_any(root, &keys).is_none());
            self.read_units(unknown.cloned().collect(), |_| Vec::new())?;
            roots.retain(|root| self.has_any(root, &keys) != Some(false));
        }
        let mut units = Vec::new();
        for root in roots {
            let all = self.workspace.options(&root).map_err(refusal)?;
            units.extend(all.into_iter().map(|options| (root.clone(), options)));
        }
        let renaming =
            rcfe::index::rename(&units, &subject.identity, &params.new_name).map_err(refusal)?;
        let edit = self.workspace_edit(&renaming, &params.new_name)?;
        self.warn_about_what_is_left(&renaming, subject.identity.name());
        if !subject.is_private {
            self.warn_about_hosts(&subject.root, subject.identity.name());
        }
        Ok(Some(edit))
    }

    fn workspace_edit(&self, renaming: &Renaming, new_name: &str) -> Answer<WorkspaceEdit> {
        let edits_of = |sites: &[Site]| {
            let path = &sites[0].path;
            let open = self.workspace.documents.get(path).map(|it| it.text.clone());
            let is_open = open.is_some();
            let text = open.map_or_else(|| fs::read(path).map(Arc::new), Ok).ok()?;
            renaming.apply(path, &text)?;
            let lines = if is_open { Lines::new(&text) } else { Lines::new(&text).on_disk() };
            let edit =
                |site: &Site| TextEdit::new(lines.range(site.start, site.end), new_name.into());
            Some((self.workspace.uri(path)?, sites.iter().map(edit).collect()))
        };
        let files = renaming.edits.chunk_by(|one, other| one.path == other.path);
        let changes = files.map(edits_of).collect::<Option<_>>();
        changes.map(WorkspaceEdit::new).ok_or_else(|| refusal("a file has changed meanwhile"))
    }

    /// The index has no names from strings.
    fn warn_about_hosts(&mut self, root: &Path, name: &str) {
        let has_word =
            |text: Vec<u8>| text.split(|&it| !is_in_word(it)).any(|it| it == name.as_bytes());
        let mut hosts = self.workspace.flags.hosts(root);
        hosts.retain(|host| fs::read(host).is_ok_and(has_word));
        if !hosts.is_empty() {
            let names = Vec::from_iter(hosts.iter().map(|host| host.display().to_string()));
            self.warn(format!("`{name}` was left as it is in host code: {}", names.join(", ")));
        }
    }

    fn warn_about_what_is_left(&self, renaming: &Renaming, name: &str) {
        const MOST_LISTED: usize = 5;
        let left = [
            (&renaming.skipped, "in code that these flags skip"),
            (&renaming.unresolved, "where it refers to nothing, as in an unused macro"),
        ];
        for (sites, place) in left.into_iter().filter(|(sites, _)| !sites.is_empty()) {
            let mut listed: Vec<_> = sites.iter().take(MOST_LISTED).map(Site::to_string).collect();
            let more = sites.len().saturating_sub(MOST_LISTED);
            listed.extend((more > 0).then(|| format!("and {more} more")));
            self.warn(format!("`{name}` was left as it is {place}: {}", listed.join(", ")));
        }
        if renaming.is_kernel {
            self.warn(format!("`{name}` is a kernel: change its name in the host's code too"));
        }
    }
}
