// args: -cl-std=CL2.0 -Wno-unused-value
kernel void relay(read_only pipe int in, write_only pipe int out, global float *other) {
    int packet;
    reserve_id_t id = work_group_reserve_read_pipe(in, get_pipe_num_packets(in));
    if (is_valid_reserve_id(id) && read_pipe(in, id, 0, &packet) == 0) write_pipe(out, &packet);
    work_group_commit_read_pipe(in, id);
    read_pipe(out, &packet); // expect: error
    reserve_write_pipe(in, 1); // expect: error
    write_pipe(out, other); // expect: error
    read_pipe(in, id, &packet); // expect: error
    read_pipe(in, 0, 0, &packet); // expect: error
    commit_read_pipe(in, 1); // expect: error
    reserve_read_pipe(in, 1.5f); // expect: error
    get_pipe_max_packets(packet); // expect: error
}
void spaces(int *any, constant int *table) {
    global int *far = to_global(any);
    local int *near = to_private(any); // expect: error
    to_local(table); // expect: error
    to_local(*any); // expect: error
}
