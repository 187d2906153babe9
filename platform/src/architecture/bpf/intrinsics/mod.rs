//! The builtins with which a BPF program asks about the types of the kernel that loads it.

use crate::intrinsics::Table;

pub(crate) static TABLES: &[&Table] = &[&Table {
    text: "
[]
- - u32 preserve_field_info(unread, 0..5)
- - unsigned long {btf_type_id,preserve_enum_value}(unread, 0..1)
- - unsigned long preserve_type_info(unread, 0..2)
- - u64 bpf_load_{byte,half,word}(void*, u64)
",
    ..Table::BUILTINS
}];
