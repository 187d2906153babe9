//! The vendors' intrinsics and each machine's builtins, declared from the platform's tables when a
//! name is first used.
//!
//! A built-in header only says `#pragma rcfe intrinsics "name.h"`, which makes its rows visible.

mod emitted;
mod operands;
mod overload;
mod types;

use std::rc::Rc;

use rcfe_ast::{DeclId, FunctionType, Type};
use rcfe_base::{Location, Symbol};
use rcfe_platform::intrinsics::{self, BUILT_IN, Intrinsic, MICROSOFT};
use rcfe_platform::{Language, Target};
use rustc_hash::FxHashMap;

use crate::Sema;

#[derive(Default)]
pub(crate) struct State {
    headers: Vec<&'static str>,
    /// The functions that have been declared.
    declared: FxHashMap<DeclId, Rc<Intrinsic>>,
    /// The overloads of each name that has been called, with their types.
    overloads: FxHashMap<Symbol, overload::Overloads>,
    /// The lanes of the sizeless vectors.
    lanes: FxHashMap<Type, Type>,
    doubts: emitted::Doubts,
}

/// What the name of a called intrinsic stands for.
pub(crate) enum Found {
    Function(DeclId),
    Overloads,
}

fn needs_no_header(header: &str, language: &Language) -> bool {
    header == BUILT_IN || header == MICROSOFT && language.microsoft
}

/// Whether `name` is one of the machine's builtins.
pub(crate) fn is_builtin(name: &str, language: &Language, target: &Target) -> bool {
    !intrinsics::find(name, target, |header| needs_no_header(header, language)).is_empty()
}

impl<'a> Sema<'_, 'a> {
    pub(crate) fn include_intrinsics(&mut self, header: &'static str) {
        if !self.intrinsics.headers.contains(&header) {
            self.intrinsics.headers.push(header);
        }
    }

    /// Declares the intrinsic that an unbound `name` denotes. An overloaded name stays unbound.
    pub(crate) fn find_intrinsic(&mut self, name: Symbol, at: Location) -> Option<Found> {
        if self.intrinsics.overloads.contains_key(&name) {
            return Some(Found::Overloads);
        }
        let mut found = intrinsics::find(self.session.name(name), &self.types.target, |header| {
            needs_no_header(header, self.language) || self.intrinsics.headers.contains(&header)
        });
        if found.first()?.is_overload {
            self.add_overloads(name, found);
            return Some(Found::Overloads);
        }
        let intrinsic = Rc::new(found.swap_remove(0));
        let ty = self.intrinsic_type(&intrinsic);
        let decl = self.declare_implicit_function(name, ty, Location::NONE);
        if intrinsic.header == BUILT_IN || intrinsic.parameters.iter().any(|it| it.is_untyped()) {
            self.mark_machine_builtin(decl, at);
        }
        self.intrinsics.declared.insert(decl, intrinsic);
        Some(Found::Function(decl))
    }

    /// Those that take `any` value are variadic from there on, and have a rule of their own.
    fn intrinsic_type(&mut self, intrinsic: &Intrinsic) -> Type {
        let typed = intrinsic.parameters.iter().take_while(|parameter| !parameter.is_untyped());
        let parameters: Vec<_> = typed.map(|parameter| self.written_type(&parameter.ty)).collect();
        let is_variadic = intrinsic.is_variadic || parameters.len() < intrinsic.parameters.len();
        let result = match intrinsic.result.as_str() {
            "same" | "pointee" => Type::VOID,
            result => self.written_type(result),
        };
        let function = FunctionType::prototype(result, &parameters, is_variadic);
        self.types.function(function, &self.session.allocator)
    }

    /// The header that would declare the unknown function `name`.
    #[cold]
    pub(crate) fn header_of_intrinsic(&self, name: &str) -> Option<&'static str> {
        let found = intrinsics::find(name, &self.types.target, |header| header.ends_with(".h"));
        Some(found.first()?.header)
    }
}
