//! Doom's rules, each on a small map, against the figures that mappers' references give.

mod corridor;
mod effects;
mod feel;
mod game;
mod lines;
mod monsters;
mod music;
mod pickups;
mod weapons;
