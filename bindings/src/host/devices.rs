//! Makes one description serve several devices, or says why it can't.

use rustc_hash::FxHashMap;

use super::program::{File, Program};
use crate::Omission;
use crate::omission::printable;
use crate::reflection::{Description, Kernel};

/// Drops from `kept` the constants that have other values in `other`, the same unit on another
/// device or in another variant. The error says what has another layout there. `devices` names the two.
pub fn reconcile(
    kept: &mut Description,
    other: &Description,
    devices: [&str; 2],
) -> Result<(), String> {
    let between = printable(&format!("between `{}` and `{}`", devices[0], devices[1]));
    if let Some(what) = first_difference(&Program::new([(&*kept).into(), other.into()])) {
        return Err(format!(
            "one set of bindings can't serve both: {what} differs {between}; \
            use types of one size, or write bindings for each"
        ));
    }
    let values: FxHashMap<_, _> = other.constants.iter().map(|it| (&it.name, &it.value)).collect();
    // Unlike the values, their texts are equal if both are NaN.
    let is_same = |one, other| one == other || format!("{one:?}") == format!("{other:?}");
    for constant in std::mem::take(&mut kept.constants) {
        if values
            .get(&constant.name)
            .is_none_or(|&other| is_same(other.clone(), constant.value.clone()))
        {
            kept.constants.push(constant);
        } else {
            let message = format!("`{}` is left out: its value differs {between}", constant.name);
            kept.details.omissions.push(Omission { place: printable(&kept.details.path), message });
        }
    }
    let memory: FxHashMap<_, _> =
        other.kernels.iter().map(|it| (&it.name, it.local_memory_bytes)).collect();
    for kernel in &mut kept.kernels {
        let other = memory.get(&kernel.name).copied().unwrap_or(0);
        kernel.local_memory_bytes = kernel.local_memory_bytes.max(other);
    }
    Ok(())
}

fn first_difference(program: &Program<'_>) -> Option<String> {
    let [kept, other] = &program.files[..] else { return None };
    if kept.interface.details.is_big_endian != other.interface.details.is_big_endian {
        return Some("the order of bytes".into());
    }
    let records = |file: &File<'_>| -> Vec<_> {
        file.records.iter().map(|&index| (program.records[index].name.clone(), index)).collect()
    };
    let enums = |file: &File<'_>| -> Vec<_> {
        let named = |&index: &usize| {
            let names = program.enums[index].enumerators.iter().map(|it| &it.name);
            let name =
                std::iter::once(&program.enums[index].name).chain(names).find(|it| !it.is_empty());
            (name.cloned().unwrap_or_default(), index)
        };
        file.enums.iter().map(named).collect()
    };
    let kernels = |file: &File<'_>| -> Vec<_> {
        let signature =
            |it: &Kernel| (it.name.clone(), (file.parameters(it), it.reqd_work_group_size));
        file.interface.kernels.iter().map(signature).collect()
    };
    let enumeration = first_unlike(enums(kept), enums(other));
    (enumeration.map(|name| format!("the enumeration of `{name}`")))
        .or_else(|| {
            first_unlike(records(kept), records(other)).map(|it| format!("the layout of `{it}`"))
        })
        .or_else(|| {
            first_unlike(kernels(kept), kernels(other)).map(|it| format!("the signature of `{it}`"))
        })
}

/// The first name that both lists have, but never with the same item.
fn first_unlike<T: PartialEq>(ones: Vec<(String, T)>, others: Vec<(String, T)>) -> Option<String> {
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    others.into_iter().for_each(|(name, item)| by_name.entry(name).or_default().push(item));
    let is_unlike =
        |(name, item): &(String, T)| by_name.get(name).is_some_and(|it| !it.contains(item));
    ones.into_iter().find(is_unlike).map(|(name, _)| name)
}
