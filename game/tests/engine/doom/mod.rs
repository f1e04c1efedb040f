//! Doom's rules, each on a small map, against the figures that mappers' references give.

mod appearance;
mod boom;
mod bridges;
mod cheats;
mod corridor;
mod crowds;
mod effects;
mod exits;
mod feel;
mod game;
mod importing;
mod launchers;
mod lights;
mod lines;
mod monsters;
mod music;
mod patch_files;
mod patch_rules;
mod pickups;
mod screens;
mod setting_off;
mod umapinfo;
mod weapons;
