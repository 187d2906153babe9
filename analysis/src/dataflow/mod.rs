//! Sparse dataflow: a value for each definition, not a state for each block.
//!
//! [`Definitions`] links each read of a variable to the one store or merge that it sees, and
//! [`solve`] carries values along such links. So the cost follows the number of reads and stores,
//! and not variables times blocks.

mod definitions;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use self::definitions::{Definition, Definitions, Store};
use crate::graph::Graph;

/// Recomputes each node from its `inputs` until nothing changes. `transfer` gets a node and all the
/// values, its own old one too, and must be able to change each only a few times.
pub fn solve<V: PartialEq>(
    values: &mut [V],
    inputs: &Graph,
    mut transfer: impl FnMut(u32, &[V]) -> V,
) {
    let order = inputs.postorder(0..values.len() as u32);
    let mut ranks = vec![0; order.len()];
    order.iter().zip(0_u32..).for_each(|(&node, rank)| ranks[node as usize] = rank);
    let readers = inputs.reversed();
    // Sweeps go from inputs to readers, so that a node with many inputs waits for them all.
    let mut is_waiting = vec![true; order.len()];
    let mut waiting = BinaryHeap::new();
    let mut first_sweep = (0..order.len() as u32).map(|rank| Reverse((0_u32, rank)));
    while let Some(Reverse((sweep, rank))) = first_sweep.next().or_else(|| waiting.pop()) {
        let node = order[rank as usize];
        is_waiting[node as usize] = false;
        let value = transfer(node, values);
        if value == values[node as usize] {
            continue;
        }
        values[node as usize] = value;
        for &reader in readers.from(node) {
            if !std::mem::replace(&mut is_waiting[reader as usize], true) {
                let turn = ranks[reader as usize];
                waiting.push(Reverse((sweep + u32::from(turn <= rank), turn)));
            }
        }
    }
}
