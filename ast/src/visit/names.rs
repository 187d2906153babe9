//! The names that clang's dumps and the schemas give to nodes.

use crate::{ArraySize, DeclKind, ExprKind, StmtKind, TypeKind};

impl DeclKind<'_> {
    /// The node's name in clang's dumps and in the schemas.
    pub fn schema_name(&self) -> &'static str {
        match self {
            Self::Variable(_) => "VarDecl",
            Self::Parameter(_) => "ParmVarDecl",
            Self::Function(_) => "FunctionDecl",
            Self::Typedef => "TypedefDecl",
            Self::Record { .. } => "RecordDecl",
            Self::Field(_) => "FieldDecl",
            Self::IndirectField(_) => "IndirectFieldDecl",
            Self::Enum { .. } => "EnumDecl",
            Self::Enumerator { .. } => "EnumConstantDecl",
            Self::Label => "LabelDecl",
            Self::Block(_) => "BlockDecl",
            Self::StaticAssert { .. } => "StaticAssertDecl",
            Self::FileScopeAsm(_) => "FileScopeAsmDecl",
            Self::PragmaComment { .. } => "PragmaCommentDecl",
            Self::PragmaDetectMismatch { .. } => "PragmaDetectMismatchDecl",
            Self::Empty => "EmptyDecl",
            Self::OpenMp(directive) => directive.kind.schema_name(),
        }
    }
}

impl StmtKind<'_> {
    /// The node's name in clang's dumps and in the schemas.
    pub fn schema_name(&self) -> &'static str {
        match self {
            Self::Parsed(_) | Self::Null => "NullStmt",
            Self::Expr(expr) => expr.kind.schema_name(),
            Self::Decl(_) => "DeclStmt",
            Self::Compound(_) => "CompoundStmt",
            Self::If(_) => "IfStmt",
            Self::Switch { .. } => "SwitchStmt",
            Self::Case(_) => "CaseStmt",
            Self::Default(_) => "DefaultStmt",
            Self::While { .. } => "WhileStmt",
            Self::Do { .. } => "DoStmt",
            Self::For(_) => "ForStmt",
            Self::Label { .. } => "LabelStmt",
            Self::Goto(_) => "GotoStmt",
            Self::IndirectGoto(_) => "IndirectGotoStmt",
            Self::Continue => "ContinueStmt",
            Self::Break => "BreakStmt",
            Self::Return(_) => "ReturnStmt",
            Self::Attributed(_) => "AttributedStmt",
            Self::Asm(_) => "GCCAsmStmt",
            Self::MicrosoftAsm(_) => "MSAsmStmt",
            Self::SehTry { .. } => "SEHTryStmt",
            Self::SehExcept { .. } => "SEHExceptStmt",
            Self::SehFinally(_) => "SEHFinallyStmt",
            Self::SehLeave => "SEHLeaveStmt",
            Self::OpenMp(directive) => directive.kind.schema_name(),
            Self::Captured(_) => "CapturedStmt",
        }
    }
}

impl ExprKind<'_> {
    /// The node's name in clang's dumps and in the schemas.
    pub fn schema_name(&self) -> &'static str {
        match self {
            Self::Parsed(_) | Self::Recovery(_) => "RecoveryExpr",
            Self::IntegerLiteral(_) | Self::WideIntegerLiteral(_) => "IntegerLiteral",
            Self::FloatingLiteral(_) => "FloatingLiteral",
            Self::FixedPointLiteral(_) => "FixedPointLiteral",
            Self::ImaginaryLiteral(_) => "ImaginaryLiteral",
            Self::CharacterLiteral(_) => "CharacterLiteral",
            Self::StringLiteral(_) => "StringLiteral",
            Self::BoolLiteral(_) => "CXXBoolLiteralExpr",
            Self::ObjCBoolLiteral(_) => "ObjCBoolLiteralExpr",
            Self::NullPointerLiteral => "CXXNullPtrLiteralExpr",
            Self::Predefined { .. } => "PredefinedExpr",
            Self::DeclRef(_) => "DeclRefExpr",
            Self::Paren(_) => "ParenExpr",
            Self::Unary { .. } => "UnaryOperator",
            Self::Binary { .. } => "BinaryOperator",
            Self::CompoundAssign(_) => "CompoundAssignOperator",
            Self::Conditional(_) => "ConditionalOperator",
            Self::BinaryConditional { .. } => "BinaryConditionalOperator",
            Self::OpaqueValue(_) => "OpaqueValueExpr",
            Self::Subscript { .. } => "ArraySubscriptExpr",
            Self::MatrixSubscript(_) => "MatrixSubscriptExpr",
            Self::Call(_) => "CallExpr",
            Self::Member { .. } => "MemberExpr",
            Self::Swizzle { .. } => "ExtVectorElementExpr",
            Self::Cast { .. } => "CStyleCastExpr",
            Self::ImplicitCast { .. } => "ImplicitCastExpr",
            Self::TypeQuery { .. } => "UnaryExprOrTypeTraitExpr",
            Self::GenericSelection(_) => "GenericSelectionExpr",
            Self::Constant { .. } => "ConstantExpr",
            Self::CompoundLiteral { .. } => "CompoundLiteralExpr",
            Self::InitList(_) => "InitListExpr",
            Self::DesignatedInit(_) => "DesignatedInitExpr",
            Self::DesignatedInitUpdate { .. } => "DesignatedInitUpdateExpr",
            Self::ImplicitValueInit => "ImplicitValueInitExpr",
            Self::NoInit => "NoInitExpr",
            Self::MaterializeTemporary(_) => "MaterializeTemporaryExpr",
            Self::WithCleanups(_) => "ExprWithCleanups",
            Self::Statement(_) => "StmtExpr",
            Self::LabelAddress(_) => "AddrLabelExpr",
            Self::Block(_) => "BlockExpr",
            Self::VaArg(_) => "VAArgExpr",
            Self::OffsetOf(_) => "OffsetOfExpr",
            Self::Choose { .. } => "ChooseExpr",
            Self::TypesCompatible { .. } => "TypeTraitExpr",
            Self::SourceLocation(_) => "SourceLocExpr",
            Self::Atomic { .. } => "AtomicExpr",
            Self::ShuffleVector(_) => "ShuffleVectorExpr",
            Self::ConvertVector(_) => "ConvertVectorExpr",
            Self::AsType(_) => "AsTypeExpr",
            Self::BitCast(_) => "BuiltinBitCastExpr",
            Self::PseudoObject(_) => "PseudoObjectExpr",
            Self::AvailabilityCheck => "ObjCAvailabilityCheckExpr",
            Self::OpenMp(it) => it.schema_name(),
            Self::UuidOf(_) => "CXXUuidofExpr",
        }
    }
}

impl TypeKind<'_> {
    /// The type's class in clang's dumps.
    pub fn schema_name(&self) -> &'static str {
        match self {
            Self::Error
            | Self::Builtin(_)
            | Self::FixedPoint(_)
            | Self::Image(..)
            | Self::Opaque(_)
            | Self::Sizeless(_) => "BuiltinType",
            Self::BitInt { .. } => "BitIntType",
            Self::Complex(_) => "ComplexType",
            Self::Pointer(_) => "PointerType",
            Self::BlockPointer(_) => "BlockPointerType",
            Self::LValueReference(_) => "LValueReferenceType",
            Self::Array { size: ArraySize::Constant(_), .. } => "ConstantArrayType",
            Self::Array { size: ArraySize::Incomplete, .. } => "IncompleteArrayType",
            Self::Array { .. } => "VariableArrayType",
            Self::Function(function) if function.has_prototype => "FunctionProtoType",
            Self::Function(_) => "FunctionNoProtoType",
            Self::Vector { .. } => "VectorType",
            Self::ExtVector { .. } => "ExtVectorType",
            Self::Matrix { .. } => "ConstantMatrixType",
            Self::Atomic(_) => "AtomicType",
            Self::Record(_) => "RecordType",
            Self::Enum(_) => "EnumType",
            Self::Pipe(..) => "PipeType",
            Self::Typedef { .. } => "TypedefType",
            Self::Paren(_) => "ParenType",
            Self::Decayed { .. } => "DecayedType",
            Self::TypeOfExpr { .. } => "TypeOfExprType",
            Self::TypeOf(_) => "TypeOfType",
            Self::Auto(_) => "AutoType",
            Self::Attributed { .. } => "AttributedType",
            Self::MacroQualified { .. } => "MacroQualifiedType",
        }
    }
}
