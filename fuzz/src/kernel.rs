//! Makes valid kernels from a fuzzer's bytes, so that every run reaches the checks for races,
//! overruns, unset memory and divergence.

use arbitrary::Unstructured;

use crate::program::{Rules, expand};

#[rustfmt::skip]
const RULES: Rules = &[
    ('U', &["void first($P) { $V $S $S }\nint second($P) { $V $S first($A); $S return $E; }\n\
        kernel $R void run(global int *g, constant int *c, local int *l, int n) {\n\
        local int tile[$Z]; local Cell cells[$Z]; $W $V $S $C $S $C $S $S }"]),
    ('P', &["global int *g, constant int *c, local int *l, local int *tile, local Cell *cells, int n"]),
    ('A', &["g, c, l, tile, cells, n", "g + $E, c, tile, l + $E, cells, $E"]),
    ('C', &["", "first($A);", "i = second($A);", "if ($E) first($A);", "for (i = 0; i < $E; i++) j += second($A);"]),
    ('R', &["", "__attribute__((reqd_work_group_size($Z, 1, 1)))", "__attribute__((reqd_work_group_size($Z, 4, 2)))"]),
    ('W', &["", "__builtin_assume(n < $Z);", "__builtin_assume(get_local_size(0) == $Z);", "if (get_global_id(0) >= n) return;"]),
    ('V', &["int i = 0, j = n, own[$Z]; int4 v = 0; Cell cell; local int *p = tile;\n"]),
    ('S', &[
        "$B", "$M = $E;", "$M = $E;", "$M += $E;", "$N = $E;", "$N++;", "{ $S $S }", "if ($E) { $S } else { $S }",
        "if ($E) { $S }", "for (i = $E; i < $E; i += $E) { $S $S }", "for (j = $E; j > 0; j >>= 1) { $S $B }",
        "while ($E) { $S if ($E) break; }", "do { if ($E) continue; $S } while ($E);",
        "switch ($E) { case 0: $S case 1: $S break; default: $S }", "atomic_add($G, $E);", "atomic_inc($G);",
        "vstore4(v, $E, $G);", "v = vload4($E, $G);", "v.yx = (int2)($E, $E);", "p = &tile[$E];", "p += $E;", "p = $E ? l : p;",
        "cell = cells[$E];", "cells[$E] = cell;", "((local char *)p)[$E] = $E;", "*(local int4 *)p = v;",
        "{ event_t e = async_work_group_copy(p, g + $E, $E, 0); $S wait_group_events(1, &e); }",
    ]),
    ('B', &["barrier(CLK_LOCAL_MEM_FENCE);", "barrier(CLK_GLOBAL_MEM_FENCE);", "barrier($E);", "mem_fence(CLK_LOCAL_MEM_FENCE);"]),
    ('G', &["tile", "g + $E", "&tile[$E]", "p", "&l[$E]"]),
    ('M', &["tile[$I]", "tile[$E]", "g[$E]", "l[$E]", "own[$E]", "*p", "p[$E]", "cells[$E].key", "cells[$E].row[$E]", "cell.row[$E]"]),
    ('E', &[
        "n", "$I", "$I", "$N", "$L", "$M", "c[$E]", "table[$E]", "($E $O $E)", "($E $O $L)", "($I $O $E)", "($E ? $E : $E)",
        "(!$E)", "(-$E)", "(int)(uchar)$E", "(int)($E * 0.5f)", "(int)((ulong)$E $O $E)", "min($E, $E)", "clamp($E, $E, $E)",
        "mad24($E, $E, $E)", "clz($E)", "v.z", "(int)(p - tile)", "($N++)",
    ]),
    ('I', &[
        "(int)get_local_id(0)", "(int)get_global_id(0)", "(int)get_local_id($D)", "(int)get_global_id($D)", "(int)get_group_id($D)",
        "(int)get_local_size($D)", "(int)get_global_size($D)", "(int)get_num_groups($D)",
    ]),
    ('D', &["0", "1", "2", "3", "n"]),
    ('O', &["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", ">=", "==", "!=", "&&", "||"]),
    ('L', &["1", "0", "2", "4", "16", "63", "64", "256", "(-1)", "0x7fffffff", "INT_MIN"]),
    ('Z', &["64", "1", "3", "16", "256", "4096"]),
    ('N', &["i", "j", "n", "v.x"]),
];

const PRELUDE: &str = "typedef struct { int key; int row[4]; } Cell;\n\
    constant int table[] = {3, 1, 2, 0, 64, -1};\n";

pub fn generate(bytes: &mut Unstructured<'_>) -> String {
    let mut text = PRELUDE.to_owned();
    expand(RULES, 'U', 0, bytes, true, &mut text);
    text
}
