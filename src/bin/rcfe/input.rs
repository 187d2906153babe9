//! A file to read, or standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rcfe::{Arena, Host, Options, Report, Unit};

use crate::failure::Failure;

/// Locations are 31-bit offsets, so no limit lets a longer input through.
const LONGEST_INPUT: u64 = 1 << 31;

pub struct Input(pub PathBuf);

impl Input {
    pub fn is_stdin(&self) -> bool {
        self.0.as_os_str() == "-"
    }

    pub fn name(&self) -> Cow<'_, str> {
        if self.is_stdin() { "<stdin>".into() } else { self.0.to_string_lossy() }
    }

    /// Reads the input, or as much of it as shows that it is over the file size limit.
    pub fn read(&self, options: &Options) -> Result<Vec<u8>, Failure> {
        if let Some(draft) = options.unsaved_text(&self.0) {
            return Ok(draft.to_vec());
        }
        let most = options.current_limits().file_size.min(LONGEST_INPUT) + 1;
        let mut contents = Vec::new();
        let result = match self.is_stdin() {
            true => io::stdin().take(most).read_to_end(&mut contents),
            false => File::open(&self.0).and_then(|file| {
                contents.reserve_exact(file.metadata()?.len().min(most) as usize);
                file.take(most).read_to_end(&mut contents)
            }),
        };
        result.map(|_| contents).map_err(|error| Failure::unreadable(&self.0, error))
    }

    /// Checks a unit, or the programs in a host file.
    pub fn check(&self, options: &Options, is_only_unit: bool) -> Result<Checked, Failure> {
        if Host::of(&self.0, options).is_some() || self.may_be_quoted() {
            let (name, source) = (self.name(), self.read(options)?);
            let host = Host::of_source(&self.0, &source, options);
            let report = match host {
                Some(host) => host.check(&name, source, options),
                None if is_only_unit => {
                    leak(rcfe::analyze(leak(Arena::new()), &name, source, options)).report().clone()
                }
                None => rcfe::check_source(&name, source, options),
            };
            return Ok(Checked { report, is_host: host.is_some() });
        }
        let report = match is_only_unit {
            true => self.analyze_until_exit(options)?.report().clone(),
            false => self.analyze(&Arena::new(), options)?.into_report(),
        };
        Ok(Checked { report, is_host: false })
    }

    /// Such a file may be all string literals, for a host to `#include`.
    fn may_be_quoted(&self) -> bool {
        has_opencl_name(&self.0)
    }

    fn analyze<'a>(&self, arena: &'a Arena, options: &Options) -> Result<Unit<'a>, Failure> {
        if self.is_stdin() {
            return Ok(rcfe::analyze(arena, &self.name(), self.read(options)?, options));
        }
        rcfe::analyze_file(arena, &self.0, options)
            .map_err(|error| Failure::unreadable(&self.0, error))
    }

    /// For a process's only unit, which the system frees faster than its destructors would.
    pub fn analyze_until_exit(&self, options: &Options) -> Result<&'static Unit<'static>, Failure> {
        Ok(leak(self.analyze(leak(Arena::new()), options)?))
    }
}

pub fn has_opencl_name(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["cl", "ocl", "opencl"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

pub struct Checked {
    pub report: Report,
    pub is_host: bool,
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
