//! Maps with many thousands of monsters.
