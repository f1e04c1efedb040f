//! Chooses what the title, the tally, the story and the ending show.

use pilaster_api::world::Phase;
use pilaster_api::world::{Picture, SpriteId};
use pilaster_api::{Frame, Overlay, OverlayContext, World};
use raster::Kernels;
use session::save::format_play_time;
use session::{CARD_DELAY, Session};
use ui::{Backdrop, Card, Font, TitleCard};

use crate::input::devices::InputDevices;
use crate::menus::Menus;
use crate::settings::actions::InputAction;

/// Draws the phase's backdrop, and then its card unless a menu is open.
pub struct Cards<'a> {
    pub session: &'a Session,
    /// A card's prompt names the key that the player has bound.
    pub devices: &'a InputDevices,
    pub menus: &'a Menus,
    pub kernels: Kernels,
}

struct CardText<'a> {
    heading: &'a str,
    body: String,
    /// What the use key does on this card.
    next_step: &'static str,
}

impl Overlay for Cards<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        let backdrop = self.backdrop(world);
        if let Some(picture) = backdrop {
            Backdrop { picture }.draw(frame, context);
        }
        if self.menus.is_open() {
            return;
        }
        if self.session.is_at_title() {
            self.title_card(world, backdrop.is_some()).draw(frame, context);
        } else if let Some(CardText { heading, body, next_step }) = self.text(world) {
            ui::dim(frame, world, self.kernels);
            let prompt = self.prompt(next_step);
            Card { heading, text: &body, prompt: &prompt, font: Font::of(world) }.draw(frame, context);
        }
    }
}

impl Cards<'_> {
    fn backdrop<'w>(&self, world: World<'w>) -> Option<&'w Picture> {
        let hud = &self.session.sim().rules().hud;
        let frame = match self.session.phase() {
            Phase::Title => hud.title_backdrop.filter(|_| self.session.playback().is_none()),
            Phase::Tally => hud.tally_backdrop,
            Phase::Story | Phase::Ending => self.session.map_rule().and_then(|rule| rule.backdrop),
            _ => None,
        };
        world.sprite_picture(SpriteId(frame?.0))
    }

    /// A backdrop has the game's name in it already, so the name is then left out.
    fn title_card(&self, world: World<'_>, has_backdrop: bool) -> TitleCard<'_> {
        let milliseconds = (world.seconds() * 1000.0) as u64;
        let title = self.session.library().episode().title.as_deref();
        TitleCard {
            logo: self.session.level().art().logo.as_ref().map(|logo| logo.at(milliseconds)),
            title: title.filter(|_| !has_backdrop).unwrap_or_default(),
            prompt: "Press any key",
            is_small: self.session.playback().is_some(),
        }
    }

    fn text<'w>(&self, world: World<'w>) -> Option<CardText<'w>> {
        let session = self.session;
        let card = |heading, body| Some(CardText { heading, body, next_step: "go on" });
        match session.phase() {
            Phase::Playing if session.sim().player().may_restart() => {
                let next_step = if session.retry_save().is_some() { "load your last save" } else { "try again" };
                Some(CardText { heading: "You have fallen", body: String::new(), next_step })
            }
            Phase::Tally => card(world.map_title(), tally_text(world)),
            Phase::Ending if session.story().is_empty() => {
                card("The End", session.library().episode().ending.clone().unwrap_or_default())
            }
            Phase::Story | Phase::Ending => card("", session.story().to_owned()),
            _ => None,
        }
    }

    /// The prompt is empty while the card cannot be dismissed.
    fn prompt(&self, next_step: &str) -> String {
        if self.session.playback().is_some() || self.session.phase_age() <= CARD_DELAY {
            return String::new();
        }
        format!("Press {} to {next_step}", self.menus.key_for(InputAction::Use, self.devices))
    }
}

fn tally_text(world: World<'_>) -> String {
    let tally = world.tally();
    let row = |label: &str, value: String| format!("{label:<12}{value:>10}");
    let mut rows = Vec::new();
    for (label, progress) in [("Kills", tally.kills), ("Treasures", tally.treasures), ("Secrets", tally.secrets)] {
        if progress.total > 0 {
            rows.push(row(label, format!("{} of {}", progress.count, progress.total)));
        }
    }
    rows.push(row("Time", format_play_time(world.ticks())));
    rows.join("\n\n")
}
