//! Writes a nested document without recursion. A format describes one item at a time, as text with
//! holes for further items, and what is not yet due waits on a stack.

use std::io::{self, Write};

/// Clang's dumps repeat shared nodes and spell out every part of a sparse initializer, so a short
/// program can ask for any amount of output. Once this budget is spent, nothing is repeated.
const BUDGET: u64 = 1 << 20;
/// What each node costs in a further element of a run, and in a copy of a shared node. Copies cost
/// more, since they nest and so double with each level.
const RUN_COST: u64 = 1;
const COPY_COST: u64 = 16;
const CHUNK_SIZE: usize = 1 << 16;

/// An item in a list.
pub(crate) struct Entry<T> {
    pub(crate) item: T,
    /// How many times in a row it stands there.
    pub(crate) times: u64,
    /// What each of its nodes takes from the budget.
    pub(crate) cost: u64,
}

impl<T> Entry<T> {
    pub(crate) fn copy(item: T) -> Self {
        Self { item, times: 1, cost: COPY_COST }
    }

    /// A node that the source doesn't spell out.
    pub(crate) fn gap(item: T) -> Self {
        Self { item, times: 1, cost: RUN_COST }
    }

    pub(crate) fn is_copy(&self) -> bool {
        self.cost == COPY_COST
    }
}

impl<T> From<T> for Entry<T> {
    fn from(item: T) -> Self {
        Self { item, times: 1, cost: 0 }
    }
}

enum Step<T> {
    Text(String),
    Entry { entry: Entry<T>, follows_another: bool },
}

/// Takes the description of one item.
pub(crate) struct Plan<T> {
    due: String,
    later: Vec<Step<T>>,
    spent: u64,
    /// That of the item at hand, which its parts inherit.
    cost: u64,
    /// Above 1 when the item stands for a run that is too long to write out.
    pub(crate) repeat_count: u64,
}

impl<T> Plan<T> {
    /// Where to write the text that follows all that has been planned.
    pub(crate) fn text(&mut self) -> &mut String {
        if let Some(Step::Entry { .. }) = self.later.last() {
            self.later.push(Step::Text(String::new()));
        }
        match self.later.last_mut() {
            Some(Step::Text(text)) => text,
            _ => &mut self.due,
        }
    }

    pub(crate) fn item(&mut self, entry: impl Into<Entry<T>>) {
        self.entries([entry.into()]);
    }

    /// Items with commas between them.
    pub(crate) fn entries(&mut self, entries: impl IntoIterator<Item = Entry<T>>) {
        for (index, mut entry) in entries.into_iter().enumerate() {
            entry.cost = entry.cost.max(self.cost);
            self.later.push(Step::Entry { entry, follows_another: index > 0 });
        }
    }

    /// A JSON array.
    pub(crate) fn list(&mut self, entries: impl IntoIterator<Item = Entry<T>>) {
        self.text().push('[');
        self.entries(entries);
        self.text().push(']');
    }

    /// Whether there is room for an [`Entry::copy`].
    pub(crate) fn may_copy(&self) -> bool {
        self.spent < BUDGET
    }
}

pub(crate) fn write<T: Clone>(
    root: T,
    output: &mut dyn Write,
    mut describe: impl FnMut(T, &mut Plan<T>),
) -> io::Result<()> {
    let (due, later) = (String::new(), Vec::new());
    let mut plan = Plan { due, later, spent: 0, cost: 0, repeat_count: 1 };
    let mut stack = vec![Step::Entry { entry: root.into(), follows_another: false }];
    while let Some(step) = stack.pop() {
        if plan.due.len() >= CHUNK_SIZE {
            output.write_all(plan.due.as_bytes())?;
            plan.due.clear();
        }
        let (Entry { item, mut times, cost }, follows_another) = match step {
            Step::Entry { entry, follows_another } => (entry, follows_another),
            Step::Text(text) => {
                plan.due.push_str(&text);
                continue;
            }
        };
        if times > 1 && plan.spent.saturating_add(times) <= BUDGET {
            let entry = Entry { item: item.clone(), times: times - 1, cost: cost.max(RUN_COST) };
            stack.push(Step::Entry { entry, follows_another: true });
            times = 1;
        }
        plan.due.push_str(if follows_another { "," } else { "" });
        plan.spent += cost;
        (plan.cost, plan.repeat_count) = (cost, times);
        describe(item, &mut plan);
        stack.extend(plan.later.drain(..).rev());
    }
    plan.due.push('\n');
    output.write_all(plan.due.as_bytes())
}
