//! `-Wportability`: what clang accepts, but the specification forbids or some drivers refuse.

use rcfe_ast::visit::{Flow, Visitor, Walker};
use rcfe_ast::{
    ArraySize, AttributeKind, BinaryOperator, BuiltinType, Decl, DeclId, DeclKind, Designator,
    Expr, ExprKind, RecordId, Stmt, StmtKind, Type, TypeKind,
};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::{Message, Span, messages};
use rcfe_platform::OpenClVersion;
use rcfe_sema::opencl::library::{has_function, is_function_name};
use rustc_hash::FxHashMap;

use crate::Unit;

messages! {
    VECTOR_SUBSCRIPT: Off("vector-subscript") "OpenCL C has no `[]` on a vector";
    HALF_STORAGE: Off("half-storage") "`{}` stores `half` without `cl_khr_fp16`, which allows only pointers to it";
    GNU: Off("gnu-extension") "{} is a GNU extension, which not every driver has";
    NOT_OPENCL: Off("nonportable-extension") "{} is no part of OpenCL C, and not every driver accepts it";
    KERNEL_PARAMETER: Off("kernel-parameter") "`{}` points to data with `{}` in it, whose size the host cannot know";
    RESERVED_NAME: Off("reserved-name") "`{}` is {}";
}

pub(crate) fn check(unit: Unit<'_, '_>, top_level: &[DeclId], unguarded_halves: &[DeclId]) {
    for &decl in unguarded_halves.iter().filter(|&&decl| !unit.decls[decl].is_invalid) {
        let diagnostic = HALF_STORAGE.with(unit.decls[decl].location, &[&unit.name(decl)]);
        let help = "store a `ushort` and pass its address to `vload_half` as a `half` pointer, or enable `cl_khr_fp16`";
        unit.session.report(diagnostic.help(help));
    }
    let walked: [&Message; 5] =
        [&VECTOR_SUBSCRIPT, &GNU, &NOT_OPENCL, &KERNEL_PARAMETER, &RESERVED_NAME];
    let mut walker = Walker::default();
    let mut portability = Portability { unit, unportable: FxHashMap::default() };
    for &id in top_level {
        let decl = &unit.decls[id];
        if !decl.is_implicit && walked.iter().any(|it| unit.session.is_enabled(it, decl.location)) {
            walker.walk(unit.decls, unit.types, id.into(), &mut portability);
        }
    }
}

struct Portability<'u, 'a> {
    unit: Unit<'u, 'a>,
    /// For each record that has been searched, a type in it whose size may differ on the host.
    unportable: FxHashMap<RecordId, Option<&'a str>>,
}

impl<'a> Portability<'_, 'a> {
    fn flag(&self, message: &'static Message, span: impl Into<Span>, what: &str) {
        let (session, span) = (self.unit.session, span.into());
        // What OpenCL's own macros expand to is the compiler's business.
        if !session.sources.borrow().is_in_system_macro(span.first) {
            session.report(message.with(span, &[&what]));
        }
    }

    /// Looks at what a declarator or a cast spells out; a typedef name was looked at where it is defined.
    fn check_type(&self, mut ty: Type, span: Span) {
        use BuiltinType::*;
        let (message, what) = loop {
            break match self.unit.types.written_kind(ty) {
                TypeKind::Array { size: ArraySize::Constant(0), .. } => {
                    (&GNU, "an array of size 0")
                }
                TypeKind::Array { element: part, .. }
                | TypeKind::Decayed { original: part, .. }
                | TypeKind::Pointer(part)
                | TypeKind::Paren(part) => {
                    ty = part;
                    continue;
                }
                TypeKind::Function(function) => {
                    ty = function.result;
                    continue;
                }
                TypeKind::TypeOf(_) | TypeKind::TypeOfExpr { .. } => (&GNU, "`__typeof__`"),
                TypeKind::Auto(_) => (&GNU, "`__auto_type`"),
                TypeKind::Vector { .. } => (&GNU, "`vector_size`"),
                TypeKind::Builtin(Int128 | UnsignedInt128) => (&GNU, "`__int128`"),
                TypeKind::Builtin(LongLong | UnsignedLongLong) => (&NOT_OPENCL, "`long long`"),
                TypeKind::Builtin(LongDouble) => (&NOT_OPENCL, "`long double`"),
                TypeKind::ExtVector { .. } => (&NOT_OPENCL, "`ext_vector_type`"),
                TypeKind::Complex(_) => (&NOT_OPENCL, "`_Complex`"),
                TypeKind::BitInt { .. } => (&NOT_OPENCL, "`_BitInt`"),
                _ => return,
            };
        };
        self.flag(message, span, what);
    }

    fn check_name(&self, id: DeclId, decl: &Decl<'a>) {
        let (session, name) = (self.unit.session, self.unit.name(id));
        let is_definition = self.unit.function(id).is_some_and(|function| function.body.is_some());
        let what = if is_reserved_type_name(name) && !matches!(decl.kind, DeclKind::Field(_)) {
            "reserved as the name of a type (OpenCL C 6.3.4)"
        } else if is_definition
            && is_function_name(name)
            && !has_function(name, &session.language, &session.target)
        {
            "a builtin function in another version of OpenCL C, or under an extension"
        } else {
            return;
        };
        session
            .report(RESERVED_NAME.with(decl.location, &[&name, &what]).help("choose another name"));
    }

    /// The specification's rule against these types as parameters (OpenCL C 6.11) holds as much for
    /// the buffers that the host fills.
    fn check_kernel_parameter(&mut self, parameter: DeclId) {
        let (decls, types) = (self.unit.decls, self.unit.types);
        let Some(pointee) = types.pointee(decls[parameter].ty) else { return };
        if types.address_space(pointee) == rcfe_ast::AddressSpace::Local {
            return;
        }
        if let Some(name) = self.unportable_part(pointee) {
            let diagnostic = KERNEL_PARAMETER
                .with(decls[parameter].location, &[&self.unit.name(parameter), &name]);
            let help = "use a type of fixed size, such as `uchar` or `ulong`";
            self.unit.session.report(diagnostic.help(help));
        }
    }

    fn unportable_part(&mut self, whole: Type) -> Option<&'a str> {
        let (decls, types) = (self.unit.decls, self.unit.types);
        // The records that are being searched, each with what was pending when it was entered.
        let (mut pending, mut open) = (vec![whole], Vec::new());
        let found = loop {
            while open.pop_if(|(_, outside)| *outside == pending.len()).is_some() {}
            match types.written_kind(pending.pop()?) {
                TypeKind::Builtin(BuiltinType::Bool) => break "bool",
                TypeKind::Typedef { decl, .. }
                    if let name @ ("size_t" | "ptrdiff_t" | "intptr_t" | "uintptr_t") =
                        self.unit.name(decl) =>
                {
                    break name;
                }
                TypeKind::Array { element, .. } => pending.push(element),
                TypeKind::Record(id) => match self.unportable.get(&id) {
                    Some(&Some(name)) => break name,
                    Some(None) => {}
                    None => {
                        self.unportable.insert(id, None);
                        open.push((id, pending.len()));
                        pending.extend(types.record(id).fields.iter().map(|&it| decls[it].ty));
                    }
                },
                kind => pending.extend(kind.sugar_target()),
            }
        };
        self.unportable.extend(open.into_iter().map(|(id, _)| (id, Some(found))));
        Some(found)
    }

    fn report_subscript(&self, expr: &Expr<'a>, base: &Expr<'a>, index: &Expr<'a>) {
        let mut diagnostic = VECTOR_SUBSCRIPT.at(expr.span);
        diagnostic = match index.without_implicit().kind {
            ExprKind::IntegerLiteral(value) if (0..16).contains(&value.get()) => {
                let component = format!(".s{:x}", value.get());
                let sources = self.unit.session.sources.borrow();
                // No node has the place of `[`, but in `v[1]` it comes just before the index.
                let bracket = rcfe_base::Location::from_raw(index.span.first.raw() - 1);
                let is_tight = !expr.span.last.is_in_macro()
                    && !base.span.last.is_in_macro()
                    && !bracket.is_in_macro()
                    && sources.file_offset(bracket).is_some_and(|(file, offset)| {
                        sources.file(file).text.get(offset as usize) == Some(&b'[')
                    });
                if is_tight {
                    diagnostic = diagnostic
                        .edit(EditPlace::Replace(Span::new(bracket, expr.span.last)), &component);
                }
                diagnostic.help(format!("write `{component}`"))
            }
            _ => diagnostic.help("copy the vector to an array with `vstore`, and index that"),
        };
        self.unit.session.report(diagnostic);
    }
}

/// OpenCL C 6.3.4: `bool4`, `quad`, `ulonglong2`, `float4x4` and their like.
fn is_reserved_type_name(name: &str) -> bool {
    let is_width = |text: &str| matches!(text, "2" | "3" | "4" | "8" | "16");
    let (stem, widths) =
        name.split_at(name.find(|it: char| it.is_ascii_digit()).unwrap_or(name.len()));
    match stem {
        "complex" | "imaginary" => widths.is_empty(),
        "quad" | "ulonglong" => widths.is_empty() || is_width(widths),
        "bool" => is_width(widths),
        "float" | "double" => {
            widths.split_once('x').is_some_and(|(a, b)| is_width(a) && is_width(b))
        }
        _ => false,
    }
}

impl<'a> Visitor<'a> for Portability<'_, 'a> {
    fn enter_decl(&mut self, id: DeclId, decl: &Decl<'a>) -> Flow {
        if decl.is_invalid {
            return Flow::Skip;
        }
        let at = decl.location;
        match decl.kind {
            DeclKind::Function(function) => {
                if decl.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Overloadable)) {
                    self.flag(&NOT_OPENCL, at, "`overloadable`");
                }
                if self.unit.types.as_function(decl.ty).is_some_and(|it| it.is_variadic)
                    && self.unit.name(id) != "printf"
                {
                    self.flag(&NOT_OPENCL, at, "a variadic function");
                }
                if function.is_kernel && function.body.is_some() {
                    function.parameters.iter().for_each(|&it| self.check_kernel_parameter(it));
                }
            }
            DeclKind::Field(field) if field.width.is_some() => {
                self.flag(&NOT_OPENCL, at, "a bit-field")
            }
            DeclKind::Field(_)
                if self
                    .unit
                    .types
                    .array(decl.ty)
                    .is_some_and(|it| it.1 == ArraySize::Incomplete) =>
            {
                self.flag(&NOT_OPENCL, at, "a flexible array member");
            }
            DeclKind::Record { members: Some([]), .. } => self.flag(&GNU, at, "an empty structure"),
            DeclKind::FileScopeAsm(_) => self.flag(&GNU, decl.span, "`asm`"),
            DeclKind::StaticAssert { .. } => self.flag(&NOT_OPENCL, decl.span, "`_Static_assert`"),
            _ => {}
        }
        self.check_type(decl.ty, at.into());
        self.check_name(id, decl);
        Flow::Descend
    }

    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        let what = match &stmt.kind {
            StmtKind::Asm(_) => "`asm`",
            StmtKind::IndirectGoto(_) => "a computed `goto`",
            StmtKind::Case(case) if case.last.is_some() => "a range of cases",
            _ => return Flow::Descend,
        };
        self.flag(&GNU, stmt.span.first, what);
        Flow::Descend
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        let (types, span) = (self.unit.types, expr.span);
        let is_void_pointer = |ty| types.pointee(ty).is_some_and(|pointee| types.is_void(pointee));
        let is_range = |item: &&Expr<'_>| matches!(item.kind, ExprKind::DesignatedInit(it) if it.designators.iter().any(|it| matches!(it, Designator::Range(..))));
        match &expr.kind {
            ExprKind::Subscript { base, index } if types.is_vector(base.ty) => {
                self.report_subscript(expr, base, index)
            }
            ExprKind::Statement(_) => self.flag(&GNU, span, "a statement inside an expression"),
            ExprKind::BinaryConditional { .. } => {
                self.flag(&GNU, span, "`?:` without its middle operand")
            }
            ExprKind::LabelAddress(_) => self.flag(&GNU, span, "the address of a label"),
            ExprKind::InitList(list)
                if list.written.is_some_and(|items| items.iter().any(is_range)) =>
            {
                self.flag(&GNU, span, "a range of designators");
            }
            ExprKind::Binary {
                operator: BinaryOperator::Add | BinaryOperator::Subtract,
                left,
                right,
                ..
            } if is_void_pointer(left.ty) || is_void_pointer(right.ty) => {
                self.flag(&GNU, span, "arithmetic on a pointer to `void`");
            }
            ExprKind::CompoundAssign(it) if is_void_pointer(it.left.ty) => {
                self.flag(&GNU, span, "arithmetic on a pointer to `void`");
            }
            ExprKind::Call(call) if let Some(callee) = call.direct_callee() => {
                let name = self.unit.name(callee);
                if name.starts_with("__builtin_") {
                    self.flag(&GNU, span, &format!("`{name}`"));
                }
            }
            ExprKind::GenericSelection(_) => self.flag(&NOT_OPENCL, span, "`_Generic`"),
            ExprKind::Swizzle { accessor, .. }
                if self.unit.session.language.opencl < Some(OpenClVersion::V3_0)
                    && self
                        .unit
                        .session
                        .name(*accessor)
                        .bytes()
                        .all(|it| b"rgba".contains(&it)) =>
            {
                self.flag(&NOT_OPENCL, span, "before 3.0, a component named by its colour");
            }
            ExprKind::Cast { .. } => self.check_type(expr.ty, span),
            _ => {}
        }
        Flow::Descend
    }
}
