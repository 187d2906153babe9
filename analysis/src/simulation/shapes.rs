//! The launches that a kernel's own text suggests, the likeliest first.
//!
//! A dimension whose id is never asked for is one wide, and one that is asked for is wider. The
//! lengths of the kernel's `local` arrays and the numbers in its arithmetic suggest how wide.

use rcfe_ast::ArraySize;
use rcfe_base::Launch;
use rustc_hash::FxHashSet;

use super::finding::SizeSource;
use super::program::{FunctionId, Operand, Operation, Program, Summary};
use super::setting::Shape;
use crate::View;

/// No device has a larger work-group in practice.
const LARGEST_GROUP: u32 = 1024;
const MOST_SHAPES: usize = 48;
const USUAL_SIZES: [u32; 10] = [64, 256, 32, 128, 16, 8, 4, 2, 512, 1024];
const USUAL_SIDES: [u32; 5] = [8, 16, 4, 32, 2];

pub(super) struct Shapes<'s, 'a> {
    view: &'s View<'s, 'a>,
    program: &'s Program,
    entry: FunctionId,
    launch: Launch,
    summary: Summary,
    /// The dimensions in which a work-group is wider than one.
    wide: Vec<usize>,
}

impl<'s, 'a> Shapes<'s, 'a> {
    pub fn new(
        view: &'s View<'s, 'a>,
        program: &'s Program,
        entry: FunctionId,
        launch: Launch,
    ) -> Self {
        let summary = program.function(entry).summary;
        let mut shapes = Self { view, program, entry, launch, summary, wide: Vec::new() };
        let asked = summary.asked;
        // Work-items that cooperate and tell each other apart in some dimensions are alone in the rest.
        let bits = match asked.local {
            _ if shapes.ignores_groups() => asked.global,
            0 if summary.uses_local_memory => asked.global & asked.global.wrapping_neg(),
            0 => asked.global,
            local => local,
        };
        let fits = |it: &usize| launch.global_size.is_none_or(|sizes| sizes[*it] > 1);
        shapes.wide = (0..3).filter(|it| bits >> it & 1 == 1).filter(fits).collect();
        shapes
    }

    /// Whether it makes no difference to the kernel how its work-items are grouped.
    fn ignores_groups(&self) -> bool {
        let Summary { asked, uses_local_memory, .. } = self.summary;
        asked.local | asked.group == 0 && !uses_local_memory
    }

    pub fn first(&self) -> Shape {
        let small: &[u32] = match self.wide.len() {
            0 | 1 => &[8],
            2 => &[4, 2],
            _ => &[2, 2, 2],
        };
        let cheap = self.ignores_groups().then(|| self.shape(small)).flatten();
        cheap
            .or_else(|| self.candidates(&self.array_lengths(), 1).pop())
            .unwrap_or_else(|| self.with_size([1; 3]))
    }

    /// Every launch that is worth trying, the first included.
    pub fn all(&self) -> Vec<Shape> {
        let mut numbers = self.array_lengths();
        // A tile is often a work-group with a border, or with several elements for each work-item.
        let derived: Vec<_> =
            numbers.iter().flat_map(|&it| [it / 2, it.saturating_sub(2), it - 1, it / 4]).collect();
        numbers.extend(self.literals().into_iter().chain(derived));
        let mut shapes = self.candidates(&numbers, MOST_SHAPES);
        // A kernel that never asks for its work-group's id may be meant for a single one.
        let alone = |shape: &Shape| {
            let is_needed =
                |it: usize| self.summary.asked.group >> it & 1 == 1 || shape.local_size[it] == 1;
            let group_count =
                std::array::from_fn(|it| if is_needed(it) { shape.group_count[it] } else { 1 });
            (group_count != shape.group_count && self.launch.global_size.is_none())
                .then_some(Shape { group_count, ..*shape })
        };
        shapes = shapes.iter().flat_map(|shape| [Some(*shape), alone(shape)]).flatten().collect();
        shapes
    }

    pub fn source_of(&self, shape: &Shape) -> SizeSource {
        let mut objects = self
            .program
            .function(self.entry)
            .local_objects
            .iter()
            .map(|&it| self.program.object(it));
        let suggests = |it: &&super::program::Object| {
            let lengths = self.lengths_of(it.ty);
            let is_total =
                lengths.iter().map(|&it| u64::from(it)).product::<u64>() == shape.lanes();
            !lengths.is_empty()
                && (is_total || self.wide.len() == 1 && lengths.contains(&(shape.lanes() as u32)))
        };
        match self.launch.local_size {
            Some(_) => SizeSource::Stated,
            None if shape.lanes() == 1 && shape.group_count == [1; 3] => SizeSource::Immaterial,
            None => objects
                .find(suggests)
                .and_then(|it| it.decl)
                .map_or(SizeSource::Guessed, SizeSource::Array),
        }
    }

    fn candidates(&self, numbers: &[u32], most: usize) -> Vec<Shape> {
        if let Some(local_size) = self.launch.local_size {
            return vec![self.with_size(local_size)];
        }
        let mut seen = FxHashSet::default();
        let usual: &[u32] = if self.wide.len() < 2 { &USUAL_SIZES } else { &USUAL_SIDES };
        // The usual sizes are tried however many others the kernel suggests.
        let suggested =
            numbers.iter().filter(|it| (2..=LARGEST_GROUP).contains(it) && seen.insert(**it));
        let mut sizes: Vec<u32> = suggested.take(12).copied().collect();
        sizes.extend(usual.iter().filter(|it| !sizes.contains(it)).collect::<Vec<_>>());
        let roots = sizes
            .iter()
            .map(|it| it.isqrt())
            .zip(&sizes)
            .filter(|(root, size)| root * root == **size);
        let mut lists: Vec<Vec<u32>> = Vec::new();
        if self.wide.len() == 2 {
            let tiles = self.program.function(self.entry).local_objects.iter();
            let tiles = tiles
                .map(|&it| self.lengths_of(self.program.object(it).ty))
                .filter(|it| it.len() == 2);
            lists.extend(tiles.map(|it| vec![it[1], it[0]]));
            lists.extend(
                roots.filter(|it| numbers.contains(it.1) && *it.1 > 32).map(|it| vec![it.0; 2]),
            );
        }
        lists.extend(sizes.iter().map(|&size| vec![size; self.wide.len()]));
        if self.wide.len() > 1 && most > 1 {
            let mut pairs: Vec<_> =
                (0..sizes.len()).flat_map(|a| (0..sizes.len()).map(move |b| (a, b))).collect();
            pairs.sort_by_key(|(a, b)| a + b);
            lists.extend(pairs.into_iter().map(|(a, b)| vec![sizes[a], sizes[b], sizes[b].min(4)]));
        }
        let mut shapes = Vec::new();
        for shape in lists.iter().filter_map(|list| self.shape(list)) {
            if shapes.len() < most && !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        shapes
    }

    /// The launch with these sizes in the wide dimensions, if it can be one.
    fn shape(&self, sizes: &[u32]) -> Option<Shape> {
        if let Some(local_size) = self.launch.local_size {
            return Some(self.with_size(local_size));
        }
        let mut local_size = [1; 3];
        self.wide.iter().zip(sizes).for_each(|(&dimension, &size)| local_size[dimension] = size);
        let divides = |global: [u64; 3]| {
            (0..3).all(|it| global[it].is_multiple_of(u64::from(local_size[it])))
        };
        let is_possible =
            sizes.iter().all(|&it| it > 1) && self.launch.global_size.is_none_or(divides);
        is_possible
            .then(|| self.with_size(local_size))
            .filter(|it| it.lanes() <= LARGEST_GROUP.into())
    }

    fn with_size(&self, local_size: [u32; 3]) -> Shape {
        let asked = self.summary.asked;
        let count = |it: usize| match self.launch.global_size {
            Some(sizes) => sizes[it].div_ceil(local_size[it].into()),
            None if self.ignores_groups() && local_size[it] > 1 => 1,
            None => 1 + u64::from((asked.global | asked.group) >> it & 1),
        };
        Shape { local_size, group_count: std::array::from_fn(count) }
    }

    fn lengths_of(&self, mut ty: rcfe_ast::Type) -> Vec<u32> {
        let mut lengths = Vec::new();
        while let Some((element, ArraySize::Constant(length))) = self.view.types.array(ty) {
            lengths.push(length.clamp(1, 1 << 20) as u32);
            ty = element;
        }
        lengths.truncate(3);
        lengths
    }

    fn array_lengths(&self) -> Vec<u32> {
        let objects = self.program.function(self.entry).local_objects.iter();
        objects
            .flat_map(|&it| self.lengths_of(self.program.object(it).ty).into_iter().rev())
            .collect()
    }

    /// The numbers in the kernel's arithmetic, the largest first. A mask or a shift stands for the
    /// power of two that it is about.
    fn literals(&self) -> Vec<u32> {
        use super::program::Operator::{ShiftLeft, ShiftRight};
        let (mut numbers, mut seen, mut waiting) =
            (Vec::new(), FxHashSet::default(), vec![self.entry]);
        while let Some(id) = waiting.pop() {
            for instruction in &self.program.function(id).code {
                match (instruction.operation, instruction.operands) {
                    (Operation::Call(callee, _), _) if seen.len() < 64 && seen.insert(callee.0) => {
                        waiting.push(callee)
                    }
                    (
                        Operation::Binary(ShiftLeft | ShiftRight, _),
                        [_, Operand::Number(count @ 1..=10)],
                    ) => {
                        numbers.push(1 << count);
                    }
                    (
                        Operation::Binary(..) | Operation::Assume { .. } | Operation::Copy,
                        operands,
                    ) => {
                        numbers.extend(operands.into_iter().filter_map(|operand| match operand {
                            Operand::Number(number @ 2..=1024)
                                if (number as u32 + 1).is_power_of_two() =>
                            {
                                Some(number as u32 + 1)
                            }
                            Operand::Number(number @ 2..=1024) => Some(number as u32),
                            _ => None,
                        }));
                    }
                    _ => {}
                }
            }
        }
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers
    }
}
