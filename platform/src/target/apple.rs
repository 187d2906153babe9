//! The oldest version of Apple's system that a program is built for.

use super::{System, Target};

impl Target {
    /// That version, from the triple.
    pub fn deployment_version(&self) -> [u32; 3] {
        match (&*self.triple.system_name, self.triple.version) {
            (_, [0, ..]) => [11, 0, 0],
            // These numbers are the kernel's.
            ("darwin", [kernel @ ..20, ..]) => [10, kernel.saturating_sub(4), 0],
            ("darwin", [kernel @ ..25, ..]) => [kernel - 9, 0, 0],
            ("darwin", [kernel, ..]) => [kernel.saturating_add(1), 0, 0],
            (_, version) => version,
        }
    }

    /// Whether `availability(platform, …)` speaks of this target.
    pub fn is_apple_platform(&self, platform: &str) -> bool {
        self.system == System::Darwin
            && match platform {
                "macos" | "macosx" | "macOS" => self.triple.is_macos(),
                _ => platform.eq_ignore_ascii_case(&self.triple.system_name),
            }
    }
}
