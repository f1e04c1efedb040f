//! The choice between the two ways of finding visible walls.

use world::{BspTree, Grid};

/// The method for finding the walls that each screen column hits: a BSP walk, or ray casting through a grid.
#[derive(Clone, Copy)]
pub enum Visibility<'a> {
    Bsp(&'a BspTree),
    Grid(&'a Grid),
}
