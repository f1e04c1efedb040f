//! One map, loaded and ready to play and draw.

use std::sync::Arc;

use anyhow::{Context, Result};
use formats::LoadedMap;
use pilaster_api::Palette;
use render::{Materials, Visibility};
use sim::{Shown, Sim};
use world::rules::FrameId;
use world::{Animation, Camera, Cut, Map, Picture, Scene, Tree};

use crate::course::Course;
use crate::settings::RendererKind;

pub struct Level {
    pub sim: Sim,
    pub shown: Shown,
    pub materials: Materials,
    pub logo: Option<Arc<Animation>>,
    /// A WAD's, for flashes and powers.
    pub palettes: Vec<Palette>,
    pub tables: Vec<[u8; 256]>,
    /// They have been logged.
    pub warnings: Vec<String>,
    /// Each frame as seen from in front, for the HUD.
    fronts: Vec<Option<Arc<Animation>>>,
    tree: Tree,
}

/// The saved one if it is sound, and otherwise a new one.
pub fn tree(map: &Map, saved: Option<&[Cut]>) -> Result<Tree> {
    let restored = saved.and_then(|cuts| bsp::restore(map, cuts));
    let source = if restored.is_some() { "the saved tree" } else { "a new tree" };
    let tree = restored.map_or_else(|| bsp::build(map, |_| {}), Ok).with_context(|| map.name.clone())?;
    let (lines, segments, nodes) = (map.lines.len(), tree.segments.len(), tree.nodes.len());
    log::info!("{}: {lines} lines, and {source} of {segments} segments, {nodes} nodes, depth {}", map.name, tree.depth);
    Ok(tree)
}

impl Level {
    /// With no name, the library's first.
    pub fn load(course: &Course, map: Option<&str>) -> Result<Self> {
        let LoadedMap { map, saved_tree, rules, art, warnings } = course.library.load(map)?;
        warnings.iter().for_each(|warning| log::warn!("{warning}"));
        let tree = tree(&map, saved_tree.as_deref())?;
        let fronts = (0..art.frames.len() as u32).map(|frame| art.front(FrameId(frame)).cloned()).collect();
        let (materials, sim) = (Materials::new(&art), course.begin(map, rules));
        Ok(Self {
            sim,
            shown: Shown::default(),
            materials,
            logo: art.logo,
            palettes: art.palettes,
            tables: art.tables,
            warnings,
            fronts,
            tree,
        })
    }

    pub fn palette(&self) -> &Palette {
        &self.materials.colours.palette
    }

    pub fn picture(&self, frame: Option<FrameId>, seconds: f64) -> Option<&Picture> {
        Some(self.fronts[frame?.0 as usize].as_ref()?.at((seconds * 1000.0) as u64))
    }

    /// As `shown` last had it.
    pub fn scene(&self, camera: Camera, seconds: f64) -> Scene<'_> {
        let Shown { sectors, sprites, .. } = &self.shown;
        Scene { map: self.sim.map(), sectors, camera, sprites, milliseconds: (seconds * 1000.0) as u64 }
    }

    pub fn visibility(&self, renderer: RendererKind) -> Visibility<'_> {
        match renderer {
            RendererKind::Bsp => Visibility::Bsp(&self.tree),
            RendererKind::Grid => Visibility::Grid(self.sim.grid()),
        }
    }
}
