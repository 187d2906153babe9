//! A visitor with default walks.
