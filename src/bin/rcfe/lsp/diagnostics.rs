//! A document's diagnostics, its inactive code, and the quick fixes.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use lsp_types::notification::PublishDiagnostics;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location, NumberOrString,
    PublishDiagnosticsParams, Range, TextEdit, Uri, WorkspaceEdit,
};
use rcfe::index::{FileId, Index};
use rcfe::{Place, Severity};

use super::workspace::{Checked, Workspace};
use super::{Answer, Phase, Server};

/// More would only slow the editor down.
const MOST_DIAGNOSTICS: usize = 1000;

impl Server {
    /// Brings one document's diagnostics up to date. False if all are.
    pub(super) fn check_next_document(&mut self) -> bool {
        for path in self.workspace.by_recency().iter().filter(|_| self.phase == Phase::Running) {
            let unit = self.workspace.unit_of(path);
            if self.transport.has_waiting_edit() {
                return true;
            }
            let Some(document) = self.workspace.documents.get_mut(path) else { continue };
            if !document.published.ptr_eq(&Rc::downgrade(&unit)) {
                document.published = Rc::downgrade(&unit);
                let (uri, version) = (document.uri.clone(), document.version);
                self.publish(uri, diagnostics(&self.workspace, &unit, path), Some(version));
                return true;
            }
        }
        false
    }

    pub(super) fn publish(&self, uri: Uri, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        self.notify::<PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version });
    }

    pub(super) fn quick_fixes(
        &mut self,
        params: CodeActionParams,
    ) -> Answer<Option<CodeActionResponse>> {
        let path = self.workspace.path_of(&params.text_document.uri)?;
        let unit = self.workspace.unit_of(&path);
        let is_wanted = params.context.only.is_none_or(|it| it.contains(&CodeActionKind::QUICKFIX));
        let Some(analysis) = unit.analysis.as_ref().ok().filter(|_| is_wanted) else {
            return Ok(None);
        };
        Ok(analysis.with_report(|report, index| {
            let view = View { workspace: &self.workspace, index, file: index.find_file(&path)? };
            let fixable = report.diagnostics().iter().filter(|it| !it.edits.is_empty());
            let fixes = fixable.filter_map(|it| view.quick_fix(it, params.range));
            Some(fixes.map(Into::into).collect())
        }))
    }
}

fn diagnostics(workspace: &Workspace, unit: &Checked, path: &Path) -> Vec<Diagnostic> {
    let failure = |message| vec![plain(Range::default(), DiagnosticSeverity::ERROR, message)];
    // What the default flags make of the file would only mislead.
    match (&unit.flags_error, &unit.analysis) {
        (Some(error), _) => failure(format!("this file is not checked: {error}")),
        (_, Err(reason)) => failure(reason.clone()),
        (None, Ok(analysis)) => analysis.with_report(|report, index| {
            let view =
                View { workspace, index, file: index.find_file(path).unwrap_or(FileId::MAIN) };
            let all = report.diagnostics().iter().filter_map(|it| view.diagnostic(it));
            let unchecked = report.unchecked().iter().filter_map(|it| view.unchecked(it));
            all.chain(unchecked).take(MOST_DIAGNOSTICS).chain(view.inactive_code()).collect()
        }),
    }
}

fn plain(range: Range, severity: DiagnosticSeverity, message: String) -> Diagnostic {
    let source = Some("rcfe".into());
    Diagnostic { range, severity: Some(severity), message, source, ..Diagnostic::default() }
}

/// A unit as one of its files sees it.
struct View<'v, 'u, 'a> {
    workspace: &'v Workspace,
    index: Index<'u, 'a>,
    file: FileId,
}

impl View<'_, '_, '_> {
    fn range(&self, start: &Place, end: &Place) -> Option<(FileId, Range)> {
        let file = self.index.file_of_position(&start.file, start.line, start.offset)?;
        Some((file, self.workspace.lines(self.index, file).range(start.offset, end.offset)))
    }

    fn location(&self, start: &Place, end: &Place) -> Option<Location> {
        let (file, range) = self.range(start, end)?;
        Some(Location::new(self.workspace.uri(self.index.file(file).path.as_ref()?)?, range))
    }

    /// The name in the `#include` of this file through which a diagnostic's file was read.
    fn include_of(&self, it: &rcfe::Diagnostic) -> Option<Range> {
        let is_here = |place: &&Place| self.range(place, place).is_some_and(|it| it.0 == self.file);
        let offset = it.included_from.iter().find(is_here)?.offset;
        let include = self.index.includes().find(|it| it.extent.touches(self.file, offset));
        let end = include.map_or(offset, |it| it.extent.end);
        Some(self.workspace.lines(self.index, self.file).range(offset, end))
    }

    /// A diagnostic in an included file is shown at the `#include`, and one without a place in the
    /// main file at its start.
    fn diagnostic(&self, it: &rcfe::Diagnostic) -> Option<Diagnostic> {
        let primary = it.labels.iter().find(|label| label.is_primary);
        let own = primary.and_then(|label| self.range(&label.start, &label.end));
        let own = own.filter(|(file, _)| *file == self.file).map(|(_, range)| range);
        let start = || (self.file == FileId::MAIN).then(Range::default);
        let range = own.or_else(|| self.include_of(it)).or_else(start)?;
        let mut message = match (own, &it.place) {
            (None, Some(place)) => format!("in {}:{}: {}", place.file, place.line, it.message),
            _ => it.message.clone(),
        };
        let label = primary.map(|label| &label.message).filter(|words| !words.is_empty());
        message.extend(label.map(|words| format!("\n{words}")));
        message.extend(it.notes.iter().map(|note| format!("\nnote: {note}")));
        message.extend(it.help.iter().map(|help| format!("\nhelp: {help}")));
        for names in [&it.variants, &it.profiles].into_iter().filter(|names| !names.is_empty()) {
            message += &format!("\nfor: {}", names.join("; "));
        }
        let others = it.labels.iter().filter(|label| !label.is_primary || own.is_none());
        let related = others.filter_map(|label| {
            let words = if label.message.is_empty() { &it.message } else { &label.message };
            let location = self.location(&label.start, &label.end)?;
            Some(DiagnosticRelatedInformation { location, message: words.clone() })
        });
        let severity = match it.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            _ => DiagnosticSeverity::WARNING,
        };
        Some(Diagnostic {
            code: it.warning.map(|name| NumberOrString::String(name.into())),
            related_information: Some(related.collect::<Vec<_>>()).filter(|it| !it.is_empty()),
            ..plain(range, severity, message)
        })
    }

    /// Silence would say that the program is right.
    fn unchecked(&self, it: &rcfe::Unchecked) -> Option<Diagnostic> {
        let (_, range) = self.range(&it.place, &it.place).filter(|(file, _)| *file == self.file)?;
        Some(plain(range, DiagnosticSeverity::INFORMATION, format!("not checked: {}", it.reason)))
    }

    /// Hints that editors show as faded text.
    fn inactive_code(&self) -> impl Iterator<Item = Diagnostic> {
        let lines = self.workspace.lines(self.index, self.file);
        self.index.skipped_groups(self.file).into_iter().filter_map(move |group| {
            let length = self.index.text(group).trim_ascii_end().len() as u32;
            let range = lines.range(group.start, group.start + length);
            (length > 0).then(|| Diagnostic {
                code: Some(NumberOrString::String("inactive-code".into())),
                tags: Some(vec![DiagnosticTag::UNNECESSARY]),
                ..plain(range, DiagnosticSeverity::HINT, "inactive with these flags".into())
            })
        })
    }

    /// The fix of a diagnostic on the lines of `asked`.
    fn quick_fix(&self, it: &rcfe::Diagnostic, asked: Range) -> Option<CodeAction> {
        let diagnostic = self.diagnostic(it)?;
        let Range { start, end } = diagnostic.range;
        (start.line <= asked.end.line && asked.start.line <= end.line).then_some(())?;
        #[expect(clippy::mutable_key_type, reason = "the protocol's type has URIs for keys")]
        let mut changes = HashMap::<_, Vec<_>>::new();
        for edit in &it.edits {
            // Unlike a label, an edit names the real file.
            let file = self.index.find_file(&edit.start.file)?;
            let uri = self.workspace.uri(self.index.file(file).path.as_ref()?)?;
            let range =
                self.workspace.lines(self.index, file).range(edit.start.offset, edit.end.offset);
            changes.entry(uri).or_default().push(TextEdit::new(range, edit.replacement.clone()));
        }
        Some(CodeAction {
            title: it.help.clone().unwrap_or_else(|| format!("mend this: {}", it.message)),
            kind: Some(CodeActionKind::QUICKFIX),
            is_preferred: Some(it.has_safe_edits()),
            diagnostics: Some(vec![diagnostic]),
            edit: Some(WorkspaceEdit::new(changes)),
            ..CodeAction::default()
        })
    }
}
