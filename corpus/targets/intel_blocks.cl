// args: -cl-std=CL3.0 -cl-ext=+cl_intel_subgroup_2d_block_io,+cl_intel_subgroup_matrix_multiply_accumulate_tf32,+cl_intel_subgroup_split_matrix_multiply_accumulate
kernel void tiles(global uint *matrix, global float8 *sum, global int4 *count, int pitch) {
    uint rows[8];
    intel_sub_group_2d_block_prefetch_32b_8r8x2c(matrix, pitch, 8, pitch, (int2)(0));
    intel_sub_group_2d_block_read_transpose_32b_16r8x1c(matrix, pitch, 16, pitch, (int2)(0), rows);
    *sum = intel_sub_group_tf32_tf32_matrix_mad_k8(sum->lo, as_float8(vload8(0, rows)), *sum);
    *count = intel_sub_group_u8_u8_split_matrix_mad_k32(vload2(0, rows), vload8(0, rows), *count);
    intel_sub_group_2d_block_write_32b_16r16x1c(matrix, pitch, 16, pitch, (int2)(0), rows); // expect: error
}
