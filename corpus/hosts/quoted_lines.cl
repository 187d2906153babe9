// args:
"kernel void clear(global float *values) {\n"
"    values[get_global_id(0)] = zero;\n" // expect: error
"}\n"
