//! The semantic analysis of rcfe.
