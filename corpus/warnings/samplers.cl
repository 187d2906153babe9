// args: -Wspir-compat
constant sampler_t unfiltered = 0; // expect: warning spir-compat
constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;
