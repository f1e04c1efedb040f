//! Gives the session the parts of a save that only the application knows.

use std::time::Duration;

use anyhow::Result;
use pilaster_api::Frame;
use session::save::{SavePicture, SaveSlot};

use super::Game;

impl Game {
    /// Call this before anything that may write a save.
    pub(super) fn prepare_to_save(&mut self) {
        self.session.set_plugin_data(self.plugins.data_to_save());
        if self.session.save_directory().is_some() && self.session.may_save() {
            let picture = self.picture_of_view();
            self.session.set_save_picture(picture);
        }
    }

    pub(super) fn save(&mut self, slot: SaveSlot) -> Result<()> {
        self.prepare_to_save();
        self.session.save(slot)
    }

    /// The player's view, with no HUD or menu over it.
    fn picture_of_view(&mut self) -> SavePicture {
        self.show_moment(self.viewpoint_at(1.0, 1.0, Duration::ZERO));
        let world = self.session.world();
        let [width, height] = SavePicture::SIZE;
        SavePicture::new(world.palette(), |pixels| {
            self.presenter.draw_plain_view(&mut Frame::new(pixels, width, height, width), world);
        })
    }
}
