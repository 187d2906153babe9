//! The words for a witness: which work-items, which element, and which launch.

use std::fmt::Display;

use rcfe_analysis::simulation::{Access, Finding, SizeSource, Use, WorkItem};
use rcfe_ast::{AddressSpace, DeclId};
use rcfe_base::{Diagnostic, Span};

use crate::Unit;

pub(super) struct Witness<'w, 'a> {
    pub unit: Unit<'w, 'a>,
    pub kernel: DeclId,
    pub finding: &'w Finding,
}

fn join(parts: &[impl Display], separator: &str) -> String {
    parts.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

impl Witness<'_, '_> {
    pub fn object(&self) -> &str {
        self.finding.object.map_or("(a literal)", |decl| self.unit.name(decl))
    }

    /// The element in backquotes, or what is known of it.
    pub fn element(&self) -> String {
        match &self.finding.element {
            Some(element) => format!("`{element}`"),
            None => format!("an element of `{}`", self.object()),
        }
    }

    pub fn fence(&self) -> &'static str {
        match self.finding.space {
            AddressSpace::Local => "CLK_LOCAL_MEM_FENCE",
            _ => "CLK_GLOBAL_MEM_FENCE",
        }
    }

    pub fn line(&self, span: Span) -> u32 {
        self.unit.sources.position(span.last).map_or(0, |position| position.line)
    }

    /// How many dimensions the launch has.
    fn rank(&self) -> usize {
        let launch = &self.finding.scenario;
        (1..3)
            .rfind(|&it| launch.local_size[it] > 1 || launch.group_count[it] > 1)
            .map_or(1, |it| it + 1)
    }

    fn id(&self, id: &[impl Display; 3]) -> String {
        match self.rank() {
            1 => id[0].to_string(),
            rank => format!("({})", join(&id[..rank], ", ")),
        }
    }

    /// The first work-group goes without saying, unless `other` is in another.
    pub fn who(&self, item: WorkItem, other: WorkItem) -> String {
        let group = format!("work-group {}", self.id(&item.group_id));
        match item.local_id {
            None => group,
            Some(id) if [item.group_id, other.group_id] == [[0; 3]; 2] => {
                format!("work-item {}", self.id(&id))
            }
            Some(id) => format!("work-item {} of {group}", self.id(&id)),
        }
    }

    /// "work-item 3 writes it here"
    pub fn deed(&self, access: &Access, other: &Access) -> String {
        let verb = match (access.usage, access.item.local_id) {
            (Use::Read, Some(_)) => "reads it",
            (Use::Write, Some(_)) => "writes it",
            (Use::Atomic, _) => "uses it atomically",
            (Use::Read, None) => "copies from it",
            (Use::Write, None) => "copies to it",
        };
        let condition = if access.depends_on_data { ", for some data" } else { "" };
        format!("{} {verb} here{condition}", self.who(access.item, other.item))
    }

    /// Shows how the kernel gets to an access that lies in another function.
    pub fn add_calls(&self, diagnostic: Diagnostic, accesses: &[&Access]) -> Diagnostic {
        let mut calls: Vec<_> = accesses.iter().filter_map(|access| access.call).collect();
        calls.dedup();
        calls
            .into_iter()
            .fold(diagnostic, |diagnostic, call| diagnostic.also(call, "through this call"))
    }

    pub fn add_launch(&self, diagnostic: Diagnostic) -> Diagnostic {
        let (launch, rank) = (&self.finding.scenario, self.rank());
        let groups = match launch.group_count {
            [1, 1, 1] => "a work-group".to_owned(),
            counts => format!("{} work-groups", join(&counts[..rank], " x ")),
        };
        let source = match launch.source {
            SizeSource::Stated => String::new(),
            SizeSource::Array(array) => format!(", the length of `{}`", self.unit.name(array)),
            SizeSource::Immaterial => ", or in any other".to_owned(),
            SizeSource::Guessed => ", and no size that was tried is clean".to_owned(),
        };
        let size = join(&launch.local_size[..rank], " x ");
        let diagnostic = diagnostic.note(format!(
            "when `{}` runs in {groups} of {size}{source}",
            self.unit.name(self.kernel)
        ));
        let inputs: Vec<_> =
            launch.inputs.iter().map(|(name, value)| format!("`{name}` = {value}")).collect();
        match inputs.is_empty() {
            true => diagnostic,
            false => diagnostic.note(format!("with {}", join(&inputs, ", "))),
        }
    }
}
