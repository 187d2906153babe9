//! The signature of `main` (C23 5.1.2.3.2).

use rcfe_ast::{Decl, DeclId, StorageClass, Type};
use rcfe_base::messages;

use super::specifiers::{NOT_ALLOWED, Specified};
use crate::Sema;

messages! {
    MAIN_SPECIFIER: Warning("main") "`main` should not be {}";
    MAIN_RESULT: Extension("main-return-type") "`main` should return `int`";
    MAIN_RESULT_STRICT: Error "`main` must return `int`";
    MAIN_PARAMETER: Error "parameter {} of `main` must have the type `{}`";
    MAIN_PARAMETER_COUNT: Error "`main` cannot have {} parameters";
    MAIN_ONE_PARAMETER: Warning("main") "`main` should have no parameters, or at least two";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn check_main(&mut self, decl: DeclId, specified: &Specified) {
        let Decl { ty, location, .. } = self.decls[decl];
        let Some(function) = self.types.as_function(ty) else { return };
        if let Some(at) = specified.inline {
            self.report(NOT_ALLOWED.with(at, &[&"inline", &"on `main`"]));
        }
        if let Some((StorageClass::Static, at)) = specified.storage {
            self.report(MAIN_SPECIFIER.with(at, &[&"`static`"]));
        }
        if let Some(at) = specified.noreturn {
            self.report(MAIN_SPECIFIER.with(at, &[&"`_Noreturn`"]));
        }
        if function.is_variadic {
            self.report(MAIN_SPECIFIER.with(location, &[&"variadic"]));
        }
        if !self.language.gnu && !self.types.same(function.result, Type::INT) {
            self.reject(decl, MAIN_RESULT_STRICT.at(self.decls[decl].span.first));
        } else if !self.types.same_unqualified(function.result, Type::INT) {
            self.report(MAIN_RESULT.at(self.decls[decl].span.first));
        }
        // Darwin passes a fourth list of strings.
        let most =
            if self.types.target.system == rcfe_platform::target::System::Darwin { 4 } else { 3 };
        match function.parameters.len() {
            1 => self.report(MAIN_ONE_PARAMETER.at(location)),
            count if count > most => {
                self.reject(decl, MAIN_PARAMETER_COUNT.with(location, &[&count]))
            }
            _ => {}
        }
        for (index, &parameter) in function.parameters.iter().enumerate().take(most) {
            let character =
                self.types.pointee(parameter).and_then(|string| self.types.pointee(string));
            let (found, expected, spelling) = match index {
                0 => (Some(parameter), Type::INT, "int"),
                _ => (character, Type::CHAR, "char **"),
            };
            if !found.is_some_and(|found| self.types.same_unqualified(found, expected)) {
                self.reject(decl, MAIN_PARAMETER.with(location, &[&(index + 1), &spelling]));
            }
        }
    }
}
