//! Warnings about faults that show when a work-group runs.

rows! {}
