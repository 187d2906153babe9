//! Facts about finished functions, which the lints, the exports and reflection share.
//!
//! Nothing here reports a diagnostic or changes the tree.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

pub mod call_graph;
pub mod cfg;
pub mod dataflow;
pub mod dominators;
pub mod graph;
pub mod initialization;
mod launch;
pub mod range;
pub mod simulation;
pub mod uniformity;
mod view;

pub use call_graph::CallGraph;
pub use cfg::{Cfg, Cfgs};
pub use launch::{launch_of, required_local_size};
pub use rcfe_sema::{Constant, ConstantCache};
pub use view::View;
