//! Reads DeHackEd patches.
#![allow(dead_code)]

mod bits;
mod original;
mod pointers;
mod tables;
mod translate;
mod warnings;
