//! The vocabulary of behaviours, each on a small map with rules of the tests' own.

mod arena;
mod fighting;
mod machinery;
mod monsters;
mod pickups;
mod unwedging;
mod walking;
