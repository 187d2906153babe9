//! The pragmas that change how records are laid out, and which OpenCL extensions are on.

use rcfe_ast::syntax::{Name, PackAction, Pragma, PragmaKind};
use rcfe_base::{Location, Symbol, Timeline, messages};
use rcfe_platform::{Extension, ExtensionSet};

use crate::Sema;

messages! {
    BAD_PACKING: Warning("ignored-pragmas") "`#pragma pack` takes 1, 2, 4, 8 or 16, so this one is ignored";
    NOTHING_TO_POP: Warning("ignored-pragmas") "there is no earlier packing to go back to";
    NEVER_POPPED: Warning("pragma-pack") "this `#pragma pack(push)` has no `pop`";
    UNKNOWN_ALIGNMENT: Warning("ignored-pragmas") "unknown alignment mode `{}`";
    NO_MAC68K: Error "this target has no `mac68k` alignment";
    ENABLE_ALL: Warning("ignored-pragmas") "`all` can only be disabled, so this pragma is ignored";
    UNKNOWN_EXTENSION: Warning("ignored-pragmas") "unknown OpenCL extension `{}`";
    UNSUPPORTED_EXTENSION: Warning("ignored-pragmas") "the device does not support `{}`, so this pragma is ignored";
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Packing {
    #[default]
    Natural,
    /// No member is aligned to more than this many bytes.
    AtMost(u32),
    /// Classic Mac OS: members are aligned to at most two bytes, and records to exactly two.
    Mac68k,
}

#[derive(Default)]
pub(super) struct Pragmas {
    packing: Timeline<Packing>,
    pushed: Vec<(Option<Symbol>, Packing, Location)>,
    microsoft_layout: Timeline<bool>,
    extensions: Timeline<ExtensionSet>,
}

impl<'a> Sema<'_, 'a> {
    /// Acts on the pragmas of layout and of OpenCL, and passes the rest to `attribute_pragma`.
    pub(crate) fn apply_pragma(&mut self, pragma: Pragma<'a>) {
        let at = pragma.location;
        match pragma.kind {
            PragmaKind::OpenClExtension { name, is_enabled } => {
                self.switch_extension(name, is_enabled, at)
            }
            PragmaKind::Pack { action, label, alignment } => match alignment {
                None => self.change_packing(action, label, None, at),
                Some(0) => self.change_packing(action, label, Some(Packing::Natural), at),
                Some(bytes @ (1 | 2 | 4 | 8 | 16)) => {
                    self.change_packing(action, label, Some(Packing::AtMost(bytes)), at)
                }
                Some(_) => self.report(BAD_PACKING.at(at)),
            },
            PragmaKind::MicrosoftLayout(is_on) => {
                self.declarations.pragmas.microsoft_layout.change(at, is_on)
            }
            PragmaKind::Intrinsics(header) => self.include_intrinsics(header),
            PragmaKind::Target(change) => self.apply_target_pragma(change, at),
            PragmaKind::Align(mode) => self.set_alignment_mode(mode, at),
            _ => self.attribute_pragma(pragma),
        }
    }

    fn change_packing(
        &mut self,
        action: PackAction,
        label: Option<Symbol>,
        packing: Option<Packing>,
        at: Location,
    ) {
        let pragmas = &mut self.declarations.pragmas;
        let mut current = *pragmas.packing.latest();
        match action {
            PackAction::Set => current = Packing::Natural,
            PackAction::Push => pragmas.pushed.push((label, current, at)),
            PackAction::Pop => match pragmas
                .pushed
                .iter()
                .rposition(|&(pushed, ..)| label.is_none() || pushed == label)
            {
                Some(position) => {
                    current = pragmas.pushed[position].1;
                    pragmas.pushed.truncate(position);
                }
                None => self.session.report(NOTHING_TO_POP.at(at)),
            },
        }
        pragmas.packing.change(at, packing.unwrap_or(current));
    }

    /// `#pragma options align=mode` shares the stack of `#pragma pack`.
    fn set_alignment_mode(&mut self, mode: Name, at: Location) {
        let target = &self.types.target;
        let packing = match self.session.name(mode.symbol) {
            "reset" => return self.change_packing(PackAction::Pop, None, None, at),
            "native" | "natural" | "power" => Packing::Natural,
            "packed" => Packing::AtMost(1),
            "mac68k" if target.has_mac68k_packing => Packing::Mac68k,
            "mac68k" => return self.report(NO_MAC68K.at(at)),
            other => return self.report(UNKNOWN_ALIGNMENT.with(mode.location, &[&other])),
        };
        self.change_packing(PackAction::Push, None, Some(packing), at);
    }

    pub(super) fn finish_layout_pragmas(&self) {
        for &(_, _, at) in &self.declarations.pragmas.pushed {
            self.report(NEVER_POPPED.at(at));
        }
    }

    /// The packing at a record's opening brace, and whether `#pragma ms_struct` is on there.
    pub(super) fn layout_pragmas_at(&self, at: Location) -> (Packing, bool) {
        if at.is_none() {
            return (Packing::Natural, false);
        }
        let (pragmas, sources) = (&self.declarations.pragmas, self.session.sources.borrow());
        (*pragmas.packing.at(at, &sources), *pragmas.microsoft_layout.at(at, &sources))
    }

    fn switch_extension(&mut self, name: Name, is_enabled: bool, at: Location) {
        let text = self.session.name(name.symbol);
        let current = *self.declarations.pragmas.extensions.latest();
        let enabled = match Extension::from_name(text) {
            None if text == "all" && is_enabled => {
                return self.report(ENABLE_ALL.at(name.location));
            }
            None if text == "all" => ExtensionSet::default(),
            None if self.language.lists(text) => return,
            None => return self.report(UNKNOWN_EXTENSION.with(name.location, &[&text])),
            Some(extension) if !self.language.supports(extension) => {
                return self.report(UNSUPPORTED_EXTENSION.with(name.location, &[&text]));
            }
            Some(extension) if is_enabled => current.with(extension),
            Some(extension) => current.without(extension),
        };
        self.declarations.pragmas.extensions.change(at, enabled);
    }

    /// Whether `#pragma OPENCL EXTENSION` has the extension enabled at `at`.
    pub(crate) fn is_extension_enabled(&self, extension: Extension, at: Location) -> bool {
        self.declarations
            .pragmas
            .extensions
            .at(at, &self.session.sources.borrow())
            .contains(extension)
    }
}
