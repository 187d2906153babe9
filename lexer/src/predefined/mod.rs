//! The macros that clang 22 predefines, looked up by name when the name is first met.

mod fixed_point;
mod floating;
mod integer;

use std::borrow::Cow;

use rcfe_platform::macros::{Macros, entries};
use rcfe_platform::{Language, Target};

use crate::opencl_macros;

/// The enumerations that the atomic and floating builtins take, as prefix and members.
const ENUMERATIONS: [(&str, &str); 3] = [
    ("__MEMORY_SCOPE_", "SYSTEM=0 DEVICE WRKGRP=2 WVFRNT=3 SINGLE=4 CLUSTR=5"),
    ("__OPENCL_MEMORY_SCOPE_", "WORK_ITEM=0 WORK_GROUP DEVICE=2 ALL_SVM_DEVICES=3 SUB_GROUP=4"),
    (
        "__FPCLASS_",
        "SNAN=0x0001 QNAN=0x0002 NEGINF=0x0004 NEGNORMAL=0x0008 NEGSUBNORMAL=0x0010 NEGZERO=0x0020
        POSZERO=0x0040 POSSUBNORMAL=0x0080 POSNORMAL=0x0100 POSINF=0x0200",
    ),
];

pub(crate) struct Predefined<'s> {
    language: &'s Language,
    target: &'s Target,
    listed: Macros<'s>,
}

/// Each of `types` with each of `properties`, as in `__FLT_MAX__`.
fn each_property<'t>(
    types: impl Iterator<Item: AsRef<str>> + 't,
    properties: &'t str,
) -> impl Iterator<Item = String> + 't {
    types.flat_map(move |ty| {
        properties.split_ascii_whitespace().map(move |it| format!("__{}_{it}__", ty.as_ref()))
    })
}

impl<'s> Predefined<'s> {
    pub(crate) fn new(language: &'s Language, target: &'s Target) -> Self {
        Self { language, target, listed: Macros::new(language, target) }
    }

    /// What follows `#define name`.
    pub(crate) fn definition(&self, name: &[u8]) -> Option<Cow<'static, str>> {
        if self.language.is_opencl()
            && let Some(definition) = opencl_macros::definition(name, self.language, self.target)
        {
            return Some(definition);
        }
        // Only a few names outside the reserved ones are predefined, such as `linux` and `WIN32`.
        if !matches!(
            name,
            [b'_', ..] | [b'A'..=b'Z', b'A'..=b'Z', ..] | [b'a'..=b'z', _, _, _] | b"linux"
        ) {
            return None;
        }
        self.listed.definition(name).or_else(|| self.computed(name)).map(Cow::from)
    }

    /// Every name that may have a [`Predefined::definition`].
    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.listed.names().map(String::from).collect();
        names.push("__VERSION__".into());
        for (prefix, members) in ENUMERATIONS {
            names.extend(entries(members).map(|(member, _)| format!("{prefix}{member}")));
        }
        names.extend(integer::names());
        names.extend(floating::names());
        names.extend(each_property(fixed_point::type_names(), "FBIT IBIT EPSILON MAX MIN"));
        names
    }

    fn computed(&self, name: &[u8]) -> Option<String> {
        let [b'_', b'_', b'A'..=b'Z', ..] = name else { return None };
        let name = str::from_utf8(name).ok()?;
        let stem = name.strip_prefix("__")?;
        let member = |&(prefix, members): &(&str, &'static str)| {
            let member = name.strip_prefix(prefix)?;
            entries(members).find(|entry| entry.0 == member).map(|(_, value)| format!(" {value}"))
        };
        match stem.strip_suffix("__") {
            Some("VERSION") => Some(r#" "rcfe, compatible with Clang 22.1.8""#.into()),
            Some(stem) => self
                .integer_property(stem)
                .or_else(|| self.floating_property(stem))
                .or_else(|| self.language.fixed_point.then(|| fixed_point::property(stem))?),
            None => self.integer_function(stem).or_else(|| ENUMERATIONS.iter().find_map(member)),
        }
    }

    /// `__FLT_EVAL_METHOD__`
    pub(crate) fn evaluation_method(&self) -> u8 {
        self.target.evaluation_method
    }
}
