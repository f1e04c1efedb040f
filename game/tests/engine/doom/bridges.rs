//! Self-referencing sectors.
