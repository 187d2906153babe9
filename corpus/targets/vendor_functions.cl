// args: -cl-std=CL2.0 -cl-ext=+cl_qcom_dot_product8,+cl_qcom_subgroup_shuffle,+cl_intel_media_block_io,+cl_intel_subgroup_matrix_multiply_accumulate
#pragma OPENCL EXTENSION cl_qcom_subgroup_shuffle : enable
kernel void vendors(global int4 *out, global float *sum, read_only image2d_t picture, int8 weights) {
    ushort4 rows = intel_sub_group_media_block_read_us4((int2)(0), 16, 4, picture);
    out[0] = intel_sub_group_u8_i8_matrix_mad_k32(rows, weights, out[0]);
    out[1].x = qcom_dot8_acc(rows.x, rows.y, 0);
    *sum = qcom_sub_group_shuffle_xor(*sum, 1, CLK_SUB_GROUP_SHUFFLE_WIDTH_WAVE_SIZE_QCOM, 0.0f);
}
