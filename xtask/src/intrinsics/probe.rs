//! C files whose every line asks a compiler one question.

use std::collections::BTreeMap;
use std::fmt::Write;

use rcfe_platform::intrinsics::Intrinsic;

/// A file, and the name that each of its lines is about.
pub struct Probe {
    pub text: String,
    subjects: Vec<String>,
}

/// A table's vectors are written as `float x4`.
fn in_c(ty: &str) -> String {
    match ty.rsplit_once(" x").filter(|(_, lanes)| lanes.parse::<u32>().is_ok()) {
        Some((lane, lanes)) => {
            format!("{lane} __attribute__((vector_size({lanes} * sizeof({lane}))))")
        }
        None => ty.into(),
    }
}

/// The function's type, as clang prints it.
pub fn type_of(function: &Intrinsic) -> String {
    let types: Vec<_> = function.parameters.iter().map(|parameter| in_c(&parameter.ty)).collect();
    let list = if types.is_empty() { "void".into() } else { types.join(", ") };
    format!("{} ({list})", in_c(&function.result))
}

impl Probe {
    pub fn new(header: &str) -> Self {
        let mut probe = Self { text: String::new(), subjects: Vec::new() };
        probe.add("", &format!("#include <stddef.h>\n#include <{header}>"));
        probe
    }

    pub fn add(&mut self, subject: &str, lines: &str) {
        for line in lines.lines() {
            _ = writeln!(self.text, "{line}");
            self.subjects.push(subject.into());
        }
    }

    /// Calls `function`, with `argument` choosing what stands for each parameter that isn't `a0`,
    /// `a1` and so on. The call's type must be the function's result.
    pub fn call(
        &mut self,
        subject: &str,
        name: &str,
        function: &Intrinsic,
        argument: impl Fn(usize) -> Option<String>,
    ) {
        let (mut parameters, mut arguments) = (vec!["int unused".to_owned()], Vec::new());
        for (index, parameter) in function.parameters.iter().enumerate() {
            let ty = if parameter.ty == "any" { "int *".into() } else { in_c(&parameter.ty) };
            parameters.push(format!("{ty} a{index}"));
            arguments.push(argument(index).unwrap_or_else(|| format!("a{index}")));
        }
        let result = match function.result.as_str() {
            "same" => "int *".into(),
            "pointee" => "int".into(),
            result => in_c(result),
        };
        let mode = if function.needs == "sme2" { " __arm_streaming" } else { "" };
        let call = format!("{name}({})", arguments.join(", "));
        let (number, parameters) = (self.subjects.len(), parameters.join(", "));
        let check = format!("__builtin_types_compatible_p(__typeof__({call}), {result})");
        let line = format!(
            "void probe{number}({parameters}){mode} {{ (void){call}; _Static_assert({check}, \"\"); }}"
        );
        self.add(subject, &line);
    }

    /// The first complaint about each subject, from a compiler's `file:line:column: error: …`.
    pub fn complaints(&self, output: &str) -> BTreeMap<&str, String> {
        let mut complaints = BTreeMap::new();
        for (place, message) in output.lines().filter_map(|line| line.split_once(": error")) {
            let line = place.rsplit(':').nth(1).and_then(|line| line.parse::<usize>().ok());
            let subject = line.and_then(|line| self.subjects.get(line - 1));
            complaints.entry(subject.map_or("", String::as_str)).or_insert(message.to_owned());
        }
        complaints
    }

    /// The subjects without a complaint.
    pub fn accepted(&self, output: &str) -> Vec<&str> {
        let complaints = self.complaints(output);
        let subjects = self.subjects.iter().map(String::as_str);
        subjects.filter(|it| !it.is_empty() && !complaints.contains_key(it)).collect()
    }
}
