//! Declarations.

use rcfe_ast::openmp::DirectiveKind;
use rcfe_ast::visit::{Flow, Node, Visitor};
use rcfe_ast::{
    ArraySize, AttributeKind, Block, Decl, DeclId, DeclKind, Function, Stmt, StmtKind,
    StorageClass, TagKind, Tree, Type, TypeKind, Variable,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::name::is_named_tag;
use super::{Plan, Referent, UNIT_POINTER, Writer, attributes};
use crate::item::Item;
use crate::json::Members;
use crate::stream::Entry;

/// What the schema asks of a declaration, but the tree holds only the other way round.
pub(super) struct Links {
    /// The type that a typedef or the latest declaration of a tag stands for.
    declared_types: FxHashMap<DeclId, Type>,
    /// For each declaration, the first one of its entity.
    first: Vec<DeclId>,
    /// By a function's first declaration.
    definitions: FxHashMap<DeclId, DeclId>,
    parameter_indices: FxHashMap<DeclId, usize>,
    pub(super) defined_labels: FxHashSet<DeclId>,
    /// The named tags inside records, and what a block declares with linkage.
    displaced: FxHashSet<DeclId>,
    in_blocks: Vec<DeclId>,
}

impl<'a> Visitor<'a> for Links {
    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        match stmt.kind {
            StmtKind::Label { label, .. } => _ = self.defined_labels.insert(label),
            StmtKind::Decl(decls) => self.in_blocks.extend(decls),
            _ => {}
        }
        Flow::Descend
    }
}

impl Links {
    pub(super) fn new(tree: &Tree<'_>) -> Self {
        let declared = |ty| match tree.types.written_kind(ty) {
            TypeKind::Typedef { decl, .. } => Some((decl, ty)),
            TypeKind::Record(id) => Some((tree.types.record(id).decl?, ty)),
            TypeKind::Enum(id) => Some((tree.types.enumeration(id).decl?, ty)),
            _ => None,
        };
        let mut links = Self {
            declared_types: tree.types.all().filter_map(declared).collect(),
            first: Vec::new(),
            definitions: FxHashMap::default(),
            parameter_indices: FxHashMap::default(),
            defined_labels: FxHashSet::default(),
            displaced: FxHashSet::default(),
            in_blocks: Vec::new(),
        };
        tree.walk(&mut links);
        let has_linkage = |id: &DeclId| match tree.decls[*id].kind {
            DeclKind::Variable(it) => it.storage_class == Some(StorageClass::Extern),
            kind => matches!(kind, DeclKind::Function(_)),
        };
        links.displaced.extend(links.in_blocks.drain(..).filter(has_linkage));
        for (id, decl) in tree.decls.iter() {
            let first =
                decl.previous.and_then(|it| links.first.get(it.index()).copied()).unwrap_or(id);
            links.first.push(first);
            match decl.kind {
                DeclKind::Function(Function { body: Some(_), .. }) => {
                    _ = links.definitions.insert(first, id)
                }
                DeclKind::Record { members: Some(members), .. } => {
                    links
                        .displaced
                        .extend(members.iter().filter(|&&it| is_named_tag(&tree.decls[it])));
                }
                _ => {}
            }
        }
        links
    }
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn decl_ref<'j>(&mut self, json: &'j mut String, id: DeclId) -> &'j mut String {
        let decl = &self.tree.decls[id];
        json.raw('{').string("kind", decl.kind.schema_name().trim_end_matches("Decl"));
        json.value("decl_pointer", self.pointer(Referent::Decl(id)));
        self.named_info(json.key("name"), id);
        self.qual_type(json.key("qual_type"), decl.ty).raw('}')
    }

    /// The children of a `DeclStmt`: array sizes, and the initializers once more.
    pub(super) fn declared_expressions(
        &self,
        decls: &[DeclId],
        may_copy: bool,
    ) -> Vec<Entry<Item<'a>>> {
        let mut children = Vec::new();
        for decl in decls.iter().map(|&id| &self.tree.decls[id]) {
            let mut ty = decl.ty;
            while let TypeKind::Array { element, size } = self.tree.types.written_kind(ty) {
                if let ArraySize::Variable(size) = size {
                    children.push(Item::entry(size.0));
                }
                ty = element;
            }
            if let (DeclKind::Variable(variable), true) = (decl.kind, may_copy) {
                children.extend(variable.initializer.map(|it| Entry::copy(Item::Node(it.into()))));
            }
        }
        children
    }

    /// A field names its record, and so does any declaration that isn't written in what it belongs to.
    fn parent_pointer(&mut self, id: DeclId) -> Option<u64> {
        let decl = &self.tree.decls[id];
        let parent = match decl.kind {
            DeclKind::Field(field) => self.tree.types.record(field.record).decl,
            _ if self.links.displaced.contains(&id) => self.owners.of(id),
            _ => return None,
        };
        Some(parent.map_or(UNIT_POINTER, |parent| self.pointer(Referent::Decl(parent))))
    }

    fn decl_info(&mut self, id: DeclId, plan: &mut Plan<'a>) {
        let decl = &self.tree.decls[id];
        let pointer = ("pointer", self.pointer(Referent::Decl(id)));
        self.written.insert(id);
        let is_entity = matches!(
            decl.kind,
            DeclKind::Variable(_) | DeclKind::Parameter(_) | DeclKind::Function(_)
        );
        let parent = self.parent_pointer(id);
        let json = self.start(plan.text(), decl.kind.schema_name(), pointer, decl.span);
        if let Some(parent) = parent {
            json.value("parent_pointer", parent);
        }
        json.flag("is_implicit", decl.is_implicit)
            .flag("is_used", decl.is_referenced && is_entity)
            .flag("is_this_declaration_referenced", decl.is_referenced)
            .flag("is_invalid_decl", decl.is_invalid);
        if attributes(decl.attributes).next().is_some() {
            plan.text().key("attributes");
            plan.list(attributes(decl.attributes));
        }
        if let Some(comment) = self.comments.of(id) {
            plan.text().key("full_comment");
            plan.item(Item::comment(comment));
        }
        plan.text().push('}');
    }

    pub(super) fn decl(&mut self, id: DeclId, plan: &mut Plan<'a>) {
        let (decl, types) = (&self.tree.decls[id], &self.tree.types);
        self.decl_info(id, plan);
        match decl.kind {
            DeclKind::Variable(variable) | DeclKind::Parameter(variable) => {
                self.value_info(id, plan).push('{');
                self.variable(id, variable, plan);
            }
            DeclKind::Function(function) => {
                self.value_info(id, plan).push('{');
                self.function(id, function, plan);
            }
            DeclKind::Field(field) => {
                self.value_info(id, plan).push('{');
                optional_child(plan, "bit_width_expr", field.width);
            }
            DeclKind::Enumerator { initializer, .. } => {
                self.value_info(id, plan).push('{');
                optional_child(plan, "init_expr", initializer);
            }
            DeclKind::Typedef => self.type_info(id, Some(id), plan).push('{'),
            DeclKind::Record { record, members } => {
                let record = types.record(record);
                self.type_info(id, record.decl, plan);
                let tag = if record.kind == TagKind::Union { "TTK_Union" } else { "TTK_Struct" };
                let definition = record.layout.and(record.decl);
                context(plan, members, tag)
                    .value(
                        "definition_ptr",
                        definition.map_or(0, |it| self.pointer(Referent::Decl(it))),
                    )
                    .flag("is_complete_definition", members.is_some());
            }
            DeclKind::Enum { enumeration, enumerators } => {
                self.type_info(id, types.enumeration(enumeration).decl, plan);
                context(plan, enumerators, "TTK_Enum");
            }
            DeclKind::Block(block) => self.block(decl, block, plan),
            DeclKind::IndirectField(chain) => {
                let json = self.value_info(id, plan).raw('[');
                for (index, &field) in chain.iter().enumerate() {
                    self.decl_ref(json.raw(if index > 0 { "," } else { "" }), field);
                }
                return json.push(']');
            }
            DeclKind::Label => {
                self.named_info(plan.text().raw(','), id);
                return;
            }
            DeclKind::OpenMp(it)
                if matches!(
                    it.kind,
                    DirectiveKind::DeclareReduction | DirectiveKind::DeclareMapper
                ) =>
            {
                let json = self.named_info(plan.text().raw(','), id).raw(',');
                self.qual_type(json, decl.ty);
                return;
            }
            _ => return,
        }
        plan.text().push('}');
    }

    fn value_info<'p>(&mut self, id: DeclId, plan: &'p mut Plan<'a>) -> &'p mut String {
        let json = self.named_info(plan.text().raw(','), id).raw(',');
        self.qual_type(json, self.tree.decls[id].ty).raw(',')
    }

    fn type_info<'p>(
        &mut self,
        id: DeclId,
        owner: Option<DeclId>,
        plan: &'p mut Plan<'a>,
    ) -> &'p mut String {
        let ty = owner.and_then(|owner| self.links.declared_types.get(&owner).copied());
        let pointer = ty.map_or(0, |ty| self.type_pointer(ty));
        self.named_info(plan.text().raw(','), id).raw(format_args!(",{pointer},"))
    }

    fn variable(&mut self, id: DeclId, variable: Variable<'a>, plan: &mut Plan<'a>) {
        let is_extern = variable.storage_class == Some(StorageClass::Extern);
        plan.text()
            .flag("is_global", variable.has_static_storage)
            .flag("is_extern", is_extern)
            .flag("is_static", variable.storage_class == Some(StorageClass::Static))
            .flag(
                "is_static_local",
                variable.has_static_storage && !variable.is_file_scope && !is_extern,
            )
            .flag("is_constexpr", variable.is_constexpr);
        optional_child(plan, "init_expr", variable.initializer);
        if let Some(index) = self.links.parameter_indices.get(&id) {
            plan.text().value("parm_index_in_function", index);
        }
    }

    fn parameters(&mut self, parameters: &[DeclId], plan: &mut Plan<'a>) {
        self.links.parameter_indices.extend(parameters.iter().copied().zip(0..));
        if !parameters.is_empty() {
            plan.text().key("parameters");
            plan.list(parameters.iter().map(|&parameter| Item::entry(parameter)));
        }
    }

    fn function(&mut self, id: DeclId, function: Function<'a>, plan: &mut Plan<'a>) {
        let decl = &self.tree.decls[id];
        plan.text()
            .flag("is_inline", function.is_inline)
            .flag(
                "is_no_return",
                self.tree.types.as_function(decl.ty).is_some_and(|it| it.is_noreturn)
                    || decl.attributes.iter().any(|it| {
                        matches!(
                            it.kind,
                            AttributeKind::NoReturn
                                | AttributeKind::C11NoReturn
                                | AttributeKind::CXX11NoReturn
                        )
                    }),
            )
            .flag(
                "is_variadic",
                self.tree.types.as_function(decl.ty).is_some_and(|it| it.is_variadic),
            )
            .flag("is_static", function.storage_class == Some(StorageClass::Static));
        self.parameters(function.parameters, plan);
        if let Some(&definition) = self.links.definitions.get(&self.links.first[id.index()]) {
            plan.text().value("decl_ptr_with_body", self.pointer(Referent::Decl(definition)));
        }
        optional_child(plan, "body", function.body);
    }

    fn block(&mut self, decl: &Decl<'a>, block: &Block<'a>, plan: &mut Plan<'a>) {
        plan.text().push_str(",{");
        self.parameters(block.parameters, plan);
        let json = plan.text();
        json.flag(
            "is_variadic",
            self.tree.types.as_function(decl.ty).is_some_and(|it| it.is_variadic),
        );
        for (index, &variable) in block.captures.iter().enumerate() {
            if index == 0 {
                json.key("captured_variables").push('[')
            } else {
                json.push(',')
            }
            let mut attributes = self.tree.decls[variable].attributes.iter();
            json.raw('{').flag(
                "is_by_ref",
                attributes.any(|it| matches!(it.kind, AttributeKind::Blocks(_))),
            );
            self.decl_ref(json.key("variable"), variable).push('}');
        }
        json.push_str(if block.captures.is_empty() { "" } else { "]" });
        optional_child(plan, "body", Some(block.body));
    }
}

fn optional_child<'a>(plan: &mut Plan<'a>, key: &str, child: Option<impl Into<Node<'a>>>) {
    if let Some(child) = child {
        plan.text().key(key);
        plan.item(Item::entry(child));
    }
}

/// A tag's members and kind, and the start of its last record.
fn context<'p>(plan: &'p mut Plan<'_>, members: Option<&[DeclId]>, tag: &str) -> &'p mut String {
    plan.list(members.unwrap_or_default().iter().map(|&member| Item::entry(member)));
    plan.text().raw(",{},").quoted(tag).raw(",{")
}
