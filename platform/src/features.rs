//! Processors and their features as data: what implies what, and which macros each defines.

/// Something that a processor can do, or a mode that a flag selects.
#[derive(Debug)]
pub(crate) struct Feature {
    /// As in `__attribute__((target("name")))`.
    pub(crate) name: &'static str,
    /// The features that it can't do without, separated by spaces. One after a `~` comes with it,
    /// but may be turned off again.
    pub(crate) needs: &'static str,
    pub(crate) macros: &'static str,
}

pub(crate) const fn feature(
    name: &'static str,
    needs: &'static str,
    macros: &'static str,
) -> Feature {
    Feature { name, needs, macros }
}

/// A processor, or an edition of an instruction set.
#[derive(Debug)]
pub(crate) struct Processor {
    /// Separated by spaces.
    pub(crate) names: &'static str,
    /// The processor whose features it has too; empty for none.
    pub(crate) base: &'static str,
    /// Its further features, and after a `-` those that it lacks.
    pub(crate) features: &'static str,
    /// The macros that name it; empty for those of its base.
    pub(crate) macros: &'static str,
}

pub(crate) const fn processor(
    names: &'static str,
    base: &'static str,
    features: &'static str,
    macros: &'static str,
) -> Processor {
    Processor { names, base, features, macros }
}

/// Names that stand for a change of features, and the changes for them and for their negation.
#[derive(Debug)]
pub(crate) struct Alias {
    pub(crate) names: &'static str,
    pub(crate) on: &'static str,
    pub(crate) off: &'static str,
}

pub(crate) const fn alias(names: &'static str, on: &'static str, off: &'static str) -> Alias {
    Alias { names, on, off }
}

/// Whether `list`, whose words are separated by spaces, has `word`.
pub(crate) fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// Which of an architecture's features are on.
#[derive(Clone, Copy)]
pub struct Features {
    table: &'static [Feature],
    bits: [u64; 4],
}

impl std::fmt::Debug for Features {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_set().entries(self.enabled().map(|feature| feature.name)).finish()
    }
}

impl Features {
    pub(crate) const fn none_of(table: &'static [Feature]) -> Self {
        assert!(table.len() <= 256);
        Self { table, bits: [0; 4] }
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.table.iter().position(|feature| feature.name == name)
    }

    fn is_on(&self, index: usize) -> bool {
        self.bits[index / 64] >> (index % 64) & 1 != 0
    }

    pub(crate) fn knows(&self, name: &str) -> bool {
        self.index(name).is_some()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.index(name).is_some_and(|index| self.is_on(index))
    }

    pub(crate) fn enabled(&self) -> impl Iterator<Item = &'static Feature> {
        let table = self.table;
        (0..table.len()).filter(|&index| self.is_on(index)).map(move |index| &table[index])
    }

    /// Turns a feature on with all that it needs, or off with all that need it.
    pub(crate) fn set(&mut self, name: &str, is_on: bool) {
        debug_assert!(self.knows(name), "no feature `{name}`");
        let Some(index) = self.index(name).filter(|&index| self.is_on(index) != is_on) else {
            return;
        };
        self.bits[index / 64] ^= 1 << (index % 64);
        if is_on {
            for needed in self.table[index].needs.split_ascii_whitespace() {
                self.set(needed.trim_start_matches('~'), true);
            }
        } else {
            for user in self.table.iter().filter(|user| lists(user.needs, name)) {
                self.set(user.name, false);
            }
        }
    }

    /// Applies a list of `name` and `-name`.
    pub(crate) fn change(&mut self, list: &str) {
        for item in list.split_ascii_whitespace() {
            self.set(item.trim_start_matches('-'), !item.starts_with('-'));
        }
    }

    /// Turns on the features of the processor called `name`, and returns its macros.
    pub(crate) fn add_processor(
        &mut self,
        processors: &'static [Processor],
        name: &str,
    ) -> Option<&'static str> {
        let processor = processors.iter().find(|processor| lists(processor.names, name))?;
        let inherited = match processor.base {
            "" => "",
            base => self.add_processor(processors, base)?,
        };
        self.change(processor.features);
        Some(if processor.macros.is_empty() { inherited } else { processor.macros })
    }
}
