//! `out-of-bounds`, `uninitialized-local`, `uninitialized-element` and `misaligned-cast`: accesses
//! that don't fit their object.

use rcfe_analysis::simulation::Use;
use rcfe_ast::AddressSpace;
use rcfe_base::{Diagnostic, Message, Span, messages};

use super::witness::Witness;

messages! {
    BEFORE_START: Warning("out-of-bounds") "{} lies before the start of `{}`";
    PAST_END: Warning("out-of-bounds") "{} lies past the end of `{}`";
    OVER_END: Warning("out-of-bounds") "the {} bytes from {} reach past the end of `{}`";
    OUTSIDE_PART: Warning("out-of-bounds") "index {} is outside {}, which has {} elements";
    UNSET_LOCAL: Warning("uninitialized-local") "{} is read before any work-item has stored it";
    UNSET_ELEMENT: Warning("uninitialized-element") "{} is read before it is stored";
    WEAK_OBJECT: Warning("misaligned-cast") "`{}` is aligned to {} bytes, but is used as vectors that need {}";
    ODD_OFFSET: Warning("misaligned-cast") "a vector that needs an alignment of {} bytes is used at {}, {} bytes into `{}`";
}

pub(super) static MESSAGES: [&Message; 4] = [&PAST_END, &UNSET_LOCAL, &UNSET_ELEMENT, &ODD_OFFSET];

/// Says who makes the access, and how it is reached.
fn at_access(witness: &Witness<'_, '_>, diagnostic: Diagnostic) -> Diagnostic {
    let access = &witness.finding.access;
    let diagnostic = match diagnostic.primary.span == access.span {
        true => diagnostic.label(witness.deed(access, access)),
        false => diagnostic.also(access.span, witness.deed(access, access)),
    };
    witness.add_calls(diagnostic, &[access])
}

fn at_declaration(witness: &Witness<'_, '_>, diagnostic: Diagnostic) -> Diagnostic {
    let Some(decl) = witness.finding.object.map(|it| &witness.unit.decls[it]) else {
        return diagnostic;
    };
    diagnostic.also(decl.location, format!("declared here as `{}`", witness.unit.spell(decl.ty)))
}

pub(super) fn outside(witness: &Witness<'_, '_>) -> Diagnostic {
    let (finding, element, object) = (witness.finding, witness.element(), witness.object());
    let span = finding.access.span;
    let diagnostic = match finding.object_size {
        _ if finding.offset < 0 => BEFORE_START.with(span, &[&element, &object]),
        Some(size) if finding.offset < size.into() => {
            OVER_END.with(span, &[&finding.size, &element, &object])
        }
        _ => PAST_END.with(span, &[&element, &object]),
    };
    let help = match finding.offset {
        ..0 => {
            "make the access only where the index isn't negative: under an `if` or a `?:`, since `select` evaluates both choices"
        }
        _ => "make the array longer, or keep the index below its length",
    };
    at_declaration(witness, at_access(witness, diagnostic)).help(help)
}

pub(super) fn outside_part(witness: &Witness<'_, '_>, index: i64, length: i64) -> Diagnostic {
    let diagnostic =
        OUTSIDE_PART.with(witness.finding.access.span, &[&index, &witness.element(), &length]);
    let access = &witness.finding.access;
    let diagnostic =
        diagnostic.label(format!("{} has that index here", witness.who(access.item, access.item)));
    at_declaration(witness, witness.add_calls(diagnostic, &[access]))
        .help("make the array longer, or keep the index in its range")
}

pub(super) fn unset(witness: &Witness<'_, '_>) -> Diagnostic {
    let (message, help) = match witness.finding.space {
        AddressSpace::Local => (
            &UNSET_LOCAL,
            "`local` memory doesn't start at zero: store it first, with a barrier before other work-items read it",
        ),
        _ => (&UNSET_ELEMENT, "store it first, or give the array an initializer such as `= {0}`"),
    };
    let diagnostic = message.with(witness.finding.access.span, &[&witness.element()]);
    at_declaration(witness, at_access(witness, diagnostic)).help(help)
}

pub(super) fn misaligned(
    witness: &Witness<'_, '_>,
    needed: u32,
    object_alignment: u32,
    cast: Option<Span>,
) -> Diagnostic {
    let (finding, object) = (witness.finding, witness.object());
    let span = cast.unwrap_or(finding.access.span);
    let function = if finding.access.usage == Use::Read { "vload" } else { "vstore" };
    let by_function =
        format!("use the `{function}` functions, which need only an element's alignment");
    if object_alignment >= needed {
        let diagnostic =
            ODD_OFFSET.with(span, &[&needed, &witness.element(), &finding.offset, &object]);
        return at_access(witness, diagnostic).help(by_function);
    }
    let diagnostic =
        at_access(witness, WEAK_OBJECT.with(span, &[&object, &object_alignment, &needed]));
    at_declaration(witness, diagnostic).help(format!(
        "declare `{object}` with `__attribute__((aligned({needed})))`, or {by_function}"
    ))
}
