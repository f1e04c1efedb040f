//! Names the locks, keys and exits on the automap, so that they differ by more than their colours.

use pilaster_api::World;
use pilaster_api::world::{ActorId, Key, Line, LineAction, LineId, SectorId};

use super::view::MapView;
use crate::canvas::UiCanvas;
use crate::label::TEXT_COLOUR;
use crate::shapes::shade;
use crate::text::TextStyle;

pub const EXIT_COLOUR: [u8; 3] = [110, 230, 110];
const MAX_SIGNS: usize = 64;
const MAX_KEYS: usize = 32;
/// A lock or an exit gets no sign if it is this near to a sign of the same meaning: in map units, or else in dots.
const SAME_DOOR_UNITS: f64 = 160.0;
const SAME_DOOR_DOTS: f64 = 60.0;
/// A sign stands this many dots above what it names.
const LIFT: f64 = 6.0;
const PADDING: f64 = 3.0;
/// A key that lies in the map is this many dots high, and wide.
const KEY_SIDE: f64 = 16.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    /// A lock for the key with this index among the player's keys.
    Lock(usize),
    Exit,
}

struct Sign {
    at: [f64; 2],
    meaning: Meaning,
}

struct LyingKey {
    actor: ActorId,
    at: [f64; 2],
    sector: SectorId,
    /// Whether the player has seen any line of the key's sector.
    is_known: bool,
}

/// The signs of one frame.
pub struct Signs {
    on_lines: Vec<Sign>,
    keys: Vec<LyingKey>,
    /// Kept between frames, so that writing a sign allocates nothing.
    text: String,
}

impl Default for Signs {
    fn default() -> Self {
        Self {
            on_lines: Vec::with_capacity(MAX_SIGNS),
            keys: Vec::with_capacity(MAX_KEYS),
            text: String::with_capacity(64),
        }
    }
}

impl Signs {
    /// Forgets the last frame's signs, and finds the keys that lie in the map.
    pub fn begin(&mut self, world: World<'_>, shows_keys: bool) {
        self.on_lines.clear();
        self.keys.clear();
        if !shows_keys {
            return;
        }
        let keys = world.actors().filter(|actor| actor.is_pickup && world.key_given_by(actor.id).is_some());
        for actor in keys.take(MAX_KEYS) {
            let at = [actor.position[0], actor.position[1]];
            self.keys.push(LyingKey { actor: actor.id, at, sector: actor.sector, is_known: false });
        }
    }

    pub fn note_seen(&mut self, line: &Line) {
        for key in &mut self.keys {
            key.is_known |= line.front.sector == key.sector || line.back.is_some_and(|back| back.sector == key.sector);
        }
    }

    /// Adds a sign if the line is a lock or an exit. A door has several lines, but gets one sign.
    pub fn add_for_line(&mut self, world: World<'_>, view: MapView, id: LineId, line: &Line) {
        let index_of = |key: Key<'_>| world.player()?.keys().position(|own| own.name == key.name);
        let meaning = match world.key_needed_by(id).and_then(index_of) {
            Some(key) => Meaning::Lock(key),
            None if world.line_action(id) == Some(LineAction::Exit) => Meaning::Exit,
            None => return,
        };
        let at = [0, 1].map(|axis| line.start[axis].midpoint(line.end[axis]));
        let reach = SAME_DOOR_UNITS.max(SAME_DOOR_DOTS / view.zoom);
        let is_same = |sign: &Sign| sign.meaning == meaning && (sign.at[0] - at[0]).hypot(sign.at[1] - at[1]) < reach;
        if self.on_lines.len() < MAX_SIGNS && !self.on_lines.iter().any(is_same) {
            self.on_lines.push(Sign { at, meaning });
        }
    }

    pub fn draw(&mut self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>, view: MapView, style: TextStyle<'_>) {
        for sign in &self.on_lines {
            let [x, y] = view.to_canvas(sign.at);
            let key = match sign.meaning {
                Meaning::Lock(index) => world.player().and_then(|player| player.keys().nth(index)),
                Meaning::Exit => None,
            };
            let (text, colour) = match key {
                Some(key) => (name_key(&mut self.text, key, "lock"), key.colour),
                None => ("exit", EXIT_COLOUR),
            };
            draw_sign(canvas, world, style, [x, y - LIFT], text, colour);
        }
        for lying in self.keys.iter().filter(|key| key.is_known) {
            let [x, y] = view.to_canvas(lying.at);
            let Some(key) = world.key_given_by(lying.actor) else { continue };
            if !(0.0..canvas.size[0]).contains(&x) || !(0.0..canvas.size[1]).contains(&y) {
                continue;
            }
            match key.icon.and_then(|icon| world.sprite_picture(icon)) {
                Some(icon) => canvas.centred(icon, [x, y], KEY_SIDE / icon.width.max(icon.height) as f64),
                None => canvas.fill([x - KEY_SIDE / 4.0, y - KEY_SIDE / 4.0], [KEY_SIDE / 2.0; 2], key.colour),
            }
            let text = name_key(&mut self.text, key, "key");
            draw_sign(canvas, world, style, [x, y - KEY_SIDE / 2.0 - 1.0], text, key.colour);
        }
    }
}

/// Writes a key's name and a noun into `text`, as in "blue skull key".
fn name_key<'t>(text: &'t mut String, key: Key<'_>, noun: &str) -> &'t str {
    text.clear();
    for word in key.name.split(['_', '-']).filter(|&word| word != "key") {
        text.push_str(word);
        text.push(' ');
    }
    text.push_str(noun);
    text
}

/// Draws text on a dark box with a coloured edge under it. `foot` is the middle of that edge.
fn draw_sign(
    canvas: &mut UiCanvas<'_, '_>,
    world: World<'_>,
    style: TextStyle<'_>,
    foot: [f64; 2],
    text: &str,
    colour: [u8; 3],
) {
    let size = [style.width(canvas, text) + 2.0 * PADDING, style.line_height(canvas) + 2.0];
    let corner = [foot[0] - size[0] / 2.0, foot[1] - size[1]];
    if !(0..2).all(|axis| (-size[axis]..canvas.size[axis]).contains(&corner[axis])) {
        return;
    }
    shade(canvas, world, corner, size);
    canvas.fill([corner[0], foot[1] - 1.5], [size[0], 1.5], colour);
    style.write(canvas, [foot[0], corner[1] + 2.0], text, TEXT_COLOUR);
}
