//! The rules for kernels and their parameters.
