//! Writers for the typed tree of rcfe.
