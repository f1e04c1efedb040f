//! Draws one frame: the world, each overlay in order, and then the flip.

mod backend_settings;
mod card_sounds;
mod cards;
mod overlay_list;
mod palette_flash;
mod screen_art;
mod screenshot;

use std::time::Duration;

use anyhow::{Result, anyhow};
pub use backend_settings::BackendSettings;
pub use card_sounds::card_sounds;
use overlay_list::OverlayList;
pub use overlay_list::{BuiltInOverlay, OverlayInputs};
use palette_flash::PaletteFlash;
pub use palette_flash::graded;
use pilaster_api::host::{DrawTarget, FrameInfo, PluginContext, SceneBuilder};
use pilaster_api::{
    BackendError, Frame, GraphicsBackend, OverlayContext, Palette, RenderContext, World, WorldRenderer,
};
use plugin_host::Plugins;
use raster::Kernels;
use render::{RendererKind, SoftwareRenderer};

use crate::settings::{Config, built_in_renderer};

pub struct Presenter {
    pub overlays: OverlayList,
    /// Whether to save the next frame as a picture.
    pub wants_screenshot: bool,
    /// What plugins have added to this frame, and changed in it.
    pub scene: SceneBuilder,
    kernels: Kernels,
    renderers: Renderers,
    /// The depth buffer that a plugin's renderer fills.
    plugin_depth: Vec<u16>,
    palette_flash: PaletteFlash,
    /// The palette that the back end has.
    shown_palette: Option<Palette>,
    /// The game's palette in the last frame, without any flash.
    drawn_palette: Option<Palette>,
}

struct Renderers {
    /// This draws unless the settings choose a plugin that is running.
    built_in: SoftwareRenderer,
    /// A program's own renderer, which draws whatever the settings choose.
    replacement: Option<Box<dyn WorldRenderer>>,
}

impl Renderers {
    fn current(&mut self) -> &mut dyn WorldRenderer {
        match &mut self.replacement {
            Some(renderer) => renderer.as_mut(),
            None => &mut self.built_in,
        }
    }
}

impl Presenter {
    pub fn new(config: &Config, kernels: Kernels) -> Result<Self> {
        let built_in = SoftwareRenderer::with_kernels(RendererKind::Bsp, config.threads.count(), kernels)?;
        Ok(Self {
            overlays: OverlayList::new(config, kernels),
            wants_screenshot: false,
            kernels,
            renderers: Renderers { built_in, replacement: None },
            scene: SceneBuilder::default(),
            plugin_depth: Vec::new(),
            palette_flash: PaletteFlash::default(),
            shown_palette: None,
            drawn_palette: None,
        })
    }

    pub fn kernels(&self) -> Kernels {
        self.kernels
    }

    /// Puts a program's renderer in the place of the present one. After an error, the present one stays.
    pub fn set_renderer(&mut self, mut renderer: Box<dyn WorldRenderer>, world: World<'_>) -> Result<(), BackendError> {
        renderer.load_map(world)?;
        self.renderers.replacement = Some(renderer);
        Ok(())
    }

    pub fn set_threads(&mut self, threads: usize) -> std::io::Result<()> {
        self.renderers.built_in.set_threads(threads, self.kernels)
    }

    /// Readies the renderer for a new map.
    pub fn load_map(&mut self, world: World<'_>) -> Result<()> {
        self.renderers.current().load_map(world).map_err(|error| anyhow!(error))
    }

    /// Makes the next frame set the palette again, as a new back end needs.
    pub fn forget_palette(&mut self) {
        self.shown_palette = None;
    }

    /// Draws the world into a plugin's picture. The game's own renderer does that, whichever one draws the main view.
    pub fn draw_second_view(&mut self, frame: &mut Frame<'_>, context: &PluginContext<'_>, plugins: &Plugins) {
        plugins.build_sprites(context, &mut self.scene);
        let request = RenderContext::new(context.world()).with_effect_sprites(&self.scene.sprites);
        self.renderers.built_in.draw_second_view(frame, &request);
    }

    /// Melts the last screen away, unless its colours would be wrong in the world's palette.
    pub fn begin_melt(&mut self, backend: &mut dyn GraphicsBackend, world: World<'_>) {
        if self.drawn_palette.as_ref() == Some(world.palette()) {
            // The back buffer still holds a recent frame.
            self.overlays.melt.begin(&backend.back_buffer());
        }
    }

    /// Draws the world alone into a picture, with the game's own renderer.
    pub fn draw_plain_view(&mut self, frame: &mut Frame<'_>, world: World<'_>) {
        self.renderers.built_in.draw_second_view(frame, &RenderContext::new(world));
    }

    /// Draws the world and every overlay into the back buffer. Gives the frame's colours, with any flash.
    pub fn draw(
        &mut self,
        backend: &mut dyn GraphicsBackend,
        inputs: &mut OverlayInputs<'_>,
        frame_info: &FrameInfo,
        frame_time: Duration,
    ) -> [[u8; 3]; 256] {
        let world = inputs.session.world();
        let config = inputs.config;
        if self.drawn_palette.as_ref() != Some(world.palette()) {
            self.drawn_palette = Some(world.palette().clone());
        }
        let mut frame = backend.back_buffer();
        let plugin_context = PluginContext::new(world, frame_info);
        inputs.plugins.build_sprites(&plugin_context, &mut self.scene);
        let plugin_context = plugin_context.with_effect_sprites(&self.scene.sprites);
        self.palette_flash.update(world);
        let mut colours = self.palette_flash.colours(inputs.session.level());

        let built_in_kind = built_in_renderer(&config.renderer);
        self.renderers.built_in.set_kind(built_in_kind.unwrap_or(RendererKind::Bsp));
        self.renderers.built_in.set_mipmaps(config.mipmaps);
        let request = RenderContext::new(world).with_effect_sprites(&self.scene.sprites);
        let request = request.with_depth(inputs.plugins.wants_depth());
        let mut is_drawn_by_plugin = false;
        if built_in_kind.is_none()
            && self.renderers.replacement.is_none()
            && let Some(mut plugin) =
                inputs.plugins.renderer(&config.renderer, frame_info, &mut self.plugin_depth, &mut colours)
        {
            plugin.draw(&mut frame, &request);
            is_drawn_by_plugin = true;
        }
        let (renderer_name, depth) = if is_drawn_by_plugin {
            (config.renderer.as_str(), Some(self.plugin_depth.as_slice()))
        } else {
            let renderer = self.renderers.current();
            renderer.draw(&mut frame, &request);
            (renderer.name(), renderer.depth())
        };

        let context = OverlayContext::new(world.palette()).with_world(world).with_frame_time(frame_time);
        let context = context.with_renderer(renderer_name);
        // Plugins index the depth buffer by pixel, so one of another size must not reach them.
        let depth = depth.filter(|depth| depth.len() == frame.width() * frame.height());
        let mut target = DrawTarget { frame: &mut frame, depth, colours: &mut colours };
        let takes_screenshot = std::mem::take(&mut self.wants_screenshot);
        self.overlays.draw(&mut target, &context, &plugin_context, inputs, takes_screenshot);
        colours
    }

    /// Shows the frame that has been drawn.
    pub fn flip(&mut self, backend: &mut dyn GraphicsBackend, palette: Palette) -> Result<(), BackendError> {
        if self.shown_palette.as_ref() != Some(&palette) {
            backend.set_palette(self.shown_palette.insert(palette))?;
        }
        backend.flip()
    }
}
