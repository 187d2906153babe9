//! The objects whose contents are followed: private variables, with their members and lanes apart.

use rcfe_ast::{AddressSpace, DeclId, DeclKind, TagKind};
use rcfe_base::Span;
use rustc_hash::FxHashMap;

use super::network::{NodeId, Operation};
use super::translate::{Meaning, Translator, UNIFORM};
use crate::cfg::{BlockId, Cfg};
use crate::dataflow::{Definitions, Store};
use crate::dominators::Dominators;
use crate::graph::Graph;

/// The most lanes that are kept apart, at four bits each.
pub(super) const MOST_LANES: u32 = 16;

/// What an lvalue designates.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub storage: Storage,
    /// What decides which object or which part of it is meant.
    pub address: NodeId,
    /// Whether it is only a part of its place, such as an element of an array.
    pub is_part: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Storage {
    Private(Place),
    /// So many lanes of a vector variable.
    Lanes {
        variable: DeclId,
        lanes: u64,
        count: u32,
    },
    /// What the pointer parameter of this index points to, or one member of that.
    Pointee(usize, Option<u32>),
    /// Memory that is not followed. Work-items that read one address there get one value.
    Other,
}

/// A private variable, or one member or lane of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub variable: DeclId,
    pub part: Option<u32>,
}

/// A load or a store, with the node that has its value.
#[derive(Clone, Copy)]
pub(super) struct Access {
    place: Place,
    node: NodeId,
    block: BlockId,
    /// Its rank among all accesses.
    position: u32,
}

pub(super) fn lane(lanes: u64, index: u32) -> u32 {
    (lanes >> (4 * index) & 15) as u32
}

impl Target {
    pub fn other(address: NodeId) -> Self {
        Self { storage: Storage::Other, address, is_part: true }
    }

    pub fn with_part(mut self, index: u32) -> Self {
        match &mut self.storage {
            Storage::Private(Place { part: part @ None, .. })
            | Storage::Pointee(_, part @ None) => {
                *part = Some(index);
            }
            _ => self.is_part = true,
        }
        self
    }

    pub fn with_lanes(mut self, chosen: u64, chosen_count: u32) -> Self {
        match &mut self.storage {
            Storage::Lanes { lanes, count, .. } if !self.is_part => {
                let each = (0..chosen_count)
                    .map(|it| u64::from(lane(*lanes, lane(chosen, it))) << (4 * it));
                (*lanes, *count) = (each.sum(), chosen_count);
            }
            _ => self.is_part = true,
        }
        self
    }
}

impl Translator<'_, '_> {
    pub fn variable(&self, variable: DeclId) -> Target {
        let (decl, types) = (&self.view.decls[variable], self.view.types);
        let is_private = matches!(decl.kind, DeclKind::Variable(it) | DeclKind::Parameter(it) if !it.has_static_storage)
            && matches!(
                types.address_space(decl.ty),
                AddressSpace::Private | AddressSpace::Default
            );
        let storage = match types.vector(decl.ty) {
            _ if !is_private => Storage::Other,
            Some((_, count @ ..=MOST_LANES)) => {
                Storage::Lanes { variable, lanes: 0xfedc_ba98_7654_3210, count }
            }
            _ => Storage::Private(Place { variable, part: None }),
        };
        Target { storage, address: UNIFORM, is_part: false }
    }

    pub fn member(&self, record: Target, field: DeclId) -> Target {
        match self.view.decls[field].kind {
            DeclKind::Field(it) if self.view.types.record(it.record).kind != TagKind::Union => {
                record.with_part(it.index)
            }
            // The members of a union share one slot.
            _ => Target { is_part: true, ..record.with_part(0) },
        }
    }

    fn access(&mut self, place: Place, node: NodeId) -> Access {
        let position = (self.loads.len() + self.stores.len()) as u32;
        Access { place, node, block: self.block, position }
    }

    fn read(&mut self, place: Place) -> NodeId {
        let is_aggregate =
            place.part.is_none() && !self.view.types.is_scalar(self.view.decls[place.variable].ty);
        let node = self.node(if is_aggregate { Operation::Combine } else { Operation::Merge }, []);
        let access = self.access(place, node);
        self.loads.push(access);
        node
    }

    pub fn write(&mut self, place: Place, node: NodeId) {
        let access = self.access(place, node);
        self.stores.push(access);
    }

    pub fn load(&mut self, target: Target) -> Meaning {
        let mut contents = match target.storage {
            Storage::Private(place) => vec![self.read(place)],
            Storage::Lanes { variable, lanes, count } => (0..count)
                .map(|it| self.read(Place { variable, part: Some(lane(lanes, it)) }))
                .collect(),
            _ => Vec::new(),
        };
        if target.is_part || contents.is_empty() {
            contents.push(target.address);
            return Meaning::Value(self.combine(&contents));
        }
        self.of_lanes(&contents)
    }

    /// `control` lets through those who make the store.
    pub fn store(&mut self, target: Target, value: Meaning, control: NodeId, span: Span) {
        let assign = |this: &mut Self, place: Place, mut value| {
            if target.is_part {
                let before = this.read(place);
                value = this.combine(&[value, target.address, before]);
            }
            let node = this.node(Operation::Assign(place.variable, span), [value, control]);
            this.write(place, node);
        };
        match target.storage {
            Storage::Private(place) => {
                let value = self.whole(value);
                assign(self, place, value);
            }
            Storage::Lanes { variable, lanes, count } => {
                for index in 0..count {
                    let value = if target.is_part {
                        self.whole(value)
                    } else {
                        self.lane_of(value, index, count)
                    };
                    assign(self, Place { variable, part: Some(lane(lanes, index)) }, value);
                }
            }
            Storage::Pointee(index, part) => {
                let value = self.whole(value);
                let value = self.combine(&[value, target.address]);
                let node =
                    self.node(Operation::Assign(self.parameters[index], span), [value, control]);
                let all = match self.stored_through.get(&(index, part)) {
                    Some(&all) => all,
                    None => self.node(Operation::Combine, []),
                };
                self.stored_through.insert((index, part), all);
                self.inputs.push((all, node));
            }
            Storage::Other => {}
        }
    }

    /// Gives each load the stores that it may see.
    ///
    /// A variable has a slot for each part that the function names, and one for all the rest.
    pub fn link_loads(&mut self, paths: &Graph) {
        let mut slots = FxHashMap::<Place, u32>::default();
        let mut slots_of = FxHashMap::<DeclId, Vec<u32>>::default();
        let mut name = |place: Place, slots_of: &mut FxHashMap<DeclId, Vec<u32>>| {
            let next = slots.len() as u32;
            slots.entry(place).or_insert_with(|| {
                slots_of.entry(place.variable).or_default().push(next);
                next
            });
        };
        self.loads.iter().for_each(|load| name(load.place, &mut slots_of));
        for store in &self.stores {
            // What is never read needs no slot.
            if slots_of.contains_key(&store.place.variable) {
                name(store.place, &mut slots_of);
            }
        }
        let touched = |place: Place| match place.part {
            Some(_) => slots.get(&place).map_or(&[][..], std::slice::from_ref),
            None => slots_of.get(&place.variable).map_or(&[][..], Vec::as_slice),
        };

        let count = slots.len() as u32;
        let initial = (0..count).map(|variable| Store { variable, block: Cfg::ENTRY, position: 0 });
        let mut stores: Vec<_> = initial.collect();
        // What has not been set yet adds nothing to a merge.
        let unset = self.node(Operation::Merge, []);
        let mut nodes = vec![unset; stores.len()];
        for &Access { place, node, block, position } in &self.stores {
            stores.extend(touched(place).iter().map(|&variable| Store {
                variable,
                block,
                position,
            }));
            nodes.resize(stores.len(), node);
        }
        let predecessors = paths.reversed();
        let dominators = Dominators::new(paths, &predecessors, Cfg::ENTRY);
        let definitions = Definitions::new(&predecessors, &dominators, count, &stores);
        nodes.resize_with(definitions.blocks.len(), || self.node(Operation::Merge, []));
        let merged = definitions.inputs.edges();
        self.inputs
            .extend(merged.map(|(merge, input)| (nodes[merge as usize], nodes[input as usize])));
        for load in &self.loads {
            let seen =
                touched(load.place).iter().map(|&it| definitions.at(it, load.block, load.position));
            self.inputs.extend(seen.map(|it| (load.node, nodes[it as usize])));
        }
    }
}
