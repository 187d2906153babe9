//! `enable_if` and `pass_object_size`, which tell overloads with the same parameters apart.

use rcfe_ast::visit::Node;
use rcfe_ast::{AttributeKind, DeclId, DeclKind, Expr, ExprKind, Speller};

use super::AttributeList;
use super::reader::{Reader, Subject};
use crate::Sema;

/// What an overload's attributes add to its signature.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Variant {
    /// Each `enable_if`, in a form that doesn't depend on the parameters' names.
    conditions: Vec<String>,
    /// The positions of the parameters with `pass_object_size`.
    sized: Vec<usize>,
}

impl Variant {
    /// Whether this overload wins a call that both suit equally.
    pub(crate) fn is_preferred_to(&self, other: &Self) -> bool {
        match self.conditions.strip_prefix(&other.conditions[..]) {
            Some([]) => !self.sized.is_empty() && other.sized.is_empty(),
            further => further.is_some(),
        }
    }
}

impl<'a> Sema<'_, 'a> {
    fn parameters_of(&self, function: DeclId) -> &'a [DeclId] {
        match self.decls[function].kind {
            DeclKind::Function(function) => function.parameters,
            _ => &[],
        }
    }

    fn conditions_of(&self, function: DeclId) -> impl Iterator<Item = &'a Expr<'a>> + use<'a> {
        self.decls[function].attributes.iter().filter_map(|attribute| match attribute.kind {
            AttributeKind::EnableIf { cond, .. } => Some(cond),
            _ => None,
        })
    }

    /// The variant of a function, once it has the attributes in `list` too.
    pub(crate) fn variant(&mut self, function: DeclId, list: &AttributeList) -> Variant {
        let written: Vec<_> =
            self.written_in(list).filter(|it| it.name == "enable_if").copied().collect();
        let mut conditions: Vec<_> = self.conditions_of(function).collect();
        for attribute in &written {
            conditions.extend(
                Reader { sema: self, attribute, subject: Subject::Decl(function) }.condition(),
            );
        }
        let conditions = conditions.into_iter().map(|it| self.fingerprint(it, function)).collect();
        Variant { conditions, sized: self.sized_parameters(function).collect() }
    }

    fn sized_parameters(&self, function: DeclId) -> impl Iterator<Item = usize> {
        let parameters = self.parameters_of(function);
        let is_size =
            |kind: &AttributeKind<'_>| matches!(kind, AttributeKind::PassObjectSize { .. });
        (0..parameters.len()).filter(move |&at| self.carries_attribute(parameters[at], is_size))
    }

    fn fingerprint(&self, condition: &'a Expr<'a>, function: DeclId) -> String {
        let symbols = self.session.symbols.borrow();
        let speller = Speller::new(&self.types, &self.decls, &symbols, self.language);
        let (mut text, mut pending) = (String::new(), vec![Node::Expr(condition)]);
        while let Some(node) = pending.pop() {
            let Node::Expr(expr) = node else { continue };
            let detail = match expr.kind {
                ExprKind::DeclRef(decl) | ExprKind::Member { field: decl, .. } => {
                    match self.parameters_of(function).iter().position(|&it| it == decl) {
                        Some(position) => position.to_string(),
                        None => self.name_of(decl).to_owned(),
                    }
                }
                ExprKind::Unary { operator, .. } => operator.spelling().to_owned(),
                ExprKind::Binary { operator, .. } => operator.spelling().to_owned(),
                ExprKind::TypeQuery { argument, .. } => speller.user(argument),
                _ => speller.literal(expr).unwrap_or_default(),
            };
            text.extend([expr.kind.schema_name(), " ", &detail, ";"]);
            node.for_each_child(&self.decls, &self.types, |child| pending.push(child));
        }
        text
    }

    /// The truth of a condition on the parameters of `callee`, if these arguments decide it.
    pub(super) fn holds_for(
        &self,
        condition: &Expr<'a>,
        callee: DeclId,
        arguments: &[Expr<'a>],
    ) -> Option<bool> {
        // The condition may be inherited, and so name the parameters of an earlier declaration.
        let argument = |parameter: DeclId| {
            let mut lists = self.decls.redeclarations(callee).map(|decl| self.parameters_of(decl));
            lists.find_map(|list| list.iter().position(|&it| it == parameter))
        };
        self.fold_for_call(condition, arguments, &argument)
    }

    /// Whether these arguments meet every `enable_if` of `function`.
    pub(crate) fn is_enabled_for(&self, function: DeclId, arguments: &[Expr<'a>]) -> bool {
        self.conditions_of(function).all(|it| self.holds_for(it, function, arguments) == Some(true))
    }

    /// Whether a function can be used other than in a call.
    pub(crate) fn has_address(&self, function: DeclId) -> bool {
        self.is_enabled_for(function, &[]) && self.sized_parameters(function).next().is_none()
    }
}
