//! The sets of macros that a host builds one file with.

use rcfe_lexer::MacroFlag;

use crate::Options;

/// More variants of one file than this are refused.
pub(crate) const MOST_VARIANTS: usize = 1024;

/// A macro, and the values that it takes in turn.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    name: String,
    /// As after `-D`; `None` leaves it undefined.
    pub(crate) values: Vec<Option<String>>,
    /// How many `-D` and `-U` flags came before it. A later one that names it fixes its value.
    earlier_flags: usize,
}

#[cfg(feature = "project")]
impl Axis {
    pub(crate) fn new(name: String, values: Vec<Option<String>>) -> Self {
        Self { name, values, earlier_flags: 0 }
    }
}

pub(crate) fn macro_name(
    (MacroFlag::Define(text) | MacroFlag::Undefine(text)): &MacroFlag,
) -> &str {
    text.split(['=', '(']).next().unwrap_or(text)
}

impl Options {
    #[cfg(feature = "project")]
    pub(crate) fn add_axis(&mut self, axis: Axis) {
        self.axes.retain(|known| known.name != axis.name);
        self.axes.push(Axis { earlier_flags: self.preprocessor.macros.len(), ..axis });
    }

    fn open_axes(&self) -> impl Iterator<Item = &Axis> {
        self.axes.iter().filter(|axis| {
            !self.preprocessor.macros[axis.earlier_flags..]
                .iter()
                .any(|it| macro_name(it) == axis.name)
        })
    }

    pub(crate) fn has_too_many_variants(&self) -> bool {
        self.open_axes().map(|axis| axis.values.len()).fold(1, usize::saturating_mul)
            > MOST_VARIANTS
    }

    /// The options of each check that the unit called `name` gets: one for each variant and device.
    pub fn configurations(&self, name: &str) -> Vec<Options> {
        match crate::portable::configurations(name, self) {
            Some(all) => all.into_iter().map(|it| it.options).collect(),
            None => vec![self.clone()],
        }
    }

    /// The options of each variant that a project file asks for, with its name, such as
    /// `REAL=double, no FADE`. Without variants there is one, whose name is empty.
    ///
    /// A check makes all of them, and keeps the first one's tree.
    pub fn variants(&self) -> Vec<(String, Options)> {
        let mut variants = vec![(String::new(), Self { axes: Vec::new(), ..self.clone() })];
        for axis in self.open_axes() {
            let with = |(name, options): &(String, Options), value: &Option<String>| {
                let mut options = options.clone().undefine(&axis.name);
                value.iter().for_each(|definition| options.add_definition(definition.clone()));
                let own = value.clone().unwrap_or_else(|| format!("no {}", axis.name));
                (if name.is_empty() { own } else { format!("{name}, {own}") }, options)
            };
            let all =
                variants.iter().flat_map(|it| axis.values.iter().map(move |value| with(it, value)));
            variants = all.take(MOST_VARIANTS).collect();
        }
        variants
    }
}
