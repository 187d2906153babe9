//! The payloads that are too large to stand in [`AttributeKind`](super::AttributeKind) itself.

use std::fmt;

use super::field::{Children, Field, Fields, Payload};
use super::{BranchState, LinearModifier};
use crate::Expr;

/// A version such as `10.4.1`. Parts that aren't written are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Version {
    /// The first number.
    pub major: u32,
    /// The second number.
    pub minor: u32,
    /// The third number.
    pub subminor: u32,
}

impl Version {
    #[doc(hidden)]
    pub const fn new(major: u32, minor: u32, subminor: u32) -> Self {
        Self { major, minor, subminor }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)?;
        if self.subminor != 0 {
            write!(formatter, ".{}", self.subminor)?;
        }
        Ok(())
    }
}

macro_rules! payloads {
    ($(
        $(#[$meta:meta])*
        $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default)]
        #[non_exhaustive]
        pub struct $name<'a> { $($(#[$doc])* pub $field: $type,)* }

        impl<'a> Payload<'a> for &'a $name<'a> {
            fn fields(self, _name: &'static str) -> Fields<'a> {
                vec![$((stringify!($field), self.$field.value()),)*]
            }

            fn children(self) -> Children<'a> {
                let mut children = Children::new();
                $(self.$field.add_children(&mut children);)*
                children
            }
        }
    )*};
}

payloads! {
    /// The arguments of `availability`.
    Availability {
        /// The system that the rest applies to, such as `macos`.
        platform: &'a str,
        /// The first version that has the entity.
        introduced: Option<Version>,
        /// The first version that deprecates it.
        deprecated: Option<Version>,
        /// The first version that no longer has it.
        obsoleted: Option<Version>,
        /// Whether no version has it.
        unavailable: bool,
        /// What to tell its users.
        message: &'a str,
        /// Whether a use on a version before `introduced` is an error.
        strict: bool,
        /// What to use instead.
        replacement: &'a str,
        /// Of two attributes for one platform, the lower priority holds. A written one has 0.
        priority: i32,
    }

    /// The arguments of `objc_bridge_related`.
    BridgeRelated {
        /// The Objective-C class.
        related_class: &'a str,
        /// The method that converts to it, or nothing.
        class_method: &'a str,
        /// The method that converts from it, or nothing.
        instance_method: &'a str,
    }

    /// The clauses of `#pragma omp declare simd`.
    DeclareSimd {
        /// `inbranch` or `notinbranch`.
        branch_state: Option<BranchState>,
        /// The argument of `simdlen`.
        simdlen: Option<&'a Expr<'a>>,
        /// The parameters in `uniform` clauses.
        uniforms: &'a [&'a Expr<'a>],
        /// The parameters in `aligned` clauses.
        aligneds: &'a [&'a Expr<'a>],
        /// The alignment of each of `aligneds`.
        alignments: &'a [Option<&'a Expr<'a>>],
        /// The parameters in `linear` clauses.
        linears: &'a [&'a Expr<'a>],
        /// The modifier of each of `linears`.
        modifiers: &'a [LinearModifier],
        /// The step of each of `linears`.
        steps: &'a [Option<&'a Expr<'a>>],
    }

    /// The clauses of `#pragma omp declare variant`.
    DeclareVariant {
        /// The function that is called instead.
        variant_func_ref: Option<&'a Expr<'a>>,
        /// The score of each selector.
        scores: &'a [Option<&'a Expr<'a>>],
        /// The set of each selector, such as `device`.
        ctx_selector_sets: &'a [&'a str],
        /// The selectors, such as `kind`.
        ctx_selectors: &'a [&'a str],
        /// The properties of `implementation = {vendor(...)}`.
        impl_vendors: &'a [&'a str],
        /// The properties of `device = {kind(...)}`.
        device_kinds: &'a [&'a str],
    }

    /// An attribute that rcfe doesn't know, as it was written.
    UnknownAttribute {
        /// What stands before `::`.
        scope: Option<&'a str>,
        /// Its name.
        name: &'a str,
        /// The tokens between its parentheses; `None` without parentheses.
        tokens: Option<&'a [&'a str]>,
    }
}
