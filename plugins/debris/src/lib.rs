//! Casings and shards that bounce off walls and floors, and leave marks. This plugin shows how to use the details of an
//! event, how to collide with the map, and how to leave decals.

use std::collections::VecDeque;

use pilaster_api::plugin::{
    Decal, DecalShape, Event, EventKind, Hit, Picture, Plugin, Result, Scene, Setup, Sound, SurfaceKind, World,
};

/// In map units a second, for each second.
const GRAVITY: f32 = 900.0;
/// The shares of its speed that a piece keeps in a bounce: away from the surface, and along it.
const BOUNCINESS: f32 = 0.4;
const SLIPPERINESS: f32 = 0.6;
/// A piece that leaves a floor more slowly than this comes to rest.
const RESTING_SPEED: f32 = 35.0;
/// Sizes are from 0.5 to 1. Only the largest fifth leave marks, because each mark in time pushes out one of the game's own.
const SMALLEST_THAT_MARKS: f32 = 0.9;
const FADE_SECONDS: f32 = 1.0;
/// The oldest piece makes way for a new one when there are this many.
const MAX_PIECES: usize = 300;
const STONE_GREY: [u8; 3] = [140, 130, 115];

#[derive(Clone, Copy, PartialEq)]
enum PieceKind {
    Casing,
    /// A chip of this colour, from something that was hit.
    Shard([u8; 3]),
    /// A glowing chunk from an explosion.
    Ember,
}

struct Piece {
    kind: PieceKind,
    position: [f32; 3],
    velocity: [f32; 3],
    size: f32,
    age: f32,
    has_bounced: bool,
    is_resting: bool,
}

struct Debris {
    casing: Picture,
    shard: Picture,
    tink: Sound,
    amount: f32,
    lifetime: f32,
    leaves_marks: bool,
    /// The kinds of ammunition that leave a casing.
    cased_ammo: Vec<String>,
    pieces: VecDeque<Piece>,
    random_state: u32,
}

impl Plugin for Debris {
    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        setup.label("amount", "Amount", "How many shards fly from each hit and explosion.");
        setup.label("seconds", "Seconds", "How long a piece lies there.");
        setup.label("marks", "Marks", "Shards leave dust where they land, and embers leave burns.");
        setup.label("casings", "Casings", "The kinds of ammunition that leave a casing.");
        Ok(Self {
            casing: spinning_rod(setup, 1.1, [240, 195, 80])?,
            shard: spinning_rod(setup, 2.2, [220, 220, 220])?,
            tink: setup.decode_sound("casing.wav", include_bytes!("../casing.wav"))?,
            amount: setup.number("amount", 1.0, 0.0..=3.0),
            lifetime: setup.number("seconds", 10.0, 2.0..=60.0),
            leaves_marks: setup.flag("marks", true),
            cased_ammo: setup.list("casings", &["bolts", "shot", "bullets", "shells"]),
            pieces: VecDeque::new(),
            random_state: 1,
        })
    }

    fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        match event.kind() {
            EventKind::MapStart => self.pieces.clear(),
            EventKind::Shot if self.has_casings(world) => {
                // The casing leaves to the right of the weapon. It starts within the player's body, so never in a wall.
                let player = world.player();
                let aim = player.camera();
                let heading = aim.point([130.0, -75.0, 130.0]);
                let velocity = [0, 1, 2].map(|axis| heading[axis] - aim.position[axis] + player.velocity[axis]);
                self.throw(PieceKind::Casing, aim.point([14.0, -3.0, -8.0]), velocity, 25.0);
            }
            EventKind::Hit => {
                let Some(surface) = event.surface() else { return };
                let texels = surface.texture().and_then(|texture| world.pixels(texture)).map(|own| own.indices());
                for _ in 0..(3.0 * self.amount).round() as u32 {
                    // Each shard has the colour of some texel of the surface.
                    let texel = texels.map(|texels| texels[(self.random() * texels.len() as f32) as usize]);
                    let colour = texel.map_or(STONE_GREY, |index| world.palette().colours()[usize::from(index)]);
                    let [east, north, up] = surface.normal.map(|part| 130.0 * part);
                    self.throw(PieceKind::Shard(colour), event.position, [east, north, up + 80.0], 90.0);
                }
            }
            EventKind::Explosion => {
                for _ in 0..(14.0 * self.amount).round() as u32 {
                    self.throw(PieceKind::Ember, event.position, [0.0, 0.0, 220.0], 260.0);
                }
            }
            _ => {}
        }
    }

    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        for piece in &mut self.pieces {
            let Some(hit) = piece.advance(world) else { continue };
            if hit.surface().is_some_and(|surface| surface.kind() == SurfaceKind::Sky) {
                piece.age = f32::INFINITY;
            } else if !std::mem::replace(&mut piece.has_bounced, true) {
                if piece.kind == PieceKind::Casing {
                    world.play_sound(self.tink.at(hit.position).pitch(0.7 + 0.4 * piece.size));
                } else if self.leaves_marks && piece.size > SMALLEST_THAT_MARKS {
                    piece.leave_mark(world, &hit);
                }
            }
        }
        self.pieces.retain(|piece| piece.age < self.lifetime);

        for piece in &self.pieces {
            let sprite = match piece.kind {
                PieceKind::Casing => self.casing.sprite().scale(0.28),
                PieceKind::Shard(colour) => self.shard.sprite().scale(0.6 * piece.size).tint(colour, 0.9),
                PieceKind::Ember if piece.age < 1.0 + piece.size => {
                    self.shard.sprite().scale(0.9 * piece.size).tint([255, 130, 20], 0.9).light(255)
                }
                PieceKind::Ember => self.shard.sprite().scale(0.9 * piece.size).tint([45, 35, 30], 0.9),
            };
            // Each piece begins at its own point of the spin, and a resting one lies flat.
            let frame = if piece.is_resting { 0.0 } else { 18.0 * piece.age + 40.0 * piece.size };
            let opacity = (self.lifetime - piece.age) / FADE_SECONDS;
            scene.add_sprite(sprite.frame(frame as u32).opacity(opacity).centred(), piece.position);
        }
    }
}

impl Debris {
    fn has_casings(&self, world: &World<'_>) -> bool {
        world.held_ammo().is_some_and(|ammo| self.cased_ammo.iter().any(|name| name.eq_ignore_ascii_case(ammo.name())))
    }

    /// `scatter` is the most that is added to the velocity along each axis, at random.
    fn throw(&mut self, kind: PieceKind, position: [f32; 3], velocity: [f32; 3], scatter: f32) {
        if self.pieces.len() == MAX_PIECES {
            self.pieces.pop_front();
        }
        let velocity = velocity.map(|speed| speed + scatter * (2.0 * self.random() - 1.0));
        let size = 0.5 + 0.5 * self.random();
        self.pieces.push_back(Piece {
            kind,
            position,
            velocity,
            size,
            age: 0.0,
            has_bounced: false,
            is_resting: false,
        });
    }

    /// A pseudo-random number from 0 up to 1.
    fn random(&mut self) -> f32 {
        self.random_state = self.random_state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (self.random_state >> 16) as f32 / 65536.0
    }
}

impl Piece {
    /// Moves the piece by one frame's time. Returns what it has bounced off, if anything.
    fn advance(&mut self, world: &World<'_>) -> Option<Hit> {
        let seconds = world.delta_seconds();
        self.age += seconds;
        if self.is_resting {
            // The floor may be a lift.
            self.position[2] = world.sector_at([self.position[0], self.position[1]])?.floor + 0.5;
            return None;
        }
        self.velocity[2] -= GRAVITY * seconds;
        let goal = [0, 1, 2].map(|axis| self.position[axis] + self.velocity[axis] * seconds);
        let Some(hit) = world.trace(self.position, goal) else {
            self.position = goal;
            return None;
        };
        let impact_speed: f32 = (0..3).map(|axis| -self.velocity[axis] * hit.normal[axis]).sum();
        for (speed, outwards) in self.velocity.iter_mut().zip(hit.normal) {
            let along_surface = *speed + impact_speed * outwards;
            *speed = SLIPPERINESS * along_surface + BOUNCINESS * impact_speed * outwards;
        }
        self.position = hit.position;
        // The second term allows for the speed that gravity adds in one frame, however long the frame is.
        self.is_resting = hit.normal[2] > 0.0 && self.velocity[2] < RESTING_SPEED + BOUNCINESS * GRAVITY * seconds;
        Some(hit)
    }

    fn leave_mark(&self, world: &World<'_>, hit: &Hit) {
        let Some(surface) = hit.surface() else { return };
        let decal = match self.kind {
            PieceKind::Shard(colour) => {
                Decal::new(surface, hit.position, 4.0 * self.size, DecalShape::Stain, colour.map(|part| part / 2))
            }
            _ => Decal::new(surface, hit.position, 9.0 * self.size, DecalShape::Scorch, [15, 10, 8]),
        };
        world.leave_decal(decal.opacity(0.6));
    }
}

/// Paints a rod that is lit from above, as an animation of half a turn. The first frame lies flat.
fn spinning_rod(setup: &mut Setup<'_>, half_thickness: f32, colour: [u8; 3]) -> Result<Picture> {
    let mut frames = Vec::new();
    for frame in 0..6 {
        let (sine, cosine) = (frame as f32 * std::f32::consts::PI / 6.0).sin_cos();
        frames.push(setup.make_picture(9, 9, |x, y| {
            let [right, down] = [x as f32 - 4.0, y as f32 - 4.0];
            let along = right * cosine + down * sine;
            let across = down * cosine - right * sine;
            let is_inside = along.abs() < 3.6 && across.abs() < half_thickness - 0.2 * along.max(0.0);
            is_inside.then(|| colour.map(|channel| (f32::from(channel) * (0.8 - 0.07 * down)) as u8))
        })?);
    }
    setup.make_animation(&frames, 0.05)
}

pilaster_api::export_plugin!(Debris);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::Harness;

    use super::*;

    #[test]
    fn embers_stay_in_the_room_come_to_rest_on_its_floor_and_leave_burns_at_any_frame_rate() {
        for frames_a_second in [5, 35, 500] {
            let mut harness = Harness::<Debris>::new(&[]).unwrap();
            harness.sector_mut().sky = false;
            harness.send(Event::new(EventKind::Explosion, "keg", [490.0, 490.0, 30.0]));
            for _ in 0..5 * frames_a_second {
                harness.frame(8, 8, 1.0 / frames_a_second as f32);
            }
            let pieces = &harness.plugin().pieces;
            let large_count = pieces.iter().filter(|piece| piece.size > SMALLEST_THAT_MARKS).count();
            assert!((1..7).contains(&large_count));
            assert_eq!((pieces.len(), harness.decals().len()), (14, large_count));
            for Piece { position: [x, y, z], is_resting, .. } in pieces {
                assert!(*is_resting && *x < 512.0 && *y < 512.0 && *z == 0.5, "{x} {y} {z}");
            }
        }
    }

    #[test]
    fn pieces_hang_still_while_the_menu_is_open() {
        let mut harness = Harness::<Debris>::new(&[]).unwrap();
        harness.send(Event::new(EventKind::Explosion, "keg", [200.0, 0.0, 30.0]));
        harness.set_menu_open(true);
        harness.frame(8, 8, 1.0);
        assert_eq!(harness.plugin().pieces[0].position, [200.0, 0.0, 30.0]);
    }

    #[test]
    fn other_ammunition_leaves_no_casing() {
        let mut harness = Harness::<Debris>::new(&[("casings", "shells".into())]).unwrap();
        harness.send(Event::new(EventKind::Shot, "repeater", [0.0, 0.0, 28.0]));
        assert!(harness.plugin().pieces.is_empty());
    }

    #[test]
    fn a_casing_tinks_once_and_is_gone_after_its_time() {
        let mut harness = Harness::<Debris>::new(&[("seconds", 3.into())]).unwrap();
        harness.send(Event::new(EventKind::Shot, "repeater", [0.0, 0.0, 28.0]));
        let mut tinks = 0;
        for _ in 0..100 {
            harness.frame(8, 8, 0.02);
            tinks += harness.sounds().len();
        }
        assert_eq!((tinks, harness.sprites().len()), (1, 1));
        harness.frame(8, 8, 1.1);
        assert!(harness.sprites().is_empty());
    }
}
