//! Seeded kernels, made of the usual ways in which work-items cooperate, with a few slips.

/// Of the places where a slip can be made, about one in this many gets one.
const SLIP_ODDS: u64 = 14;

pub struct Kernel {
    pub source: String,
    /// The size that it is written for.
    pub local_size: [u64; 3],
    /// Whether `reqd_work_group_size` says so.
    pub states_size: bool,
}

struct Writer {
    state: u64,
    size: u64,
    declarations: Vec<String>,
    statements: Vec<String>,
}

pub fn generate(seed: u64) -> Kernel {
    let mut it = Writer { state: seed, size: 0, declarations: Vec::new(), statements: Vec::new() };
    let local_size = it.pick(&[[8, 1, 1], [16, 1, 1], [64, 1, 1], [4, 4, 1], [8, 4, 1], [2, 2, 2]]);
    let [width, height, depth] = local_size;
    it.size = width * height * depth;
    let states_size = height > 1 || it.below(2) == 0;
    for stage in 0..=it.below(3) {
        it.stage(stage);
    }
    let attribute = format!("__attribute__((reqd_work_group_size({width}, {height}, {depth})))\n");
    let me = match local_size {
        [_, 1, 1] => "get_local_id(0)".to_owned(),
        _ => format!("get_local_id(0) + {width} * (get_local_id(1) + {height} * get_local_id(2))"),
    };
    let source = format!(
        "#define SIZE {}\n\
         static void put(local int *cell, int value) {{ *cell = value; }}\n\
         {}kernel void stages(global const int *in, global int *out, global int *spare, int rounds) {{\n\
         {}\n\
         int me = {me}, id = get_group_id(0) * SIZE + me;\n\
         int sum = in[id];\n\
         {}\n\
         out[id] = sum;\n\
         }}\n",
        it.size,
        if states_size { &attribute } else { "" },
        it.declarations.join("\n"),
        it.statements.join("\n"),
    );
    Kernel { source, local_size, states_size }
}

impl Writer {
    /// SplitMix64.
    fn below(&mut self, bound: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    /// The right text, or now and then one of the wrong ones.
    fn slip(&mut self, right: &'static str, wrong: &[&'static str]) -> &'static str {
        if self.below(SLIP_ODDS) == 0 { self.pick(wrong) } else { right }
    }

    fn barrier(&mut self) -> &'static str {
        self.slip("barrier(CLK_LOCAL_MEM_FENCE);", &["", "", "mem_fence(CLK_LOCAL_MEM_FENCE);"])
    }

    /// An index that takes each value below `SIZE` once.
    fn permutation(&mut self) -> &'static str {
        let right =
            self.pick(&["me", "SIZE - 1 - me", "(me + 3) % SIZE", "me ^ 1", "me * 3 & SIZE - 1"]);
        self.slip(right, &["me + 1", "me / 2", "SIZE - me", "me - 1"])
    }

    fn stage(&mut self, number: u64) {
        let (first, second, from, to) =
            (self.barrier(), self.barrier(), self.permutation(), self.permutation());
        let short = self.slip("", &[" - 1"]);
        let (length, text) = match self.below(9) {
            0 => ("SIZE", format!("@[{to}] = sum;\n{first}\nsum += @[{from}];")),
            1 => (
                "SIZE",
                format!(
                    "put(&@[me], sum);\n{first}\nfor (int gap = SIZE / 2; gap > 0; gap /= 2) {{\n\
                 if (me < gap) @[me] += @[me + gap];\n{second}\n}}\nsum += @[0];"
                ),
            ),
            2 => (
                "SIZE",
                format!(
                    "for (int round = 0; round < rounds; round++) {{\n@[{to}] = sum + round;\n{first}\n\
                 for (int at = 0; at < SIZE; at++) sum += @[at] & 7;\n{second}\n}}"
                ),
            ),
            3 => (
                "4 * SIZE",
                format!(
                    "for (int at = me; at {} 4 * SIZE; at += SIZE) @[at] = sum + at;\n{first}\n\
                 int4 four{number} = vload4({from}, @);\nsum += four{number}.x + four{number}.w;",
                    self.slip("<", &["<=", "+ SIZE <"])
                ),
            ),
            4 => (
                "1",
                format!(
                    "{}\n{first}\n{}\n{second}\nsum += @[0];",
                    self.slip("if (me == 0) @[0] = 0;", &["", "@[0] = me;"]),
                    self.slip("atomic_add(@, sum);", &["@[0] += sum;"])
                ),
            ),
            5 => (
                "SIZE",
                format!(
                    "event_t event{number} = async_work_group_copy(@, in + get_group_id(0) * SIZE, SIZE, 0);\n\
                 {}\nsum += @[{from}];",
                    self.slip("wait_group_events(1, &event#);", &[""])
                        .replace('#', &number.to_string())
                ),
            ),
            6 => (
                "SIZE",
                format!(
                    "@[me] = sum;\n{first}\nfor (int gap = 1; gap < SIZE; gap *= 2) {{\n\
                 int before = me {} gap ? @[me - gap] : 0;\n{second}\n@[me] += before;\n{}\n}}\nsum += @[me];",
                    self.slip(">=", &["+ 1 >="]),
                    self.barrier()
                ),
            ),
            7 => {
                let (bound, index) =
                    (self.slip("4", &["3", "5"]), self.slip("me % 4", &["me % 5"]));
                return self.statements.push(format!(
                    "int own{number}[4];\nfor (int at = 0; at < {bound}; at++) own{number}[at] = sum + at;\nsum += own{number}[{index}];"
                ));
            }
            _ => {
                let fence = self
                    .slip("barrier(CLK_GLOBAL_MEM_FENCE);", &["", "barrier(CLK_LOCAL_MEM_FENCE);"]);
                let row = self
                    .slip("(get_group_id(0) * 4 + #) * SIZE", &["# * SIZE"])
                    .replace('#', &(number + 1).to_string());
                return self.statements.push(format!(
                    "spare[{row} + me] = sum;\n{fence}\nsum += spare[{row} + ({from})];"
                ));
            }
        };
        let tile = format!("tile{number}");
        self.declarations
            .push(format!("local int {tile}[{length}{}];", if length == "1" { "" } else { short }));
        self.statements.push(text.replace('@', &tile));
    }
}
