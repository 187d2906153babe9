//! Expressions.

use rcfe_base::literal::{Character, StringLiteral};
use rcfe_base::{Location, Span, Symbol};

use crate::syntax::ParsedExpr;
use crate::{
    BinaryOperator, CastKind, DeclId, FloatValue, IntegerValue, PredefinedName, SourceQuery, Stmt,
    Type, TypeQuery, UnaryOperator,
};

/// Whether an expression designates an object or is only a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueCategory {
    /// A value. In C that includes a function designator.
    RValue,
    /// An object.
    LValue,
    /// A temporary object, or a member of one.
    XValue,
}

node! {
    /// An expression with its type.
    pub struct Expr<'a> {
        /// What sort of expression it is, and its operands.
        pub kind: ExprKind<'a>,
        /// Its first and last token.
        pub span: Span,
        /// Its type, with typedef names kept. [`Type::ERROR`] if it is ill-formed.
        pub ty: Type,
        /// Whether it is an lvalue.
        pub category: ValueCategory,
    }
}

const _: () = assert!(size_of::<Expr<'_>>() <= 40);

impl<'a> Expr<'a> {
    /// A node as the parser leaves it, without a type yet.
    #[doc(hidden)]
    #[inline]
    pub fn untyped(kind: ExprKind<'a>, span: Span) -> Self {
        Self::new(kind, span, Type::ERROR, ValueCategory::RValue)
    }

    /// Moves the node out, so that another can be built around it in its place.
    #[doc(hidden)]
    #[inline]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::untyped(ExprKind::Recovery(&mut []), self.span))
    }

    /// The expression inside any parentheses, `__extension__`, and chosen branches of `_Generic`
    /// and `__builtin_choose_expr`.
    #[inline]
    pub fn without_parens(&self) -> &Self {
        use ExprKind::{Choose, Constant, GenericSelection, Paren, Unary};
        match self.kind {
            Paren(_) | Constant { .. } | Unary { .. } | GenericSelection(_) | Choose { .. } => {
                self.inside_parens()
            }
            _ => self,
        }
    }

    fn inside_parens(&self) -> &Self {
        let mut expr = self;
        loop {
            expr = match &expr.kind {
                ExprKind::Paren(inner) | ExprKind::Constant { operand: inner, .. } => inner,
                ExprKind::Unary { operator: UnaryOperator::Extension, operand } => operand,
                ExprKind::GenericSelection(selection) => {
                    &selection.associations[selection.chosen as usize].value
                }
                ExprKind::Choose { operands, is_true } => &operands[if *is_true { 1 } else { 2 }],
                _ => return expr,
            };
        }
    }

    /// The expression inside any parentheses and implicit conversions.
    #[inline]
    pub fn without_implicit(&self) -> &Self {
        let mut expr = self.without_parens();
        while let ExprKind::ImplicitCast { operand, .. } = &expr.kind {
            expr = operand.without_parens();
        }
        expr
    }

    /// The expression inside any parentheses and conversions, written or implicit.
    #[inline]
    pub fn without_casts(&self) -> &Self {
        let mut expr = self.without_implicit();
        while let ExprKind::Cast { operand, .. } = &expr.kind {
            expr = operand.without_implicit();
        }
        expr
    }

    /// The token that stands for the expression in a message: its operator, member name or start.
    pub fn location(&self) -> Location {
        let mut expr = self;
        while let ExprKind::ImplicitCast { operand, .. } | ExprKind::Constant { operand, .. } =
            &expr.kind
        {
            expr = operand;
        }
        match &expr.kind {
            ExprKind::Binary { at, .. } => *at,
            ExprKind::CompoundAssign(assignment) => assignment.at,
            ExprKind::Member { .. } => expr.span.last,
            ExprKind::Unary { operator, .. } if operator.is_postfix() => expr.span.last,
            _ => expr.span.first,
        }
    }
}

/// The sorts of expression. Children are `&mut` only so that sema can rewrite them in place; a
/// finished tree is reached through shared references.
#[derive(Debug)]
#[non_exhaustive]
pub enum ExprKind<'a> {
    /// A form that sema replaces; a finished tree has none.
    #[doc(hidden)]
    Parsed(ParsedExpr<'a>),
    /// An ill-formed expression, with those of its parts that could be read.
    Recovery(&'a mut [Expr<'a>]),

    /// `42`
    IntegerLiteral(IntegerValue),
    /// A `wb` literal whose type has more than 128 bits, as decimal digits.
    WideIntegerLiteral(&'a str),
    /// `1.5f`
    FloatingLiteral(FloatValue),
    /// `1.5k`, as the integer that represents it.
    FixedPointLiteral(IntegerValue),
    /// `2.0i`, around the literal of its magnitude.
    ImaginaryLiteral(&'a mut Expr<'a>),
    /// `'a'`
    CharacterLiteral(Character),
    /// `"text"`
    StringLiteral(&'a StringLiteral<'a>),
    /// `true` or `false`
    BoolLiteral(bool),
    /// `__objc_yes` or `__objc_no`
    ObjCBoolLiteral(bool),
    /// `nullptr`
    NullPointerLiteral,
    /// `__func__` and its like.
    Predefined {
        /// Which identifier was written.
        name: PredefinedName,
        /// The string literal that it stands for.
        value: &'a mut Expr<'a>,
    },
    /// A use of a variable, function or enumerator.
    DeclRef(DeclId),

    /// `(operand)`
    Paren(&'a mut Expr<'a>),
    /// `-operand`, `operand++`
    Unary {
        /// The operator.
        operator: UnaryOperator,
        /// The operand.
        operand: &'a mut Expr<'a>,
    },
    /// `left + right`, `left = right`, `left, right`
    Binary {
        /// The operator.
        operator: BinaryOperator,
        /// Where the operator is.
        at: Location,
        /// The left operand.
        left: &'a mut Expr<'a>,
        /// The right operand.
        right: &'a mut Expr<'a>,
    },
    /// `left += right`
    CompoundAssign(&'a mut CompoundAssign<'a>),
    /// `condition ? then : otherwise`
    Conditional(&'a mut Conditional<'a>),
    /// GNU's `common ?: otherwise`
    BinaryConditional {
        /// The operand that is evaluated once, to be both condition and result.
        common: &'a Expr<'a>,
        /// The selection, in which [`ExprKind::OpaqueValue`] stands for `common`.
        selection: &'a mut Conditional<'a>,
    },
    /// The value of an expression that is evaluated elsewhere in the tree.
    OpaqueValue(&'a Expr<'a>),
    /// `base[index]`, with the operands in written order.
    Subscript {
        /// What stands before the brackets.
        base: &'a mut Expr<'a>,
        /// What stands in them.
        index: &'a mut Expr<'a>,
    },
    /// `matrix[row][column]`
    MatrixSubscript(&'a mut [Expr<'a>; 3]),
    /// `callee(arguments)`
    Call(&'a mut Call<'a>),
    /// `base.field` or `base->field`. Each anonymous record on the way is a node of its own.
    Member {
        /// The record, or the pointer to it.
        base: &'a mut Expr<'a>,
        /// The field.
        field: DeclId,
        /// Whether it is `->`.
        is_arrow: bool,
    },
    /// `base.xyz`
    Swizzle {
        /// The vector, or the pointer to it.
        base: &'a mut Expr<'a>,
        /// The components as written.
        accessor: Symbol,
        /// The selected lanes, four bits each from the lowest. The result type tells how many.
        lanes: u64,
        /// Whether it is `->`.
        is_arrow: bool,
    },
    /// `(type)operand`
    Cast {
        /// What the last step of the conversion does.
        kind: CastKind,
        /// What is converted.
        operand: &'a mut Expr<'a>,
    },
    /// A conversion that the language applies.
    ImplicitCast {
        /// What the conversion does.
        kind: CastKind,
        /// What is converted.
        operand: &'a mut Expr<'a>,
    },
    /// `sizeof(type)`, `_Alignof expression` and their like.
    TypeQuery {
        /// The operator.
        query: TypeQuery,
        /// The type that is asked about.
        argument: Type,
        /// The operand, when that is an expression.
        operand: Option<&'a mut Expr<'a>>,
    },
    /// `_Generic(...)`
    GenericSelection(&'a mut GenericSelection<'a>),
    /// An expression that must be an integer constant, with its value.
    Constant {
        /// The expression as written.
        operand: &'a mut Expr<'a>,
        /// Its value.
        value: &'a IntegerValue,
    },

    /// `(type){...}`, and OpenCL's vector literal `(float4)(a, b, c, d)`.
    CompoundLiteral {
        /// The initializer list.
        initializer: &'a mut Expr<'a>,
        /// Whether the object has static storage.
        is_static: bool,
    },
    /// `{...}`
    InitList(&'a InitList<'a>),
    /// `.field[2] = value`; only among the [`InitList::written`] items.
    DesignatedInit(&'a DesignatedInit<'a>),
    /// A whole subobject's initializer, then a list that overrides parts of it.
    DesignatedInitUpdate {
        /// The initializer of the whole.
        base: &'a Expr<'a>,
        /// The list of overrides; the parts that it doesn't mention keep their values.
        updater: &'a Expr<'a>,
    },
    /// The zero value of a subobject that the list doesn't mention. Only the JSON exports show it.
    ImplicitValueInit,
    /// A subobject that a [`ExprKind::DesignatedInitUpdate`] leaves as it is. Only the JSON exports
    /// show it.
    NoInit,
    /// A structure value that is given a temporary object, so that its array member can decay.
    MaterializeTemporary(&'a mut Expr<'a>),
    /// A full expression that ends the life of temporaries or block captures.
    WithCleanups(&'a mut Expr<'a>),

    /// GNU's `({ ... })`, around its compound statement.
    Statement(&'a mut Stmt<'a>),
    /// GNU's `&&label`
    LabelAddress(DeclId),
    /// `^(parameters) { ... }`, by its block declaration.
    Block(DeclId),
    /// `__builtin_va_arg(list, type)`
    VaArg(&'a mut Expr<'a>),
    /// `__builtin_offsetof(type, path)`
    OffsetOf(&'a mut OffsetOf<'a>),
    /// `__builtin_choose_expr(condition, first, second)`
    Choose {
        /// The condition and the two choices.
        operands: &'a mut [Expr<'a>; 3],
        /// Whether the first is chosen.
        is_true: bool,
    },
    /// `__builtin_types_compatible_p(first, second)`
    TypesCompatible {
        /// The two types.
        types: [Type; 2],
        /// The answer.
        value: bool,
    },
    /// `__builtin_LINE()` and its like.
    SourceLocation(SourceQuery),
    /// A call of one of the `__atomic_*`, `__c11_atomic_*` and `__opencl_atomic_*` builtins.
    Atomic {
        /// The builtin's name.
        name: Symbol,
        /// The arguments in clang's order: pointer, order, value, failure order, value, weakness.
        operands: &'a mut [Expr<'a>],
    },
    /// `__builtin_shufflevector(first, second, indices...)`
    ShuffleVector(&'a mut [Expr<'a>]),
    /// `__builtin_convertvector(operand, type)`
    ConvertVector(&'a mut Expr<'a>),
    /// OpenCL's `as_type(operand)`, and `__builtin_astype(operand, type)`.
    AsType(&'a mut Expr<'a>),
    /// `__builtin_bit_cast(type, operand)`
    BitCast(&'a mut Expr<'a>),
    /// A builtin call that stands for other operations: the call as written, then those.
    PseudoObject(&'a mut [Expr<'a>]),
    /// `__builtin_available(...)`
    AvailabilityCheck,
    /// Microsoft's `__uuidof(0)`
    UuidOf(Option<&'a mut Expr<'a>>),
    /// An array section, a shaped pointer or an iterator in an OpenMP clause.
    OpenMp(&'a crate::openmp::Expression<'a>),
}

node! {
    /// `left += right` and the other compound assignments.
    pub struct CompoundAssign<'a> {
        /// The operator without its `=`.
        pub operator: BinaryOperator,
        /// Where the operator is.
        pub at: Location,
        /// The object that is updated.
        pub left: &'a mut Expr<'a>,
        /// The right operand.
        pub right: &'a mut Expr<'a>,
        /// The type that the left operand's value is converted to for the operation.
        pub left_type: Type,
        /// The type of the operation's result, before it is converted back.
        pub result_type: Type,
    }
}

node! {
    /// `condition ? then : otherwise`
    pub struct Conditional<'a> {
        /// The first operand.
        pub condition: &'a mut Expr<'a>,
        /// Where the `?` is.
        pub at: Location,
        /// The second operand.
        pub then: &'a mut Expr<'a>,
        /// The third operand.
        pub otherwise: &'a mut Expr<'a>,
    }
}

node! {
    /// A function call.
    pub struct Call<'a> {
        /// The function, converted to a pointer.
        pub callee: &'a mut Expr<'a>,
        /// The arguments, converted to their parameters' types.
        pub arguments: &'a mut [Expr<'a>],
    }
}

impl Call<'_> {
    /// The function that the call names, as in `f()` and `(*f)()`. `None` for a call through a pointer.
    #[inline]
    pub fn direct_callee(&self) -> Option<DeclId> {
        self.decayed_callee().or_else(|| self.wrapped_callee())
    }

    /// That of nearly every call: a function's bare name.
    #[inline(always)]
    fn decayed_callee(&self) -> Option<DeclId> {
        match &self.callee.kind {
            ExprKind::ImplicitCast {
                operand: Expr { kind: ExprKind::DeclRef(decl), category: ValueCategory::RValue, .. },
                ..
            } => Some(*decl),
            _ => None,
        }
    }

    #[inline(never)]
    fn wrapped_callee(&self) -> Option<DeclId> {
        let mut callee = self.callee.without_implicit();
        while let ExprKind::Unary {
            operator: UnaryOperator::Dereference | UnaryOperator::AddressOf,
            operand,
        } = &callee.kind
        {
            callee = operand.without_implicit();
        }
        match callee.kind {
            // A variable is an lvalue, and a function is not.
            ExprKind::DeclRef(decl) if callee.category == ValueCategory::RValue => Some(decl),
            _ => None,
        }
    }

    /// The function, pointer or block whose name stands before the arguments.
    #[doc(hidden)]
    #[inline]
    pub fn named_callee(&self) -> Option<DeclId> {
        self.decayed_callee().or_else(|| match self.callee.without_implicit().kind {
            ExprKind::DeclRef(decl) => Some(decl),
            _ => None,
        })
    }
}

node! {
    /// `_Generic(control, type: value, ...)`
    pub struct GenericSelection<'a> {
        /// The controlling expression; `None` when a type stands there.
        pub control: Option<&'a mut Expr<'a>>,
        /// The type that selects.
        pub control_type: Type,
        /// The associations.
        pub associations: &'a mut [Association<'a>],
        /// The index of the one that is selected.
        pub chosen: u32,
    }
}

node! {
    /// One `type: value` of a generic selection.
    pub struct Association<'a> {
        /// The type; `None` for `default`.
        pub ty: Option<Type>,
        /// The expression.
        pub value: Expr<'a>,
    }
}

node! {
    /// `__builtin_offsetof(record, path)`
    pub struct OffsetOf<'a> {
        /// The type that the path starts from.
        pub record: Type,
        /// The fields and indices.
        pub path: &'a [Designator<'a>],
    }
}

/// One step from an object to a subobject.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Designator<'a> {
    /// `.field`
    Field(DeclId),
    /// `[index]`
    Index(&'a Expr<'a>),
    /// GNU's `[first ... last]`
    Range(&'a Expr<'a>, &'a Expr<'a>),
}

node! {
    /// An initializer that names its subobject.
    pub struct DesignatedInit<'a> {
        /// The path to the subobject.
        pub designators: &'a [Designator<'a>],
        /// Its initializer.
        pub value: &'a Expr<'a>,
    }
}

node! {
    /// A brace-enclosed initializer, with designators resolved and omitted braces supplied.
    pub struct InitList<'a> {
        /// The initializers that are written, in subobject order. Every other field or element is
        /// zero, unless the list `is_update`.
        pub elements: &'a [InitElement<'a>],
        /// For a union, the member that is initialized.
        pub union_field: Option<DeclId>,
        /// The items as written, when designators or omitted braces make them differ from `elements`.
        pub written: Option<&'a [&'a Expr<'a>]>,
        /// Whether the subobjects without an element keep the value that the base of an enclosing
        /// [`ExprKind::DesignatedInitUpdate`] gave them.
        pub is_update: bool,
    }
}

node! {
    /// The initializer of one subobject, or of a run of array elements.
    #[derive(Clone, Copy)]
    pub struct InitElement<'a> {
        /// The array index, the [`crate::Field::index`] in a structure, or the position among a
        /// vector's parts. 0 in a union.
        pub index: u64,
        /// How many consecutive elements get the value; above 1 only after `[first ... last]`.
        pub count: u64,
        /// The value.
        pub value: &'a Expr<'a>,
    }
}
