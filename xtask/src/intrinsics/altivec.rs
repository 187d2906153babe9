//! AltiVec's `vector bool` and `vector pixel` are types of their own in clang but not in rcfe, so no
//! signature can be held against the other's. Instead, rcfe must take a call of each of clang's
//! overloads, and give it the same type.

use rcfe_platform::intrinsics::{Intrinsic, Parameter};

use super::Functions;
use super::declared::{Declared, Names};
use super::probe::Probe;

fn in_rcfe(ty: &str) -> String {
    let ty = ty.replace("__pixel unsigned short", "__pixel");
    ty.replace("__bool unsigned", "__bool").trim().into()
}

pub fn calls(declared: &Names, functions: &Functions) -> Probe {
    let mut probe = Probe::new("altivec.h");
    for (name, ours) in functions {
        let Some(Declared::Functions(theirs)) = declared.get(name) else { continue };
        // Clang's own limits on a constant aren't in its declaration.
        let constant = |index: usize| {
            let limited = ours.iter().find_map(|it| it.parameters.get(index)?.constant.as_ref());
            Some(limited?.bounds()?.0.to_string())
        };
        for (ty, _) in theirs {
            let (result, list) = ty.trim_end_matches(')').split_once('(').unwrap_or_default();
            let types = list.split(',').filter(|&it| it != "void");
            let function = Intrinsic {
                result: in_rcfe(result),
                parameters: types.map(|ty| Parameter { ty: in_rcfe(ty), constant: None }).collect(),
                ..ours[0].clone()
            };
            probe.call(&format!("{name}: clang has `{ty}`"), name, &function, constant);
        }
    }
    probe
}
