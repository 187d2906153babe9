//! A C and OpenCL C front end.
