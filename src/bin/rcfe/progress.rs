//! The progress bar of a run over many files, drawn only on a terminal.
//!
//! indicatif would link the system's maths library, and loading that adds a twentieth to the time
//! of every check of a small kernel.

use std::io::{self, IsTerminal};

use crate::failure::to_stderr;

const WIDTH: usize = 40;

pub struct Progress {
    done: usize,
    total: usize,
    is_shown: bool,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        Self { done: 0, total, is_shown: total > 0 && io::stderr().is_terminal() }
    }

    pub fn advance(&mut self) {
        self.done += 1;
        self.draw();
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.clear();
        let result = print();
        self.draw();
        result
    }

    pub fn clear(&self) {
        if self.is_shown {
            to_stderr(format_args!("\r\x1b[K"));
        }
    }

    fn draw(&self) {
        if self.is_shown {
            let bar = "=".repeat(WIDTH * self.done / self.total.max(1));
            to_stderr(format_args!("\rchecking [{bar:WIDTH$}] {}/{}", self.done, self.total));
        }
    }
}
