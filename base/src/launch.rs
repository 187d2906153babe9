//! What the user states of how the host launches kernels.

/// The sizes of a launch, as far as they are stated. No size is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// The work-items of a work-group, by dimension.
    pub local_size: Option<[u32; 3]>,
    /// The work-items of the whole launch, by dimension.
    pub global_size: Option<[u64; 3]>,
}

/// Statements about launches, each for the kernel that it names or else for all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launches(Vec<(Option<String>, Launch)>);

impl Launches {
    /// A later statement overrides an earlier one.
    pub fn state(&mut self, kernel: Option<&str>, launch: Launch) {
        self.0.push((kernel.map(str::to_owned), launch));
    }

    pub fn named_kernels(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|it| it.0.as_deref())
    }

    pub fn of(&self, kernel: &str) -> Launch {
        let mut stated =
            self.0.iter().rev().filter(|it| it.0.as_ref().is_none_or(|it| it == kernel));
        Launch {
            local_size: stated.clone().find_map(|it| it.1.local_size),
            global_size: stated.find_map(|it| it.1.global_size),
        }
    }
}
