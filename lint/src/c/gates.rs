//! Which of the checks that would look at much of the code are worth running.

use rcfe_base::Message;

use crate::c::{
    cast, comparison, conversion, declaration, enumeration, initializer, layout, loops,
};
use crate::{Unit, flow};

/// A gate is open if a flag or a pragma so far can turn on one of its warnings.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gates {
    /// How many pragmas there were when the gates were set.
    pragmas: Option<usize>,
    pub(crate) indentation: bool,
    pub(crate) late_declarations: bool,
    pub(crate) loops: bool,
    pub(crate) casts: bool,
    pub(crate) float_equality: bool,
    pub(crate) enum_arithmetic: bool,
    pub(crate) lists: bool,
    pub(crate) prototypes: bool,
    pub(crate) conversions: bool,
    pub(crate) comparisons: bool,
    pub(crate) paths: flow::Gates,
}

impl Gates {
    pub(crate) fn update(&mut self, unit: Unit<'_, '_>) {
        let diagnostics = unit.session.diagnostics.borrow();
        let pragmas = Some(diagnostics.pragma_count());
        if pragmas == self.pragmas {
            return;
        }
        let any = |messages: &[&Message]| messages.iter().any(|it| diagnostics.may_be_on(it));
        *self = Self {
            pragmas,
            indentation: any(&[&layout::MISLEADING]),
            late_declarations: any(&[layout::late_declaration(unit.language)]),
            loops: any(&[&loops::UNCHANGED]),
            casts: any(&[
                &cast::RAISES_ALIGNMENT,
                &cast::DROPS_QUALIFIER,
                &cast::OF_CALL,
                &cast::OTHER_SIGNATURE,
            ]),
            float_equality: any(&[&comparison::FLOAT_EQUAL]),
            enum_arithmetic: any(&[
                &enumeration::MIXED,
                &enumeration::MIXED_UNNAMED,
                &enumeration::WITH_FLOATING,
            ]),
            lists: any(&[
                &initializer::MISSING_FIELD,
                &initializer::JOINED_STRINGS,
                &initializer::UNTERMINATED,
            ]),
            conversions: any(conversion::ABOUT_VARIABLES),
            comparisons: any(conversion::ABOUT_COMPARISONS),
            paths: flow::Gates::new(any),
            prototypes: any(&[&declaration::NO_PROTOTYPE]),
        };
    }
}
