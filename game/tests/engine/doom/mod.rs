//! Doom's rules, each on a small map, against the figures that mappers' references give.

mod cheats;
mod corridor;
mod effects;
mod exits;
mod feel;
mod game;
mod importing;
mod lights;
mod lines;
mod monsters;
mod music;
mod pickups;
mod screens;
mod setting_off;
mod weapons;
