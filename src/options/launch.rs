//! The sizes that kernels are launched with.

use rcfe_base::Launch;

use super::{Options, OptionsError};

impl Options {
    /// States the size of a work-group in one to three dimensions, for the checks that run kernels
    /// on paper: `--local-size=`. A kernel's `reqd_work_group_size` wins over it.
    ///
    /// ```
    /// let source = "kernel void clear(void) { local int tile[64]; tile[get_local_id(0)] = 0; }";
    /// let report = rcfe::check_source("clear.cl", source, &rcfe::Options::new().local_size(&[128])?);
    /// assert_eq!(report.diagnostics()[0].warning, Some("out-of-bounds"));
    /// # Ok::<(), rcfe::OptionsError>(())
    /// ```
    pub fn local_size(mut self, sizes: &[u64]) -> Result<Self, OptionsError> {
        self.launches.state(None, local_launch(sizes)?);
        Ok(self)
    }

    /// States the number of work-items in one to three dimensions: `--global-size=`.
    pub fn global_size(mut self, sizes: &[u64]) -> Result<Self, OptionsError> {
        self.launches.state(None, global_launch(sizes)?);
        Ok(self)
    }

    /// The kernels that a project's `kernels.NAME` gives a size, once for each size.
    pub fn sized_kernels(&self) -> impl Iterator<Item = &str> {
        self.launches.named_kernels()
    }
}

pub(crate) fn local_launch(sizes: &[u64]) -> Result<Launch, OptionsError> {
    let local_size = Some(extent("local", sizes, u32::MAX.into())?.map(|size| size as u32));
    Ok(Launch { local_size, global_size: None })
}

pub(crate) fn global_launch(sizes: &[u64]) -> Result<Launch, OptionsError> {
    Ok(Launch { local_size: None, global_size: Some(extent("global", sizes, 1 << 48)?) })
}

/// The numbers of `--local-size=16,16`.
pub(super) fn read_sizes(list: &str) -> Result<Vec<u64>, OptionsError> {
    let sizes: Result<_, _> = list.split(',').map(|size| size.trim().parse()).collect();
    sizes.map_err(|_| OptionsError(format!("`{list}` is not a list of sizes, such as `16,16`")))
}

fn extent(kind: &str, sizes: &[u64], most: u64) -> Result<[u64; 3], OptionsError> {
    if !(1..=3).contains(&sizes.len()) {
        return Err(OptionsError(format!(
            "a {kind} size has one to three dimensions, not {}",
            sizes.len()
        )));
    }
    match sizes.iter().find(|&size| !(1..=most).contains(size)) {
        Some(size) => {
            Err(OptionsError(format!("a {kind} size must be from 1 to {most}, not {size}")))
        }
        None => Ok(std::array::from_fn(|dimension| sizes.get(dimension).copied().unwrap_or(1))),
    }
}
