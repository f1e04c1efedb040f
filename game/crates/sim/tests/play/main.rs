//! Tests of the simulation's behaviours. Each test uses a small map and its own rules.

mod arena;
mod crowds;
mod fighting;
mod line_actions;
mod mechanisms;
mod monsters;
mod pickups;
mod sides;
mod state_actions;
mod unwedging;
mod walking;
