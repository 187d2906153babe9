//! Gives a record the target's exact layout by the rules of `repr(C)`.
//!
//! A record is plain `repr(C)` where that gives the right offsets, with padding only where the
//! target leaves more room than Rust would. Otherwise it is `packed`. Rust can't put `repr(align)`
//! on a packed type, so one that is both is an aligned wrapper around its packed form.

/// A field, with the alignment that its type has in the bindings.
#[derive(Clone)]
pub(crate) struct Member<T> {
    pub(crate) name: String,
    pub(crate) ty: T,
    pub(crate) offset: u64,
    pub(crate) size: u64,
    pub(crate) align: u64,
}

/// How a definition is laid out.
#[derive(Clone, Copy)]
pub(crate) struct Representation {
    pub(crate) size: u64,
    pub(crate) align: u64,
    pub(crate) is_packed: bool,
}

pub(crate) fn strictest<T>(members: &[Member<T>]) -> u64 {
    members.iter().map(|member| member.align).max().unwrap_or(1)
}

impl Representation {
    /// Whether padding can bring each member to its offset.
    pub(crate) fn suits<T>(self, members: &[Member<T>]) -> bool {
        let is_aligned = |it: &Member<T>| it.offset.is_multiple_of(it.align.min(self.align));
        let strictest = strictest(members);
        members.iter().all(is_aligned)
            && if self.is_packed { strictest >= self.align } else { strictest <= self.align }
    }

    /// Whether it takes `repr(align)`, which bars it from any packed type.
    pub(crate) fn forces_alignment<T>(self, members: &[Member<T>]) -> bool {
        !self.is_packed && strictest(members) < self.align
    }

    pub(crate) fn write_attribute<T>(self, text: &mut String, members: &[Member<T>]) {
        match self.align {
            1 if self.is_packed => emit!(text, "#[repr(C, packed)]"),
            align if self.is_packed => emit!(text, "#[repr(C, packed({align}))]"),
            align if self.forces_alignment(members) => emit!(text, "#[repr(C, align({align}))]"),
            _ => emit!(text, "#[repr(C)]"),
        }
    }

    /// Adds to a structure the member that `padding` makes, from an offset and a size, for each gap
    /// that Rust wouldn't leave.
    pub(crate) fn padded<T>(
        self,
        members: Vec<Member<T>>,
        mut padding: impl FnMut(u64, u64) -> Member<T>,
    ) -> Vec<Member<T>> {
        let (mut all, mut end) = (Vec::with_capacity(members.len()), 0_u64);
        for member in members {
            if end.next_multiple_of(member.align.min(self.align)) < member.offset {
                all.push(padding(end, member.offset - end));
            }
            end = member.offset + member.size;
            all.push(member);
        }
        if end.next_multiple_of(self.align) < self.size {
            all.push(padding(end, self.size - end));
        }
        all
    }

    /// `root` is `::core` or `::std`.
    pub(crate) fn write_assertions<T>(
        self,
        text: &mut String,
        root: &str,
        name: &str,
        members: &[Member<T>],
    ) {
        emit!(text, "const _: () = {{");
        emit!(text, "    assert!({root}::mem::size_of::<{name}>() == {});", self.size);
        emit!(text, "    assert!({root}::mem::align_of::<{name}>() == {});", self.align);
        for Member { name: field, offset, .. } in members {
            emit!(text, "    assert!({root}::mem::offset_of!({name}, {field}) == {offset});");
        }
        emit!(text, "}};");
    }
}

/// Lets the wrapper `name` stand for its field `packed`, of the type `inner`.
pub(crate) fn write_dereference(text: &mut String, root: &str, name: &str, inner: &str) {
    emit!(text, "impl {root}::ops::Deref for {name} {{\n    type Target = {inner};\n");
    emit!(text, "    fn deref(&self) -> &Self::Target {{\n        &self.packed\n    }}\n}}");
    emit!(text, "impl {root}::ops::DerefMut for {name} {{");
    emit!(text, "    fn deref_mut(&mut self) -> &mut Self::Target {{");
    emit!(text, "        &mut self.packed\n    }}\n}}");
}
