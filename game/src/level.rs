//! One map, loaded and ready to draw.

use std::path::PathBuf;

use anyhow::Result;
use formats::LoadedMap;
use pilaster_api::Palette;
use render::{Materials, Visibility};
use sim::Sim;
use world::Tree;

use crate::files;
use crate::settings::RendererKind;

pub struct Level {
    pub sim: Sim,
    pub materials: Materials,
    pub palette: Palette,
    tree: Tree,
}

impl Level {
    pub fn load(paths: &[PathBuf], map: Option<&str>) -> Result<Self> {
        let LoadedMap { map, art, warnings } = files::library(paths)?.load(map)?;
        for warning in warnings {
            log::warn!("{warning}");
        }
        let tree = bsp::build(&map);
        log::info!(
            "{}: {} lines, {} segments, {} nodes, depth {}",
            map.name,
            map.lines.len(),
            tree.segments.len(),
            tree.nodes.len(),
            tree.depth
        );
        Ok(Self { materials: Materials::new(&art), sim: Sim::new(map, &art), palette: art.palette, tree })
    }

    pub fn visibility(&self, renderer: RendererKind) -> Visibility<'_> {
        match renderer {
            RendererKind::Bsp => Visibility::Bsp(&self.tree),
            RendererKind::Grid => Visibility::Grid(self.sim.grid()),
        }
    }
}
