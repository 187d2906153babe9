//! The attributes that say which parameter is a format string.

use rcfe_ast::AttributeKind::{self, Format, FormatArg, ModularFormat};
use rcfe_ast::Type;
use rcfe_base::messages;

use super::lookup::without_underscores;
use super::reader::Reader;

messages! {
    NOT_VARIADIC: Warning("gcc-compat") "GCC allows attribute `{}` with a first argument to check only on {}";
}

const FORMAT_FAMILIES: &[&str] = &[
    "printf",
    "printf0",
    "scanf",
    "strftime",
    "strfmon",
    "syslog",
    "kprintf",
    "freebsd_kprintf",
    "cmn_err",
    "vcmn_err",
    "zcmn_err",
    "os_log",
    "os_trace",
    "NSString",
    "CFString",
];

impl<'a> Reader<'_, '_, 'a> {
    pub fn format_family(&self) -> Option<&'a str> {
        let family = without_underscores(self.identifier(0)?);
        match family {
            "gnu_printf" | "gnu_scanf" | "gnu_strftime" | "gnu_strfmon" => {
                family.strip_prefix("gnu_")
            }
            "gcc_diag" | "gcc_cdiag" | "gcc_cxxdiag" | "gcc_tdiag" => None,
            _ if FORMAT_FAMILIES.contains(&family) => Some(family),
            _ => self.ignore(format_args!("names an unknown family of formats, `{family}`")),
        }
    }

    /// Apple's string objects are pointers to structures.
    fn is_string(&self, ty: Type) -> bool {
        let types = &self.sema.types;
        types.pointee(ty).is_some_and(|pointee| match types.as_record(pointee) {
            Some(record) => types
                .record(record)
                .name
                .is_some_and(|name| self.sema.session.name(name) == "__CFString"),
            None => types.is_integer(pointee) && types.integer_width(pointee) == 8,
        })
    }

    pub fn format_parameter(&mut self, index: usize) -> Option<u32> {
        self.parameter_of_sort(index, "a string", Self::is_string)
    }

    pub fn format(&mut self) -> Option<AttributeKind<'a>> {
        let type_ = self.format_family()?;
        let format_idx = self.format_parameter(1)?;
        let first_arg = self.number(2)?;
        let ellipsis = self.parameter_count() + 1;
        if first_arg == 0 {
        } else if type_ == "strftime" {
            return self
                .refuse("needs 0 as its third argument, since `strftime` formats no arguments");
        } else if !self.function()?.is_variadic {
            self.complain::<()>(&NOT_VARIADIC, "a variadic function");
            self.require(first_arg > format_idx, "needs the arguments to come after the format")?;
        } else if first_arg as usize != ellipsis {
            return self.refuse(format_args!(
                "needs {ellipsis}, the position of `...`, as its third argument"
            ));
        }
        Some(Format { type_, format_idx, first_arg })
    }

    pub fn format_arg(&mut self) -> Option<AttributeKind<'a>> {
        let position = self.format_parameter(0)?;
        self.require(
            self.is_string(self.function()?.result),
            "needs a function that returns a string",
        )?;
        Some(FormatArg(position))
    }

    pub fn modular_format(&mut self) -> Option<AttributeKind<'a>> {
        let (function, implementation) = (self.identifier(0)?, self.string(1)?);
        self.list(2, |it, index| it.string(index))?;
        Some(ModularFormat { function, implementation })
    }
}
