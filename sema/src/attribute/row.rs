//! What the table says about an attribute.

use rcfe_ast::{AttributeKind, FunctionType, Type};
use rcfe_platform::Attributes;

use super::reader::Reader;

pub(super) struct Row {
    pub names: &'static [&'static str],
    pub syntaxes: Syntaxes,
    pub subjects: Subjects,
    /// The least and the most arguments.
    pub arity: (usize, usize),
    /// On other targets the attribute is unknown.
    pub targets: Attributes,
    pub effect: Effect,
}

/// A rule gives `None` once it has reported why the attribute has no effect.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// It is kept on a declaration or a statement.
    Attach(for<'a> fn(&mut Reader<'_, '_, 'a>) -> Option<AttributeKind<'a>>),
    /// It changes the type that it is written on.
    Type(fn(&mut Reader<'_, '_, '_>, Type) -> Option<Type>),
    /// It changes the pointer that it is written on, or else the one that is declared.
    Pointer(fn(&mut Reader<'_, '_, '_>, Type) -> Option<Type>),
    /// It changes the nearest function type, and may be kept as sugar on it.
    Function(FunctionRule),
    /// `mode`, which changes the declared type and is kept too.
    Mode,
    /// It belongs to another language, and is ignored with a warning.
    Foreign(&'static str),
    /// It is ignored in silence.
    Nothing,
}

pub(super) type FunctionRule =
    for<'a> fn(&mut Reader<'_, '_, 'a>, &mut FunctionType<'a>) -> Option<AttributeKind<'a>>;

/// A set of the constants in [`syntax`].
pub(super) type Syntaxes = u8;

pub(super) mod syntax {
    use super::Syntaxes;

    /// `__attribute__((name))`
    pub const GNU: Syntaxes = 1;
    pub const GNU_SCOPE: Syntaxes = 1 << 1;
    pub const CLANG_SCOPE: Syntaxes = 1 << 2;
    /// `[[name]]`
    pub const STANDARD: Syntaxes = 1 << 3;
    pub const DECLSPEC: Syntaxes = 1 << 4;
    pub const KEYWORD: Syntaxes = 1 << 5;
    pub const PRAGMA: Syntaxes = 1 << 6;
    /// An option of `#pragma clang loop`.
    pub const LOOP_OPTION: Syntaxes = 1 << 7;
    /// `__attribute__((name))` and `[[gnu::name]]`
    pub const GCC: Syntaxes = GNU | GNU_SCOPE;
    /// `__attribute__((name))` and `[[clang::name]]`
    pub const CLANG: Syntaxes = GNU | CLANG_SCOPE;
}

/// A set of the constants in [`subject`].
pub(super) type Subjects = u32;

pub(super) mod subject {
    use super::Subjects;

    pub const FUNCTION: Subjects = 1;
    /// A variable with static or thread storage.
    pub const GLOBAL: Subjects = 1 << 1;
    pub const LOCAL: Subjects = 1 << 2;
    pub const PARAMETER: Subjects = 1 << 3;
    pub const FIELD: Subjects = 1 << 4;
    pub const TYPEDEF: Subjects = 1 << 5;
    pub const STRUCT: Subjects = 1 << 6;
    pub const UNION: Subjects = 1 << 7;
    pub const ENUM: Subjects = 1 << 8;
    pub const ENUMERATOR: Subjects = 1 << 9;
    pub const LABEL: Subjects = 1 << 10;
    pub const BLOCK: Subjects = 1 << 11;
    /// Anything whose type is a function, or a pointer to one.
    pub const CALLABLE: Subjects = 1 << 12;
    /// The same, with a prototype.
    pub const PROTOTYPED: Subjects = 1 << 13;
    pub const THREAD_LOCAL: Subjects = 1 << 14;
    pub const STATEMENT: Subjects = 1 << 15;
    pub const LOOP: Subjects = 1 << 16;
    pub const EMPTY_STATEMENT: Subjects = 1 << 17;
    pub const RETURN: Subjects = 1 << 18;
    /// Nothing in C is one of these two.
    pub const CXX: Subjects = 1 << 19;
    pub const OBJC: Subjects = 1 << 20;
    /// Another subject is an error, not a warning.
    pub const ONLY: Subjects = 1 << 31;

    pub const VARIABLE: Subjects = GLOBAL | LOCAL | PARAMETER;
    pub const RECORD: Subjects = STRUCT | UNION;
    pub const TAG: Subjects = RECORD | ENUM;
    pub const DECLARATION: Subjects = (BLOCK << 1) - 1;
    pub const ANY_STATEMENT: Subjects = STATEMENT | LOOP | EMPTY_STATEMENT | RETURN;

    /// Wider classes come before the ones that they cover.
    const NAMES: &[(Subjects, &str)] = &[
        (DECLARATION, "declarations"),
        (FUNCTION, "functions"),
        (CALLABLE, "functions and function pointers"),
        (PROTOTYPED, "functions with a prototype"),
        (GLOBAL | LOCAL, "variables"),
        (GLOBAL, "variables with static storage"),
        (LOCAL, "local variables"),
        (THREAD_LOCAL, "thread-local variables"),
        (PARAMETER, "parameters"),
        (FIELD, "members"),
        (TYPEDEF, "typedefs"),
        (STRUCT, "structures"),
        (UNION, "unions"),
        (ENUM, "enumerations"),
        (ENUMERATOR, "enumerators"),
        (LABEL, "labels"),
        (BLOCK, "blocks"),
        (STATEMENT, "statements"),
        (LOOP, "`for`, `while` and `do` loops"),
        (EMPTY_STATEMENT, "empty statements"),
        (RETURN, "`return` statements"),
        (CXX, "C++ declarations"),
        (OBJC, "Objective-C declarations"),
    ];

    pub fn describe(mut subjects: Subjects) -> String {
        let mut names = Vec::new();
        for &(class, name) in NAMES {
            if subjects & class == class {
                names.push(name);
                subjects &= !class;
            }
        }
        match names.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
            _ => names.concat(),
        }
    }
}
