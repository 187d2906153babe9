//! Conversions between address spaces (OpenCL C 6.7.9).
