//! Writes a program's bindings as a Python module of NumPy dtypes, for PyOpenCL.

use rustc_hash::FxHashSet;

use super::program::{File, Program};
use crate::Value;
use crate::names::{Namespace, is_among};
use crate::reflection::Constant;
use crate::reflection::shape::{Passing, Scalar, Shape};

struct Generator {
    /// NumPy's sign for the device's order of bytes.
    order: char,
    records: Vec<String>,
}

/// Python's keywords, and what the module itself uses.
fn is_reserved(name: &str) -> bool {
    let words = "False None True and as assert async await class def del elif except finally from
        global import in is lambda nonlocal not or pass raise try with yield annotations Any Final Kernel
        KERNELS NamedTuple _record np dict float int list range str tuple";
    is_among(words, name)
        || name.starts_with("__") && name.ends_with("__") && !name.ends_with("___")
}

/// With several files, each one's own items are in a class named after it.
pub fn write(program: &Program<'_>) -> String {
    let is_big_endian = program.files.iter().any(|it| it.interface.details.is_big_endian);
    let mut generator = Generator { order: if is_big_endian { '>' } else { '<' }, records: vec![] };
    let (mut names, mut text) =
        (Namespace::new(is_reserved), include_str!("prologue.py.in").to_owned());
    for record in &program.records {
        let (name, mut fields) = (names.claim(&record.name), Namespace::new(|_| false));
        emit!(&mut text, "{name} = _record(\n    {},", record.size);
        for slot in &record.slots {
            let (field, format) = (fields.claim(&slot.name), generator.format(&slot.shape));
            emit!(&mut text, "    (\"{field}\", {format}, {}),", slot.offset);
        }
        emit!(&mut text, ")");
        generator.records.push(name);
    }
    let mut aliases = FxHashSet::default();
    let enums = program.enums.iter().filter(|it| !it.name.is_empty());
    let enums = enums.map(|it| (&*it.name, Shape::Scalar(it.scalar)));
    for (name, shape) in enums.chain(program.files.iter().flat_map(File::aliases)) {
        if aliases.insert((name, shape.clone())) {
            emit!(&mut text, "{} = {}", names.claim(name), generator.dtype(&shape));
        }
    }
    for file in &program.files {
        if program.files.len() == 1 {
            text += &format!("\n{}", generator.file(file, &mut names));
        } else {
            let items = generator.file(file, &mut Namespace::new(is_reserved));
            text += &format!(
                "\n\nclass {}:\n{}",
                names.claim(&file.stem()),
                crate::rust::indented(&items)
            );
        }
    }
    text
}

impl Generator {
    fn scalar(&self, scalar: Scalar) -> String {
        let kind = match scalar.stem {
            _ if scalar.size > 8 => return format!("\"V{}\"", scalar.size),
            "half" => "f",
            _ => &scalar.rust[..1],
        };
        format!("\"{}{kind}{}\"", self.order, scalar.size)
    }

    /// The format of a field. There a vector is an array of its lanes.
    fn format(&self, shape: &Shape) -> String {
        match *shape {
            Shape::Scalar(scalar) | Shape::Bits(scalar) | Shape::Enum(_, scalar) => {
                self.scalar(scalar)
            }
            Shape::Vector(vector) => {
                format!("({}, ({},))", self.scalar(vector.element), vector.lanes)
            }
            // The elements of an array follow each other without a gap, so the spare lane shows.
            Shape::Array(ref element, count) => match **element {
                Shape::Vector(it) => {
                    format!(
                        "({}, ({count}, {}))",
                        self.scalar(it.element),
                        it.size / it.element.size
                    )
                }
                _ => format!("({}, ({count},))", self.format(element)),
            },
            Shape::Record(index) => self.records[index].clone(),
            Shape::Bytes(count) => format!("(\"u1\", ({count},))"),
        }
    }

    /// A dtype of the shape's whole size. A vector is a record whose field `s` holds its lanes.
    fn dtype(&self, shape: &Shape) -> String {
        match *shape {
            Shape::Vector(it) => {
                format!("_record({}, (\"s\", {}, 0))", it.size, self.format(shape))
            }
            Shape::Record(_) => self.format(shape),
            _ => format!("np.dtype({})", self.format(shape)),
        }
    }

    fn file(&self, file: &File<'_>, names: &mut Namespace) -> String {
        let text = &mut String::new();
        emit!(text, "KERNELS: Final[dict[str, Kernel]] = {{");
        for kernel in file.interface.kernels {
            let (name, parameters) = (string(&kernel.name), file.parameters(kernel));
            let list = |item: &dyn Fn(&(String, Passing)) -> Option<String>| {
                let items = parameters.iter().map(|it| item(it).unwrap_or("None".into()));
                Vec::from_iter(items).join(", ")
            };
            let values = list(&|(_, passing)| match passing {
                Passing::Value(shape) => Some(self.dtype(shape)),
                _ => None,
            });
            let elements = list(&|(_, passing)| match passing {
                Passing::Buffer(element) | Passing::Local(element) => {
                    Some(self.dtype(element.as_ref()?))
                }
                _ => None,
            });
            let size = kernel.reqd_work_group_size.map(|[x, y, z]| format!("({x}, {y}, {z})"));
            emit!(text, "    {name}: Kernel(\n        name={name},");
            emit!(text, "        parameters=[{}],", list(&|(name, _)| Some(string(name))));
            emit!(
                text,
                "        scalar_arg_dtypes=[{values}],\n        element_dtypes=[{elements}],"
            );
            emit!(text, "        reqd_work_group_size={},", size.as_deref().unwrap_or("None"));
            emit!(text, "        local_memory_bytes={},\n    ),", kernel.local_memory_bytes);
        }
        emit!(text, "}}\n");
        let enumerators = file.interface.enums.iter().flat_map(|it| &it.enumerators);
        for constant in enumerators.chain(file.macros()) {
            emit!(text, "{} = {}", names.claim(&constant.name), literal(constant));
        }
        if let Some((source, options)) = &file.interface.details.program {
            emit!(text, "\n#: The text to build. It needs no include folder.");
            emit!(text, "{} = (\n    \"\"", names.claim("SOURCE"));
            source.split_inclusive('\n').for_each(|line| emit!(text, "    {}", string(line)));
            emit!(text, ")\n#: The options to build it with.");
            emit!(text, "{} = {}", names.claim("OPTIONS"), string(options));
        }
        std::mem::take(text)
    }
}

fn literal(constant: &Constant) -> String {
    match &constant.value {
        Value::Integer(value) => constant.digits.clone().unwrap_or_else(|| value.to_string()),
        Value::Float(value) if value.is_finite() => format!("{value:?}"),
        Value::Float(value) => format!("float(\"{value}\")"),
        Value::String(bytes) => match str::from_utf8(bytes) {
            Ok(text) => string(text),
            Err(_) => format!("b\"{}\"", bytes.escape_ascii()),
        },
    }
}

fn string(text: &str) -> String {
    let escaped = |character: char| match character {
        '"' | '\\' | '\n' | '\r' | '\t' => character.escape_default().to_string(),
        ' '..='~' => character.to_string(),
        _ => format!("\\U{:08x}", u32::from(character)),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}
