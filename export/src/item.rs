//! The nodes of clang's tree: those of rcfe's, and the ones that rcfe's leaves unsaid.

use rcfe_ast::comment::Comment;
use rcfe_ast::visit::Node;
use rcfe_ast::{ArraySize, DeclId, DeclKind, Expr, ExprKind, InitList, StmtKind, Tree, Type};

use crate::stream::Entry;

#[derive(Clone)]
pub(crate) enum Item<'a> {
    Unit,
    Node(Node<'a>),
    /// An element or a field that no initializer mentions.
    Gap {
        ty: Type,
        is_kept: bool,
    },
    /// A part of a `for` statement that is left out.
    Absent,
    Comment(Box<Comment<'a>>),
    Type(Type),
    /// One `type: value` of a generic selection.
    Association {
        ty: Option<Type>,
        value: &'a Expr<'a>,
        is_selected: bool,
    },
    /// A variable that a block uses.
    Capture(DeclId),
    /// The declarations that are referred to but stand nowhere, and the end of the unit.
    Remainder,
}

impl<'a> Item<'a> {
    pub(crate) fn entry(node: impl Into<Node<'a>>) -> Entry<Self> {
        Self::Node(node.into()).into()
    }

    pub(crate) fn comment(comment: Comment<'a>) -> Entry<Self> {
        Self::Comment(Box::new(comment)).into()
    }
}

pub(crate) fn gap_name(is_kept: bool) -> &'static str {
    if is_kept { ExprKind::NoInit } else { ExprKind::ImplicitValueInit }.schema_name()
}

/// A node's children with their gaps filled in.
#[derive(Default)]
pub(crate) struct Children<'a> {
    pub(crate) entries: Vec<Entry<Item<'a>>>,
    /// The value of the array elements that have no initializer, if there are any.
    pub(crate) filler: Option<Item<'a>>,
}

impl<'a> Children<'a> {
    /// Unless `may_expand`, a run of fields without initializers is one entry.
    pub(crate) fn of(tree: &Tree<'a>, node: Node<'a>, may_expand: bool) -> Self {
        let mut children = Self::default();
        let entries = &mut children.entries;
        match node {
            Node::Stmt(stmt) if let StmtKind::For(it) = &stmt.kind => {
                let (condition, step) = (it.condition.as_deref(), it.step.as_deref());
                let init = it.init.as_deref().map(Node::from);
                // The second place is for a variable that C++ declares in the condition.
                let parts = [init, None, condition.map(Node::from), step.map(Node::from)];
                entries.extend(parts.map(|part| part.map_or(Item::Absent, Item::Node).into()));
                entries.push(Item::entry(&*it.body));
            }
            Node::Expr(&Expr { kind: ExprKind::InitList(list), ty, .. }) => {
                match tree.types.as_record(ty).filter(|_| list.union_field.is_none()) {
                    Some(id) => {
                        children.add_fields(tree, list, tree.types.record(id).fields, may_expand)
                    }
                    None => children.add_elements(tree, list, ty),
                }
            }
            _ => node.for_each_child(&tree.decls, &tree.types, |it| entries.push(Item::entry(it))),
        }
        children
    }

    fn add_fields(
        &mut self,
        tree: &Tree<'a>,
        list: &InitList<'a>,
        fields: &[DeclId],
        may_expand: bool,
    ) {
        let mut next = 0;
        for element in list.elements.iter().map(Some).chain([None]) {
            let end = element.map_or(fields.len(), |it| it.index as usize);
            let skipped = fields.get(next..end).unwrap_or_default();
            let initializable = skipped.iter().map(|&id| &tree.decls[id]).filter(|field| {
                field.name.is_some()
                    || matches!(field.kind, DeclKind::Field(it) if it.width.is_none())
            });
            let mut gaps = initializable
                .map(|it| Entry::gap(Item::Gap { ty: it.ty, is_kept: list.is_update }));
            if may_expand {
                self.entries.extend(gaps);
            } else {
                self.entries
                    .extend(gaps.next().map(|gap| Entry { times: skipped.len() as u64, ..gap }));
            }
            self.entries.extend(element.map(|it| Item::entry(it.value)));
            next = end + 1;
        }
    }

    fn add_elements(&mut self, tree: &Tree<'a>, list: &InitList<'a>, ty: Type) {
        // In `char s[8] = {"text"}` the string initializes the array, and not its first element.
        let array = tree.types.array(ty).filter(|&(element, _)| {
            let first = list.elements.first();
            tree.types.is_array(element)
                || !first.is_some_and(|it| tree.types.is_array(it.value.ty))
        });
        let gap = array.map(|(ty, _)| Item::Gap { ty, is_kept: list.is_update });
        let mut next = 0;
        for element in list.elements {
            if let Some(gap) = gap.as_ref().filter(|_| element.index > next) {
                self.entries.push(Entry { times: element.index - next, ..gap.clone().into() });
                self.filler = Some(gap.clone());
            }
            self.entries.push(Entry { times: element.count, ..Item::entry(element.value) });
            next = element.index.saturating_add(element.count);
        }
        if matches!(array, Some((_, ArraySize::Constant(length))) if length > next) {
            self.filler = gap;
        }
    }
}
