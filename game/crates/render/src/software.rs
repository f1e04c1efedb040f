//! Both of Pilaster's renderers, behind the public [`WorldRenderer`] trait.

use std::sync::Arc;

use pilaster_api::{BackendError, Frame, RenderContext, World, WorldRenderer};
use raster::Kernels;
use world::{BspTree, Grid, Map, SavedBspNode};

use crate::extras::{EffectTextures, Extras};
use crate::map_copy::{self, MapCopy};
use crate::materials::Materials;
use crate::renderer::Renderer;
use crate::visibility::Visibility;

/// Room is made for one light and one decal per actor, and for this many more.
const SPARE_EFFECTS: usize = 1024;

/// How a [`SoftwareRenderer`] finds the walls that are in view. Both ways give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RendererKind {
    /// Walks a BSP tree from front to back. This is the faster way.
    Bsp,
    /// Casts a ray through a grid for each column.
    Grid,
}

impl RendererKind {
    /// The name that `--renderer` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bsp => "bsp",
            Self::Grid => "grid",
        }
    }
}

/// The game's own renderer. Use it to draw a world that you get from a session.
pub struct SoftwareRenderer {
    kind: RendererKind,
    renderer: Renderer,
    /// Draws second views, so that their sizes do not disturb the buffers of the main view.
    second_renderer: Renderer,
    /// `None` until the first map is loaded.
    map: Option<LoadedMap>,
    extras: Extras,
}

/// All that the renderer has built from one map.
struct LoadedMap {
    id: u64,
    copy: MapCopy,
    materials: Materials,
    /// `None` if the map is too tangled for a tree. The grid is then used.
    tree: Option<BspTree>,
    grid: Arc<Grid>,
    effect_textures: EffectTextures,
}

/// Gives the saved tree if it is sound, and otherwise builds a new one.
pub fn bsp_tree(map: &Map, saved: Option<&[SavedBspNode]>) -> Result<BspTree, String> {
    let restored = saved.and_then(|cuts| bsp::restore(map, cuts));
    let source = if restored.is_some() { "the saved tree" } else { "a new tree" };
    let tree = match restored {
        Some(tree) => tree,
        None => bsp::build(map, |_| {}).map_err(|error| format!("{}: {error}", map.name))?,
    };
    let (lines, segments, nodes) = (map.lines.len(), tree.segments.len(), tree.nodes.len());
    log::info!("{}: {lines} lines, and {source} of {segments} segments, {nodes} nodes, depth {}", map.name, tree.depth);
    Ok(tree)
}

impl SoftwareRenderer {
    /// A renderer that draws with this many threads. With 1, it uses the caller's own. Fails if a thread cannot start.
    pub fn new(kind: RendererKind, threads: usize) -> std::io::Result<Self> {
        Self::with_kernels(kind, threads, Kernels::best())
    }

    #[doc(hidden)]
    pub fn with_kernels(kind: RendererKind, threads: usize, kernels: Kernels) -> std::io::Result<Self> {
        let extras = Extras { uses_mipmaps: true, ..Extras::default() };
        let renderer = Renderer::new(kernels, threads)?;
        Ok(Self { kind, renderer, second_renderer: Renderer::new(kernels, 1)?, map: None, extras })
    }

    /// Changes how walls are found, from the next frame on.
    pub fn set_kind(&mut self, kind: RendererKind) {
        self.kind = kind;
    }

    /// Sets whether distant walls, floors and ceilings are drawn from smaller copies of their textures, so that they do
    /// not sparkle. This is on at first.
    pub fn set_mipmaps(&mut self, is_on: bool) {
        self.extras.uses_mipmaps = is_on;
    }

    #[doc(hidden)]
    pub fn set_threads(&mut self, threads: usize, kernels: Kernels) -> std::io::Result<()> {
        self.renderer = Renderer::new(kernels, threads)?;
        Ok(())
    }

    /// Like `draw`, for another view that is drawn in the same frame as the main one.
    #[doc(hidden)]
    pub fn draw_second_view(&mut self, frame: &mut Frame<'_>, context: &RenderContext<'_>) {
        std::mem::swap(&mut self.renderer, &mut self.second_renderer);
        self.draw(frame, context);
        std::mem::swap(&mut self.renderer, &mut self.second_renderer);
    }

    /// Like `load_map`, for a map that is being edited. This builds no BSP tree, so the grid is used. With `keeps_art`,
    /// the world must have the same pictures as the last one, and they are not converted again.
    #[doc(hidden)]
    pub fn load_edited_map(&mut self, world: World<'_>, keeps_art: bool) {
        let kept = self.map.take().filter(|_| keeps_art).map(|map| map.materials);
        let materials = kept.unwrap_or_else(|| Materials::new(&map_copy::art(world)));
        let copy = MapCopy::new(world, &mut self.extras.looks);
        self.set_map(world, copy, None, materials);
    }

    fn set_map(&mut self, world: World<'_>, copy: MapCopy, tree: Option<BspTree>, materials: Materials) {
        let grid = Arc::new(Grid::new(&copy.map.lines));
        self.extras.light_blockers = Some(Arc::clone(&grid));
        // Lights and decals come and go, and there must be room for them without allocating in a frame.
        let room = world.sprites().count() + SPARE_EFFECTS;
        self.extras.lights = Vec::with_capacity(room);
        self.extras.decals = Vec::with_capacity(room);
        let effect_textures = EffectTextures::default();
        self.map = Some(LoadedMap { id: world.map_id(), copy, materials, tree, grid, effect_textures });
    }
}

impl WorldRenderer for SoftwareRenderer {
    fn name(&self) -> &str {
        self.kind.name()
    }

    fn load_map(&mut self, world: World<'_>) -> Result<(), BackendError> {
        // The old map's textures are freed first, so that both maps' are never in memory at once.
        self.map = None;
        let copy = MapCopy::new(world, &mut self.extras.looks);
        let tree = bsp_tree(&copy.map, Some(&map_copy::saved_tree(world)));
        let error = tree.as_ref().err().cloned();
        let materials = Materials::new(&map_copy::art(world)).prepared_for(&copy.map.sectors);
        self.set_map(world, copy, tree.ok(), materials);
        error.map_or(Ok(()), |error| Err(error.into()))
    }

    /// Loads the world's map first, if the caller has not.
    fn draw(&mut self, frame: &mut Frame<'_>, context: &RenderContext<'_>) {
        let world = context.world();
        if self.map.as_ref().is_none_or(|map| map.id != world.map_id())
            && let Err(error) = self.load_map(world)
        {
            log::warn!("{error}");
        }
        let Some(map) = &mut self.map else { return };
        map.copy.update(world, &mut self.extras);
        if map.materials.set_colormap(world.view_colormap()) {
            map.effect_textures.clear();
        }
        self.extras.lights.clear();
        self.extras.lights.extend(context.lights());
        self.extras.decals.clear();
        self.extras.decals.extend(context.decals());

        self.extras.wants_depth = context.wants_depth();
        self.extras.sprites.clear();
        map.effect_textures.forget_unused();
        let scene = map.copy.scene(world);
        for (index, sprite) in (scene.sprites.len()..).zip(context.effect_sprites()) {
            let [x, y, _] = sprite.position;
            if !self.extras.looks.sectors.entries().is_empty()
                && let Some(sector) = world.sector_at([x, y])
            {
                self.extras.looks.add_sprite(index, sector);
            }
            self.extras.sprites.push(map.effect_textures.convert(sprite, &map.materials.colours));
        }

        let visibility = match (self.kind, &map.tree) {
            (RendererKind::Bsp, Some(tree)) => Visibility::Bsp(tree),
            _ => Visibility::Grid(&map.grid),
        };
        self.renderer.draw(&scene, &self.extras, &map.materials, visibility, frame, world.camera().lens());
    }

    fn depth(&self) -> Option<&[u16]> {
        self.renderer.depths()
    }
}
