//! One map, loaded and ready to draw.

use std::path::PathBuf;

use anyhow::Result;
use formats::LoadedMap;
use pilaster_api::Palette;
use render::{Materials, Visibility};
use sim::Sim;
use world::{Camera, Scene, TICKS_PER_SECOND, Tree};

use crate::files;
use crate::settings::RendererKind;

pub struct Level {
    pub sim: Sim,
    pub materials: Materials,
    tree: Tree,
}

impl Level {
    pub fn load(paths: &[PathBuf], map: Option<&str>) -> Result<Self> {
        Ok(Self::new(files::stack(paths)?.library.load(map)?))
    }

    pub fn new(LoadedMap { map, art, warnings }: LoadedMap) -> Self {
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
        Self { materials: Materials::new(&art), sim: Sim::new(map, &art), tree }
    }

    pub fn palette(&self) -> &Palette {
        &self.materials.colours.palette
    }

    pub fn scene(&self, camera: Camera) -> Scene<'_> {
        let milliseconds = self.sim.ticks() * 1000 / u64::from(TICKS_PER_SECOND);
        Scene { map: self.sim.map(), camera, sprites: self.sim.sprites(), milliseconds }
    }

    pub fn visibility(&self, renderer: RendererKind) -> Visibility<'_> {
        match renderer {
            RendererKind::Bsp => Visibility::Bsp(&self.tree),
            RendererKind::Grid => Visibility::Grid(self.sim.grid()),
        }
    }
}
