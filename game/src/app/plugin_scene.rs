//! Lets the plugins change a frame before it is drawn: its camera, its scene and its second views.

use std::time::Duration;

use pilaster_api::host::{FrameInfo, Lens, PluginContext};
use pilaster_api::world::{Camera, Phase, Picture};
use pilaster_api::{Frame, GraphicsBackend};
use plugin_host::Plugins;
use session::Viewpoint;
use world::{Angle, Point};

use super::Game;
use super::clock::MAX_FRAME_TIME;

/// The same moment, seen from a camera that a plugin has chosen.
fn seen_from(viewpoint: Viewpoint, camera: Camera) -> Viewpoint {
    let Camera { position: [x, y, height], angle, pitch, zoom, .. } = camera;
    let camera = world::Camera { at: Point::from_units([x, y]), height, angle: Angle::from_radians(angle), pitch };
    Viewpoint { camera, lens: Lens { zoom, ..viewpoint.lens }, ..viewpoint }
}

impl Game {
    pub(super) fn frame_info(&self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> FrameInfo {
        let frame = backend.back_buffer();
        FrameInfo {
            size: [frame.width(), frame.height()],
            real_elapsed: elapsed.min(MAX_FRAME_TIME),
            look_input: self.input.look_input,
            flash_strength: self.settings.config.flashes as f32,
            is_paused: self.is_paused,
            is_automap_open: self.is_automap_showing(),
        }
    }

    /// Calls the plugins outside a frame's drawing, with the world as it stands.
    pub(crate) fn call_plugins(
        &mut self,
        backend: &mut dyn GraphicsBackend,
        elapsed: Duration,
        call: impl FnOnce(&mut Plugins, &PluginContext<'_>),
    ) {
        let viewpoint = self.viewpoint(backend, elapsed);
        self.session.level_mut().set_viewpoint(viewpoint);
        let frame_info = self.frame_info(backend, elapsed);
        call(&mut self.plugins, &PluginContext::new(self.session.world(), &frame_info));
    }

    /// Plugins can pause only play. On any other screen, the player would have no way to go on.
    pub(super) fn is_paused_by_plugin(&self) -> bool {
        self.session.phase() == Phase::Playing && self.plugins.camera_request().pauses_game
    }

    /// Calls each plugin's `control_camera` and `update`, and makes the world show what they have asked for.
    ///
    /// `viewpoint` gives the player's own view. The result depends on the status bar, which a plugin may hide.
    pub(super) fn stage_scene(&mut self, frame_info: &FrameInfo, viewpoint: impl Fn(&Self) -> Viewpoint) {
        self.plugins.control_camera(&PluginContext::new(self.session.world(), frame_info));
        self.move_camera(viewpoint(self));
        if self.plugins.camera_request().takeover.is_some() {
            // Only the actors near the camera have shadows.
            self.update_scene();
        }

        self.plugins.update(&PluginContext::new(self.session.world(), frame_info), &mut self.presenter.scene);
        self.session.level_mut().apply_changes(&self.presenter.scene.changes);
        let main_view = self.move_camera(viewpoint(self));
        self.draw_second_views(frame_info, main_view);
    }

    /// Sets the world's camera: the player's, with the plugins' changes. Returns the viewpoint that was set.
    fn move_camera(&mut self, own: Viewpoint) -> Viewpoint {
        let mut request = self.plugins.camera_request();
        request.shake *= self.settings.config.shake;
        self.session.level_mut().set_viewpoint(own);
        let shown = request.camera(self.session.world()).map_or(own, |camera| seen_from(own, camera));
        self.session.level_mut().set_viewpoint(shown);
        shown
    }

    fn draw_second_views(&mut self, frame_info: &FrameInfo, main_view: Viewpoint) {
        for view in self.plugins.pending_views() {
            self.session.level_mut().set_viewpoint(seen_from(main_view, view.request.camera));
            let size @ [width, height] = view.request.size;
            let context = PluginContext::new(self.session.world(), &FrameInfo { size, ..*frame_info });
            let mut picture = Picture::from_fn(width, height, |_, _| 0);
            let mut frame = Frame::new(&mut picture.indices, width, height, width);
            self.presenter.draw_second_view(&mut frame, &context, &self.plugins);
            self.plugins.store_view(&view, picture);
        }
        self.session.level_mut().set_viewpoint(main_view);
    }
}
