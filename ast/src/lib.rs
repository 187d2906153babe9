//! The typed tree of rcfe.
