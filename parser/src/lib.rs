//! The C and OpenCL C grammar of rcfe.
