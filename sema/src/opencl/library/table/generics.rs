//! The generics of the table: each name stands for every word of its list in turn.

/// The words that a generic stands for. In a name, `-` and the lane count 1 are written as nothing.
pub(super) fn alternatives(generic: &str) -> Option<&'static str> {
    Some(match generic {
        // Element types.
        "Number" => "char uchar short ushort int uint long ulong float double half",
        "Real" => "float double half",
        "Precise" => "float double",
        "Integer" => "char uchar short ushort int uint long ulong",
        "Signed" => "char short int long",
        "Narrow" => "char uchar short ushort int uint",
        "Small" => "char uchar short ushort",
        "Int8" => "char uchar",
        "Int16" => "short ushort",
        "Int32" => "int uint",
        "Int64" => "long ulong",
        "Word" => "int uint long ulong",
        "Collective" => "int uint long ulong float double half",
        "Atomic" => "int uint long ulong float double",
        "Lane32" => "int uint float",
        "Coordinate" => "int float",

        // Lane counts. `OtherEven` is for a row that needs two independent ones.
        "N" => "1 2 3 4 8 16",
        "V" => "2 3 4 8 16",
        "Geometric" => "1 2 3 4",
        "Spatial" => "3 4",
        "Even" | "OtherEven" => "2 4 8 16",
        "Broadcast" => "1 2 3 4 8",
        "UpTo8" => "1 2 4 8",
        "UpTo16" => "1 2 4 8 16",

        // Address spaces. One with `?` is for devices that lack `generic`. One with `!` is new
        // in OpenCL C 3.0, and beside `generic` is declared but never chosen.
        "Writable" => "global? local? private? generic",
        "Readable" => "global? local? private? generic constant",
        "Own" => "private? generic",
        "Named" => "global local private",
        "Object" => "global! local! generic",
        "SharedObject" => "global! local!",
        "Anywhere" => "global local generic",
        "Shared" => "global local",

        // Images.
        "Access" => "read_only write_only read_write",
        "Reading" => "read_only read_write",
        "Writing" => "write_only read_write",
        "Image" => {
            "image1d_t image1d_buffer_t image1d_array_t image2d_t image2d_array_t image2d_depth_t \
             image2d_array_depth_t image2d_msaa_t image2d_array_msaa_t image2d_msaa_depth_t \
             image2d_array_msaa_depth_t image3d_t"
        }
        "Planar" => {
            "image2d_t image2d_array_t image2d_depth_t image2d_array_depth_t image2d_msaa_t \
             image2d_array_msaa_t image2d_msaa_depth_t image2d_array_msaa_depth_t"
        }
        "Layered" => {
            "image1d_array_t image2d_array_t image2d_array_depth_t image2d_array_msaa_t \
             image2d_array_msaa_depth_t"
        }
        "Multisampled" => {
            "image2d_msaa_t image2d_array_msaa_t image2d_msaa_depth_t image2d_array_msaa_depth_t"
        }
        "Mipmapped" => {
            "image1d_t image1d_array_t image2d_t image2d_array_t image2d_depth_t \
             image2d_array_depth_t image3d_t"
        }
        "IndexedBy1" => "image1d_t image1d_buffer_t",
        "IndexedBy2" => "image1d_array_t image2d_t",
        "IndexedBy4" => "image2d_array_t image3d_t",
        // The suffix of `read_image`; `texel:Channel` is the type that it reads.
        "Channel" => "f i ui h",
        "FullChannel" => "f i ui",

        // Parts of names.
        "Update" => "add sub or xor and min max",
        "Sum" => "add sub",
        "Bound" => "min max",
        "Rounding" => "- _rte _rtz _rtp _rtn",
        "Saturation" => "- _sat",
        "Scan" => "reduce scan_inclusive scan_exclusive",
        "Fold" => "add min max",
        "Arithmetic" => "add mul min max",
        "Bitwise" => "and or xor",
        "Stage" => "ime ref sic",
        "AnyStage" => "mce ime ref sic",
        "LaterStage" => "ref sic",
        "Search" => "mce ime ref",
        "References" => "single dual",
        "Rows" => "1r 2r 4r 8r 16r 32r",
        "FewRows" => "1r 2r 4r 8r",
        "ManyRows" => "8r 16r 32r",
        "MostRows" => "16r 32r",
        "Blocks" => "x1c x2c",
        _ => return None,
    })
}
