//! Writes a program's bindings as a header for C11 and C++11.
//!
//! Each type is guarded by a macro that is named after its definition. So the headers of two files
//! can be included together and share the types that they have alike, while two types of one name
//! that differ are an error.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::program::{File, Layout, Program};
use crate::Value;
use crate::names::{Namespace, identifier, is_among};
use crate::reflection::shape::{Passing, Scalar, Shape, Vector};
use crate::reflection::{Constant, Enum, Kernel};
use crate::rust::layout::{Member, Representation};

/// What stands before a declared name, and what after.
type Declarator = (String, String);

struct Generator {
    /// Types, functions and constants, which macros make one namespace.
    names: Namespace,
    /// The name and the alignment of each record.
    records: Vec<(String, u64)>,
    enums: Vec<Option<String>>,
    /// The constants that are written, each with its value.
    constants: FxHashSet<(String, String)>,
    text: String,
}

/// The words of C and C++ that OpenCL C lacks, what the header itself uses, and
/// the macros and types that a host can hardly be without.
fn is_reserved(name: &str) -> bool {
    let words = "alignas alignof and and_eq asm bitand bitor bool catch class compl concept
        const_cast consteval constexpr constinit decltype delete dynamic_cast explicit export false
        friend mutable namespace new noexcept not not_eq nullptr offsetof operator or or_eq private
        protected public reinterpret_cast requires size_t static_assert static_cast template this
        thread_local throw true try typeid typename typeof using virtual wchar_t xor xor_eq NULL
        clSetKernelArg errno linux unix int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t
        uint64_t";
    is_among(words, name)
        || name.starts_with("rcfe_") && !name.contains(char::is_numeric) && !name.ends_with('_')
}

pub fn write(program: &Program<'_>) -> String {
    let mut generator = Generator {
        names: Namespace::new(is_reserved),
        records: Vec::new(),
        enums: Vec::new(),
        constants: FxHashSet::default(),
        text: include_str!("prologue.h.in").into(),
    };
    program.enums.iter().for_each(|it| generator.write_enum(it));
    program.records.iter().for_each(|it| generator.write_record(it));
    let mut aliases = FxHashSet::default();
    for (name, shape) in program.files.iter().flat_map(File::aliases) {
        if aliases.insert((name, shape.clone())) {
            let ((ty, _), _) = generator.declarator(&shape);
            emit!(&mut generator.text, "typedef {ty} {};\n", generator.names.claim(name));
        }
    }
    for file in &program.files {
        generator.write_functions(file);
    }
    // Macros come last, where they can't change the text above.
    for file in &program.files {
        file.macros().for_each(|constant| generator.write_macro(constant));
    }
    generator.text
}

impl Generator {
    /// Writes `text` so that it counts once, however many headers have it.
    fn write_once(&mut self, name: &str, text: &str) {
        let guard =
            format!("RCFE_{}_{:08X}", identifier(name), FxBuildHasher.hash_one(text) as u32);
        emit!(&mut self.text, "#ifndef {guard}\n#define {guard}\n{text}#endif\n");
    }

    fn write_enum(&mut self, enumeration: &Enum) {
        let text = &mut String::new();
        let name = (!enumeration.name.is_empty()).then(|| self.names.claim(&enumeration.name));
        if let (Some(name), ((ty, extent), _)) = (&name, scalar_declarator(enumeration.scalar)) {
            emit!(text, "typedef {ty} {name}{extent};");
        }
        for enumerator in &enumeration.enumerators {
            match (self.names.claim(&enumerator.name), &enumerator.value) {
                (name, &Value::Integer(value)) if i32::try_from(value).is_ok() => {
                    emit!(text, "enum {{ {name} = {value} }};");
                }
                (name, _) => emit!(text, "#define {name} {}", literal(enumerator)),
            }
        }
        self.write_once(&enumeration.name, text);
        self.enums.push(name);
    }

    /// A declarator for a shape, and the alignment that the host gives it.
    fn declarator(&self, shape: &Shape) -> (Declarator, u64) {
        let array = |((ty, extent), align): (Declarator, u64), count| {
            ((ty, format!("[{count}]{extent}")), align)
        };
        match *shape {
            Shape::Enum(index, scalar) if let Some(name) = &self.enums[index] => {
                ((name.clone(), String::new()), scalar_declarator(scalar).1)
            }
            Shape::Scalar(scalar) | Shape::Bits(scalar) | Shape::Enum(_, scalar) => {
                scalar_declarator(scalar)
            }
            Shape::Vector(vector @ Vector { element, lanes, size, .. }) => {
                let is_standard = matches!(lanes, 2 | 3 | 4 | 8 | 16) && element.size <= 8;
                match is_standard && element.stem != "bfloat" {
                    true => ((format!("cl_{}", vector.name()), String::new()), size),
                    false => array(scalar_declarator(element), size / element.size),
                }
            }
            Shape::Array(ref element, count) => array(self.declarator(element), count),
            Shape::Record(index) => {
                let (name, align) = self.records[index].clone();
                ((name, String::new()), align)
            }
            Shape::Bytes(count) => array(scalar_declarator(Scalar::BYTE), count),
        }
    }

    fn write_record(&mut self, record: &Layout) {
        let (name, mut names) = (self.names.claim(&record.name), Namespace::new(is_reserved));
        let members = record.slots.iter().map(|slot| {
            let (ty, align) = self.declarator(&slot.shape);
            Member {
                name: names.claim(&slot.name),
                ty,
                offset: slot.offset,
                size: slot.size,
                align,
            }
        });
        let members: Vec<_> = members.collect();
        let plain = Representation { size: record.size, align: record.align, is_packed: false };
        let is_packed = !plain.suits(&members);
        let mut bytes = |offset, size| {
            let (name, ty) =
                (names.claim(&format!("_padding{offset}")), self.declarator(&Shape::Bytes(size)).0);
            Member { name, ty, offset, size, align: 1 }
        };
        let representation = if is_packed { Representation { align: 1, ..plain } } else { plain };
        let all = match record.is_union {
            true => members.iter().cloned().chain([bytes(0, record.size)]).collect(),
            false => representation.padded(members.clone(), bytes),
        };
        let (text, keyword) =
            (&mut String::new(), if record.is_union { "union" } else { "struct" });
        *text += if is_packed { "#pragma pack(push, 1)\n" } else { "" };
        emit!(text, "typedef {keyword} RCFE_ALIGNED({}) {name} {{", record.align);
        for Member { name, ty: (ty, extent), .. } in &all {
            emit!(text, "    {ty} {name}{extent};");
        }
        emit!(text, "}} {name};");
        *text += if is_packed { "#pragma pack(pop)\n" } else { "" };
        emit!(text, "RCFE_ASSERT(sizeof({name}) == {});", record.size);
        emit!(text, "RCFE_ASSERT(RCFE_ALIGNOF({name}) == {});", record.align);
        for (Member { name: field, offset, .. }, slot) in members.iter().zip(&record.slots) {
            emit!(text, "RCFE_ASSERT(offsetof({name}, {field}) == {offset});");
            for bit_field in &slot.bit_fields {
                let (first, last) = (bit_field.bits.start, bit_field.bits.end - 1);
                emit!(
                    text,
                    "/* Its bits {first} to {last} are {}. */",
                    identifier(&bit_field.name)
                );
            }
        }
        self.write_once(&name, text);
        self.records.push((name, record.align));
    }

    fn write_functions(&mut self, file: &File<'_>) {
        let (text, stem) = (&mut String::new(), file.stem());
        if let Some((source, options)) = &file.interface.details.program {
            emit!(text, "/* The text to build, which needs no include folder, and its options. */");
            for (what, value) in [("source", source), ("options", options)] {
                let name = self.names.claim(&format!("{stem}_{what}"));
                let lines = value
                    .split_inclusive('\n')
                    .map(|it| format!("\n        {}", string(it.as_bytes())));
                let lines: String = lines.collect();
                emit!(
                    text,
                    "static inline const char *{name}(void) {{\n    return \"\"{lines};\n}}\n"
                );
            }
        }
        for kernel in file.interface.kernels {
            self.write_setter(text, file, kernel);
        }
        self.write_once(&stem, text);
    }

    /// Writes a function that sets every argument, and returns the first failure.
    fn write_setter(&mut self, text: &mut String, file: &File<'_>, kernel: &Kernel) {
        let mut names = Namespace::new(is_reserved);
        let (mut parameters, body) = ("cl_kernel rcfe_kernel".to_owned(), &mut String::new());
        for (index, (mut name, passing)) in file.parameters(kernel).into_iter().enumerate() {
            name += if matches!(passing, Passing::Local(_)) { "_count" } else { "" };
            // A parameter must not hide the type of a later one.
            name += if self.names.contains(&name) || name.starts_with("cl_") { "_" } else { "" };
            let name = names.claim(&name);
            let (ty, extent) = match &passing {
                Passing::Value(shape) => self.declarator(shape).0,
                Passing::Local(_) => ("size_t".into(), String::new()),
                Passing::Handle("Sampler") => ("cl_sampler".into(), String::new()),
                Passing::Handle("Queue") => ("cl_command_queue".into(), String::new()),
                Passing::Buffer(_) | Passing::Handle(_) => ("cl_mem".into(), String::new()),
            };
            let value = match &passing {
                Passing::Local(element) => {
                    let ((ty, extent), _) =
                        self.declarator(element.as_ref().unwrap_or(&Shape::Bytes(1)));
                    format!("{name} * sizeof({ty}{extent}), NULL")
                }
                _ => format!(
                    "sizeof({ty}{extent}), {}{name}",
                    if extent.is_empty() { "&" } else { "" }
                ),
            };
            parameters += &format!(", {ty} {name}{extent}");
            emit!(body, "    if (rcfe_status == CL_SUCCESS)");
            emit!(body, "        rcfe_status = clSetKernelArg(rcfe_kernel, {index}, {value});");
        }
        let name = self.names.claim(&format!("{}_set_arguments", kernel.name));
        emit!(text, "static inline cl_int {name}({parameters}) {{");
        emit!(text, "    cl_int rcfe_status = rcfe_kernel ? CL_SUCCESS : CL_INVALID_KERNEL;");
        emit!(text, "{body}    return rcfe_status;\n}}\n");
    }

    fn write_macro(&mut self, constant: &Constant) {
        let value = literal(constant);
        if self.constants.insert((constant.name.clone(), value.clone())) {
            emit!(&mut self.text, "#define {} {value}", self.names.claim(&constant.name));
        }
    }
}

fn scalar_declarator(scalar: Scalar) -> (Declarator, u64) {
    match scalar.stem {
        _ if scalar.size > 8 => (("cl_ulong".into(), "[2]".into()), 8),
        "bfloat" => (("cl_ushort".into(), String::new()), 2),
        stem => ((format!("cl_{stem}"), String::new()), scalar.size),
    }
}

fn literal(constant: &Constant) -> String {
    let scalar = constant.scalar.map_or("i64", |scalar| scalar.rust);
    match constant.value {
        Value::Integer(value)
            if i64::try_from(value).is_err() && u64::try_from(value).is_err()
                || constant.digits.is_some() =>
        {
            let (sign, bits) =
                (if scalar == "u128" { "unsigned " } else { "" }, value.cast_unsigned());
            format!(
                "(({sign}__int128)((unsigned __int128){}ULL << 64 | {}ULL))",
                bits >> 64,
                bits as u64
            )
        }
        Value::Integer(value) => {
            let suffix = match scalar {
                "u32" => "U",
                "u64" | "u128" => "ULL",
                _ if value > i64::MAX.into() => "ULL",
                "i64" | "i128" => "LL",
                _ => "",
            };
            // The least value of a type has no literal.
            if value < 0 {
                format!("(-{}{suffix} - 1)", !value)
            } else {
                format!("{value}{suffix}")
            }
        }
        Value::Float(value) if value.is_nan() => "CL_NAN".into(),
        Value::Float(value) if value.is_infinite() => {
            format!("({}CL_INFINITY)", if value < 0.0 { "-" } else { "" })
        }
        Value::Float(value) if constant.scalar.is_some_and(|it| it.size <= 4) => {
            format!("({:?}f)", value as f32)
        }
        Value::Float(value) => format!("({value:?})"),
        Value::String(ref bytes) => string(bytes),
    }
}

/// A string literal. `?` is escaped since it may start a trigraph.
fn string(bytes: &[u8]) -> String {
    let escaped = |&byte: &u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b'\n' => "\\n".into(),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", String::from_iter(bytes.iter().map(escaped)))
}
