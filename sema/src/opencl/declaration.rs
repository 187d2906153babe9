//! Where OpenCL C lets objects and types be declared.
