//! Damage numbers, health bars, and the direction from which the player was hit. This plugin shows how to follow who
//! hurt whom, how to tint an actor, and how to pin drawings to points in the world.

use pilaster_api::plugin::{
    Actor, Canvas, Event, EventKind, HudPart, Layer, Plugin, Projection, Result, Scene, Setup, World,
};
use pilaster_api::text_size;

const NUMBER_SECONDS: f32 = 1.0;
/// Hits on one monster that come closer together than this add up to one number.
const COMBO_SECONDS: f32 = 0.35;
const FLASH_SECONDS: f32 = 0.1;
const BAR_SECONDS: f32 = 5.0;
const ARROW_SECONDS: f32 = 1.2;
/// The most wounds that are followed at once, however large the fight is.
const MAX_WOUNDS: usize = 64;

/// The latest damage to one monster.
struct Wound {
    actor: u32,
    /// Where the number starts to rise from.
    position: [f32; 3],
    damage: f32,
    age: f32,
    is_fatal: bool,
}

/// A hit on the player.
struct Arrow {
    /// The direction that the attack came from, in radians anticlockwise from east.
    bearing: f32,
    age: f32,
}

struct Damage {
    shows_numbers: bool,
    shows_bars: bool,
    shows_direction: bool,
    wounds: Vec<Wound>,
    arrows: Vec<Arrow>,
    black: u8,
    white: u8,
    gold: u8,
    red: u8,
    green: u8,
}

impl Plugin for Damage {
    const LAYER: Layer = Layer::OverHud;
    const ORDER: i32 = -10;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        setup.label("numbers", "Damage numbers", "");
        setup.label("bars", "Health bars", "A bar shows over a monster for a while after you have hurt it.");
        setup.label("direction", "Hit direction", "An arrow points to where each hit on you came from.");
        let palette = setup.palette();
        Ok(Self {
            shows_numbers: setup.flag("numbers", true),
            shows_bars: setup.flag("bars", true),
            shows_direction: setup.flag("direction", true),
            wounds: Vec::new(),
            arrows: Vec::new(),
            black: palette.nearest([0, 0, 0]),
            white: palette.nearest([255, 250, 235]),
            gold: palette.nearest([255, 200, 60]),
            red: palette.nearest([235, 40, 30]),
            green: palette.nearest([100, 210, 80]),
        })
    }

    fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        let player = Some(world.player().id);
        match event.kind() {
            EventKind::MapStart => {
                self.wounds.clear();
                self.arrows.clear();
            }
            EventKind::Damage if event.target() == player => {
                if let Some([east, north, _]) = event.direction() {
                    self.arrows.push(Arrow { bearing: (-north).atan2(-east), age: 0.0 });
                }
            }
            EventKind::Damage if event.source() == player => self.add_wound(world, event),
            EventKind::Death => {
                if let Some(wound) = self.wounds.iter_mut().rfind(|wound| Some(wound.actor) == event.target()) {
                    wound.is_fatal = true;
                }
            }
            _ => {}
        }
    }

    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        if self.shows_direction {
            scene.hide(HudPart::DamageDirection);
        }
        for wound in &mut self.wounds {
            if wound.age < FLASH_SECONDS {
                scene.tint_actor(wound.actor, [255, 255, 255], 0.4 * world.flash_strength());
            }
            wound.age += world.delta_seconds();
        }
        for arrow in &mut self.arrows {
            arrow.age += world.delta_seconds();
        }
        self.wounds.retain(|wound| wound.age < BAR_SECONDS);
        self.arrows.retain(|arrow| arrow.age < ARROW_SECONDS);
    }

    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        if world.is_automap_open() {
            return;
        }
        for wound in &self.wounds {
            if self.shows_bars
                && let Some(actor) = world.actor(wound.actor).filter(|actor| actor.health > 0)
            {
                self.draw_bar(world, canvas, &actor);
            }
        }
        if self.shows_numbers {
            for wound in self.wounds.iter().filter(|wound| wound.age < NUMBER_SECONDS) {
                self.draw_number(world, canvas, wound);
            }
        }
        if self.shows_direction {
            for arrow in &self.arrows {
                self.draw_arrow(world, canvas, arrow);
            }
        }
    }
}

impl Damage {
    fn add_wound(&mut self, world: &World<'_>, event: &Event<'_>) {
        let Some(actor) = event.target().and_then(|id| world.actor(id)).filter(|actor| actor.is_monster) else {
            return;
        };
        let combo = self.wounds.iter().find(|old| old.actor == actor.id && old.age < COMBO_SECONDS);
        let damage = event.amount + combo.map_or(0.0, |old| old.damage);
        // A new wound takes the place of the monster's last one, unless that one's number is rising on its own.
        self.wounds.retain(|old| old.actor != actor.id || (COMBO_SECONDS..NUMBER_SECONDS).contains(&old.age));
        if self.wounds.len() < MAX_WOUNDS {
            self.wounds.push(Wound {
                actor: actor.id,
                position: above(&actor, 14.0),
                damage,
                age: 0.0,
                is_fatal: false,
            });
        }
    }

    fn draw_bar(&self, world: &World<'_>, canvas: &mut Canvas<'_>, actor: &Actor<'_>) {
        let [x, y, feet] = actor.position;
        let is_in_sight = world.trace(world.camera().position, [x, y, feet + 0.8 * actor.height]).is_none();
        let Some(Projection { x, y, scale, .. }) = world.project(above(actor, 6.0)).filter(|_| is_in_sight) else {
            return;
        };
        let frame_height = canvas.height() as f32;
        let width = (2.0 * actor.radius * scale[0]).clamp(frame_height / 24.0, frame_height / 7.0);
        let border = pixel_size(canvas);
        let left = (x - width / 2.0) as i32;
        let share = (actor.health as f32 / actor.full_health as f32).min(1.0);
        let colour = if share > 0.5 {
            self.green
        } else if share > 0.25 {
            self.gold
        } else {
            self.red
        };
        canvas.fill_rect(
            left - border as i32,
            y as i32 - border as i32,
            width as u32 + 2 * border,
            4 * border,
            self.black,
        );
        canvas.fill_rect(left, y as i32, (width.floor() * share).ceil() as u32, 2 * border, colour);
    }

    fn draw_number(&self, world: &World<'_>, canvas: &mut Canvas<'_>, wound: &Wound) {
        let Some(seen) = world.project(wound.position) else { return };
        let text = format!("{:.0}", wound.damage);
        let scale = pixel_size(canvas) + u32::from(wound.is_fatal || wound.age < FLASH_SECONDS);
        let [width, height] = text_size(&text, scale).map(|pixels| pixels as f32);
        let rise = 0.06 * canvas.height() as f32 * (wound.age / NUMBER_SECONDS).sqrt();
        let left = (seen.x - width / 2.0) as i32;
        // The number of a monster that towers over the player stays on the screen.
        let top = ((seen.y - height).max(0.2 * canvas.height() as f32) - rise) as i32;
        let outline = scale.div_ceil(2) as i32;
        for [right, down] in [[-1, -1], [1, -1], [-1, 1], [1, 1]] {
            canvas.draw_text(left + right * outline, top + down * outline, &text, scale, self.black);
        }
        canvas.draw_text(left, top, &text, scale, if wound.is_fatal { self.gold } else { self.white });
    }

    /// Draws an arrowhead on a circle round the middle of the frame. Up is straight ahead.
    fn draw_arrow(&self, world: &World<'_>, canvas: &mut Canvas<'_>, arrow: &Arrow) {
        let [width, height] = [canvas.width() as f32, canvas.height() as f32];
        let point = |turn: f32, radius: f32| {
            let (left, ahead) = (arrow.bearing - world.camera().angle + turn).sin_cos();
            let radius = radius * height;
            [(width / 2.0 - left * radius * world.pixel_aspect()) as i32, (height / 2.0 - ahead * radius) as i32]
        };
        let thickness = (height / 60.0 * (1.0 - arrow.age / ARROW_SECONDS)).ceil() as u32;
        for (colour, thickness) in [(self.black, thickness + 2), (self.red, thickness)] {
            for side in [-0.22, 0.22] {
                canvas.draw_line(point(side, 0.2), point(0.0, 0.235), thickness, colour);
            }
        }
    }
}

fn above(actor: &Actor<'_>, gap: f32) -> [f32; 3] {
    let [x, y, feet] = actor.position;
    [x, y, feet + actor.height + gap]
}

/// The size of one dot of text or of a border, for this frame's size.
fn pixel_size(canvas: &Canvas<'_>) -> u32 {
    (canvas.height() as u32 / 300).max(1)
}

pilaster_api::export_plugin!(Damage);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::{Harness, TestPlayer};

    use super::*;

    fn hit(source: u32, target: u32) -> Event<'static> {
        Event::new(EventKind::Damage, "", [0.0; 3]).with_source(source, "").with_target(target).with_amount(12.0)
    }

    #[test]
    fn the_pellets_of_one_shot_make_one_number_and_all_of_it_passes() {
        let mut harness = Harness::<Damage>::new(&[]).unwrap();
        harness.add_actor("owl", [200.0, 0.0, 0.0]);
        for _ in 0..3 {
            harness.send(hit(TestPlayer::ID, 0));
        }
        harness.frame(640, 480, 0.5);
        assert_eq!(Vec::from_iter(harness.plugin().wounds.iter().map(|wound| wound.damage)), [36.0]);
        harness.frame(640, 480, 2.0);
        assert!(harness.changed_pixels() > 0, "the bar stays longer than the number");
        harness.frame(640, 480, 4.0);
        assert_eq!(harness.changed_pixels(), 0);
    }

    #[test]
    fn a_hit_from_the_north_is_shown_on_the_left_of_a_player_who_faces_east() {
        let mut harness = Harness::<Damage>::new(&[]).unwrap();
        harness.send(hit(0, TestPlayer::ID).with_direction([0.0, -1.0, 0.0]));
        harness.frame(400, 400, 0.0);
        assert_eq!(harness.colour_at(200 - 93, 200), [255, 51, 51]);
        assert!(harness.is_hidden(HudPart::DamageDirection));
    }
}
