//! The part of Infer's schema that C can produce.
//!
//! A shape is the name of a row below, or `int`, `string` or `bool`. `@` is the pointer that a node
//! has and `&` a pointer to a node. `x*` is a list of `x`, and `x,y` a pair.

type Rows = &'static [(&'static str, &'static str)];

/// For each sort of node: the members that all start with, and the further ones of some tags.
#[rustfmt::skip]
pub const NODES: &[(&str, &str, Rows)] = &[
    ("decl", "decl_info", &[
        ("TranslationUnitDecl", "decl* empty unit"),
        ("FunctionDecl", "name type function"),
        ("VarDecl ParmVarDecl", "name type variable"),
        ("FieldDecl", "name type field"),
        ("EnumConstantDecl", "name type enumerator"),
        ("IndirectFieldDecl", "name type reference*"),
        ("RecordDecl", "name & decl* empty tag_kind record"),
        ("EnumDecl", "name & decl* empty tag_kind empty"),
        ("TypedefDecl", "name & empty"),
        ("LabelDecl", "name"),
        ("BlockDecl", "block"),
        ("OMPThreadPrivateDecl OMPRequiresDecl OMPAllocateDecl", ""),
        ("OMPDeclareReductionDecl OMPDeclareMapperDecl", "name type"),
        ("EmptyDecl StaticAssertDecl FileScopeAsmDecl PragmaCommentDecl PragmaDetectMismatchDecl", ""),
    ]),
    ("stmt", "stmt_info stmt*", &[
        ("GCCAsmStmt MSAsmStmt BreakStmt CompoundStmt ContinueStmt DoStmt ForStmt IndirectGotoStmt \
          NullStmt ReturnStmt SEHExceptStmt SEHFinallyStmt SEHLeaveStmt SEHTryStmt CaseStmt \
          DefaultStmt WhileStmt", ""),
        ("CapturedStmt OMPAtomicDirective OMPBarrierDirective OMPCancelDirective \
          OMPCancellationPointDirective OMPCriticalDirective OMPDepobjDirective \
          OMPFlushDirective OMPDistributeDirective OMPDistributeParallelForDirective \
          OMPDistributeParallelForSimdDirective OMPDistributeSimdDirective OMPForDirective \
          OMPForSimdDirective OMPMasterTaskLoopDirective OMPMasterTaskLoopSimdDirective \
          OMPParallelForDirective OMPParallelForSimdDirective OMPParallelMasterTaskLoopDirective \
          OMPParallelMasterTaskLoopSimdDirective OMPSimdDirective \
          OMPTargetParallelForSimdDirective OMPTargetSimdDirective \
          OMPTargetTeamsDistributeDirective OMPTargetTeamsDistributeParallelForDirective \
          OMPTargetTeamsDistributeParallelForSimdDirective OMPTargetTeamsDistributeSimdDirective \
          OMPTaskLoopDirective OMPTaskLoopSimdDirective OMPTeamsDistributeDirective \
          OMPTeamsDistributeParallelForDirective OMPTeamsDistributeParallelForSimdDirective \
          OMPTeamsDistributeSimdDirective OMPMasterDirective OMPOrderedDirective \
          OMPParallelDirective OMPParallelMasterDirective OMPParallelSectionsDirective \
          OMPScanDirective OMPSectionDirective OMPSectionsDirective OMPSingleDirective \
          OMPTargetDataDirective OMPTargetDirective OMPTargetEnterDataDirective \
          OMPTargetExitDataDirective OMPTargetParallelDirective OMPTargetParallelForDirective \
          OMPTargetTeamsDirective OMPTargetUpdateDirective OMPTaskDirective \
          OMPTaskgroupDirective OMPTaskwaitDirective OMPTaskyieldDirective OMPTeamsDirective", ""),
        ("OMPArraySectionExpr OMPArrayShapingExpr OMPIteratorExpr", "expr"),
        ("DeclStmt", "decl*"),
        ("GotoStmt", "label"),
        ("IfStmt", "if"),
        ("SwitchStmt", "switch"),
        ("AttributedStmt", "attribute*"),
        ("LabelStmt", "string"),
        ("BinaryConditionalOperator ConditionalOperator ArraySubscriptExpr AsTypeExpr AtomicExpr \
          CXXNullPtrLiteralExpr CXXUuidofExpr CallExpr ChooseExpr CompoundLiteralExpr \
          ConvertVectorExpr DesignatedInitUpdateExpr ExtVectorElementExpr ConstantExpr \
          ImaginaryLiteral ImplicitValueInitExpr InitListExpr MatrixSubscriptExpr NoInitExpr \
          ParenExpr PseudoObjectExpr RecoveryExpr ShuffleVectorExpr SourceLocExpr StmtExpr \
          VAArgExpr", "expr"),
        ("AddrLabelExpr", "expr label"),
        ("BinaryOperator", "expr binary"),
        ("CompoundAssignOperator", "expr binary compound"),
        ("UnaryOperator", "expr unary"),
        ("BlockExpr", "expr decl"),
        ("CXXBoolLiteralExpr ObjCBoolLiteralExpr CharacterLiteral", "expr int"),
        ("FixedPointLiteral FloatingLiteral", "expr string"),
        ("IntegerLiteral", "expr integer"),
        ("StringLiteral", "expr string*"),
        ("PredefinedExpr", "expr predefined"),
        ("BuiltinBitCastExpr CStyleCastExpr", "expr cast type"),
        ("ImplicitCastExpr", "expr cast"),
        ("DeclRefExpr", "expr use"),
        ("MemberExpr", "expr member"),
        ("ExprWithCleanups MaterializeTemporaryExpr ObjCAvailabilityCheckExpr", "expr empty"),
        ("GenericSelectionExpr", "expr generic"),
        ("OffsetOfExpr", "expr offset"),
        ("OpaqueValueExpr", "expr opaque"),
        ("TypeTraitExpr", "expr trait"),
        ("UnaryExprOrTypeTraitExpr", "expr query"),
    ]),
    ("type_node", "type_info", &[
        ("NoneType ComplexType AutoType ExtIntType MacroQualifiedType ConstantMatrixType PipeType \
          TypeOfExprType TypeOfType VectorType ExtVectorType", ""),
        ("AdjustedType DecayedType AtomicType BlockPointerType ParenType PointerType \
          LValueReferenceType", "type"),
        ("ConstantArrayType", "array int"),
        ("IncompleteArrayType", "array"),
        ("VariableArrayType", "array &"),
        ("AttributedType", "attributed"),
        ("BuiltinType", "string"),
        ("FunctionNoProtoType", "result"),
        ("FunctionProtoType", "result parameters"),
        ("EnumType RecordType", "&"),
        ("TypedefType", "typedef"),
    ]),
    ("comment", "comment_info comment*", &[
        ("BlockCommandComment ParamCommandComment TParamCommandComment VerbatimBlockComment \
          VerbatimLineComment ParagraphComment FullComment HTMLEndTagComment HTMLStartTagComment \
          InlineCommandComment TextComment VerbatimBlockLineComment", ""),
    ]),
    ("attribute", "attribute_info", &[
        ("AnnotateAttr", "string"),
        ("AvailabilityAttr", "availability"),
        ("SentinelAttr", "sentinel"),
        ("VisibilityAttr", "visibility"),
    ]),
];

/// The fields of each record, as `key:shape`. A `?` marks those that may be left out.
#[rustfmt::skip]
pub const RECORDS: Rows = &[
    ("empty", ""),
    ("location", "?file:string ?line:int ?column:int"),
    ("decl_info", "pointer:@ ?parent_pointer:& source_range:location,location ?is_implicit:bool ?is_used:bool \
      ?is_this_declaration_referenced:bool ?is_invalid_decl:bool ?attributes:attribute* \
      ?full_comment:comment"),
    ("stmt_info", "pointer:@ source_range:location,location ?repeat_count:int"),
    ("attribute_info", "pointer:@ source_range:location,location"),
    ("comment_info", "parent_pointer:@ source_range:location,location"),
    ("type_info", "pointer:@ ?desugared_type:&"),
    ("unit", "input_path:string input_kind:input_kind integer_type_widths:widths types:type_node*"),
    ("widths", "char_type:int short_type:int int_type:int long_type:int longlong_type:int"),
    ("name", "name:string qual_name:string*"),
    ("type", "type_ptr:& ?is_const:bool ?is_restrict:bool ?is_volatile:bool"),
    ("reference", "kind:decl_kind decl_pointer:& ?name:name ?qual_type:type"),
    ("function", "?is_inline:bool ?is_no_return:bool ?is_variadic:bool ?is_static:bool \
      ?parameters:decl* ?decl_ptr_with_body:& ?body:stmt"),
    ("variable", "?is_global:bool ?is_extern:bool ?is_static:bool ?is_static_local:bool \
      ?is_constexpr:bool ?init_expr:stmt ?parm_index_in_function:int"),
    ("field", "?bit_width_expr:stmt"),
    ("enumerator", "?init_expr:stmt"),
    ("record", "definition_ptr:& ?is_complete_definition:bool"),
    ("block", "?parameters:decl* ?is_variadic:bool ?captured_variables:capture* ?body:stmt"),
    ("capture", "?is_by_ref:bool ?variable:reference"),
    ("label", "label:string pointer:&"),
    ("if", "cond:& then:& ?else:&,location"),
    ("switch", "cond:& body:&"),
    ("expr", "qual_type:type ?value_kind:value_kind ?object_kind:object_kind"),
    ("binary", "kind:binary_kind"),
    ("compound", "lhs_type:type result_type:type"),
    ("unary", "kind:unary_kind ?is_postfix:bool"),
    ("integer", "?is_signed:bool bitwidth:int value:string"),
    ("cast", "cast_kind:cast_kind base_path:empty*"),
    ("use", "?decl_ref:reference"),
    ("member", "?is_arrow:bool name:name decl_ref:reference"),
    ("generic", "?value:stmt"),
    ("offset", "?literal:integer"),
    ("opaque", "?source_expr:stmt"),
    ("trait", "?value:bool"),
    ("query", "kind:query_kind qual_type:type"),
    ("array", "element_type:type ?stride:int"),
    ("attributed", "attr_kind:string"),
    ("result", "return_type:type"),
    ("parameters", "?params_type:type*"),
    ("typedef", "child_type:type decl_ptr:&"),
    ("availability", "?platform:string introduced:version"),
    ("version", "major:int ?minor:int ?subminor:int"),
    ("sentinel", "sentinel:int null_pos:int"),
];

/// The words of each variant that has no argument.
#[rustfmt::skip]
pub const CHOICES: Rows = &[
    ("cast_kind", "Dependent BitCast LValueToRValueBitCast LValueToRValue NoOp ToUnion ToVoid \
      ArrayToPointerDecay FunctionToPointerDecay BuiltinFnToFnPtr NullToPointer IntegralToPointer \
      PointerToIntegral PointerToBoolean AnyPointerToBlockPointerCast AddressSpaceConversion \
      IntegralCast IntegralToBoolean IntegralToFloating BooleanToSignedIntegral FloatingToIntegral \
      FloatingToBoolean FloatingCast FloatingRealToComplex FloatingComplexToReal \
      FloatingComplexToBoolean FloatingComplexCast FloatingComplexToIntegralComplex \
      IntegralRealToComplex IntegralComplexToReal IntegralComplexToBoolean IntegralComplexCast \
      IntegralComplexToFloatingComplex FixedPointCast FixedPointToIntegral IntegralToFixedPoint \
      FixedPointToBoolean VectorSplat AtomicToNonAtomic NonAtomicToAtomic ZeroToOCLOpaqueType \
      IntToOCLSampler"),
    ("input_kind", "IK_C IK_OpenCL"),
    ("tag_kind", "TTK_Struct TTK_Union TTK_Enum"),
    ("decl_kind", "Var ParmVar Function Field EnumConstant"),
    ("value_kind", "LValue XValue"),
    ("object_kind", "BitField VectorComponent"),
    ("predefined", "Func Function PrettyFunction"),
    ("visibility", "DefaultVisibility HiddenVisibility ProtectedVisibility"),
    ("query_kind", "AlignOf PreferredAlignOf SizeOf VecStep"),
    ("unary_kind", "PostInc PostDec PreInc PreDec AddrOf Deref Plus Minus Not LNot Real Imag Extension"),
    ("binary_kind", "Mul Div Rem Add Sub Shl Shr LT GT LE GE EQ NE And Xor Or LAnd LOr Assign Comma \
      MulAssign DivAssign RemAssign AddAssign SubAssign ShlAssign ShrAssign AndAssign XorAssign OrAssign"),
];
