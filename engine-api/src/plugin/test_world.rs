//! Shows a [`TestRoom`] through the same `World` that the game gives to the plugin host.

use std::sync::Arc;
use std::time::Duration;

use super::TestPlayer;
use super::test_room::TestRoom;
use crate::Palette;
use crate::host::LIGHT_LEVELS;
use crate::host::to_abi::TICKS_PER_SECOND;
use crate::world::hud::HudLayout;
use crate::world::{
    Actor, ActorId, Ammo, Animation, BspNode, Camera, Decal, Event, HeldWeapon, Inventory, Key, Light, Line,
    LineAction, LineId, Overview, Player, Power, Sector, SectorId, Side, Sprite, SpriteId, SpriteName, SurfaceInfo,
    SurfaceKind, TextureId, TraceHit, Weapon, WorldSource,
};

const NAME: &str = "room";
const ROOM: SectorId = SectorId(0);
const FLOOR_TEXTURE: TextureId = TextureId(0);
const WALL_TEXTURE: TextureId = TextureId(1);
const EYE_HEIGHT: f64 = 41.0;
const FULL_HEALTH: i32 = 100;
/// The corners are in clockwise order, so that the room is on each line's right.
const CORNERS: [[f64; 2]; 4] = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
/// The normal of the wall that begins at each corner.
const WALL_NORMALS: [[f64; 3]; 4] = [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

impl TestRoom {
    /// Each of the room's six surfaces, with the value of `normal · point` for the points that lie on it.
    fn surfaces(&self) -> impl Iterator<Item = (SurfaceInfo, f64)> {
        let surface = |kind: SurfaceKind, normal: [f64; 3], texture: Option<TextureId>| SurfaceInfo {
            kind,
            sector: ROOM,
            normal,
            texture,
            _more: (),
        };
        let floor = surface(SurfaceKind::Floor, [0.0, 0.0, 1.0], Some(FLOOR_TEXTURE));
        let ceiling = match self.sector.sky {
            true => surface(SurfaceKind::Sky, [0.0, 0.0, -1.0], None),
            false => surface(SurfaceKind::Ceiling, [0.0, 0.0, -1.0], Some(WALL_TEXTURE)),
        };
        let walls = (0..).zip(WALL_NORMALS).map(move |(line, normal)| {
            let kind = SurfaceKind::Wall { line: LineId(line), is_back: false };
            (surface(kind, normal, Some(WALL_TEXTURE)), -Self::HALF_WIDTH)
        });
        walls.chain([(floor, self.sector.floor.into()), (ceiling, (-self.sector.ceiling).into())])
    }
}

impl WorldSource for TestRoom {
    fn overview(&self) -> Overview<'_> {
        Overview {
            map_name: NAME,
            map_title: NAME,
            line_count: CORNERS.len() as u32,
            sector_count: 1,
            actor_count: self.actors.len() as u32,
            sprite_count: self.actors.len() as u32,
            phase: self.phase,
            tally: self.tally,
            seconds: self.seconds,
            ticks: (self.seconds * TICKS_PER_SECOND) as u64,
            elapsed: Duration::try_from_secs_f32(self.delta_seconds).unwrap_or_default(),
            hidden_hud_parts: self.hidden_hud_parts,
            ..Overview::default()
        }
    }

    fn camera(&self) -> Camera {
        self.plugin_camera.unwrap_or(Camera {
            position: self.camera.position.map(f64::from),
            angle: self.camera.angle.into(),
            pitch: self.camera.pitch.into(),
            zoom: if self.camera.zoom > 0.0 { self.camera.zoom.into() } else { 1.0 },
            ..Camera::default()
        })
    }

    fn event(&self, _index: u32) -> Option<Event<'_>> {
        None
    }

    fn line(&self, LineId(index): LineId) -> Option<Line> {
        let ends = [*CORNERS.get(index as usize)?, CORNERS[(index as usize + 1) % CORNERS.len()]];
        let [start, end] = ends.map(|corner| corner.map(|sign| sign * Self::HALF_WIDTH));
        let front = Side {
            sector: ROOM,
            upper: None,
            middle: Some(WALL_TEXTURE),
            lower: None,
            offset: [0.0; 2],
            part_offsets: [[0.0; 2]; 3],
            scale: [1.0; 2],
            _more: (),
        };
        Some(Line {
            start,
            end,
            front,
            back: None,
            blocks_movement: true,
            blocks_sight: true,
            is_secret: false,
            has_action: false,
            pegging: None,
            is_middle_tiled: true,
            scroll: [0.0; 2],
            translucency: None,
            _more: (),
        })
    }

    fn is_on_automap(&self, LineId(index): LineId) -> bool {
        self.seen_walls.get(index as usize) == Some(&true)
    }

    fn line_action(&self, _id: LineId) -> Option<LineAction> {
        None
    }

    fn sector(&self, id: SectorId) -> Option<Sector> {
        (id == ROOM).then(|| Sector {
            floor: self.sector.floor.into(),
            ceiling: self.sector.ceiling.into(),
            floor_texture: Some(FLOOR_TEXTURE),
            ceiling_texture: (!self.sector.sky).then_some(WALL_TEXTURE),
            light: self.sector.light,
            steady_light: self.sector.light,
            floor_scroll: self.sector.floor_scroll.map(f64::from),
            floor_glow: None,
            _more: (),
        })
    }

    fn sector_at(&self, point: [f64; 2]) -> Option<SectorId> {
        point.iter().all(|along| along.abs() < Self::HALF_WIDTH).then_some(ROOM)
    }

    fn trace(&self, from: [f64; 3], to: [f64; 3]) -> Option<TraceHit> {
        let crossings = self.surfaces().filter_map(|(surface, level)| {
            let clearance =
                |point: [f64; 3]| (0..3).map(|axis| surface.normal[axis] * point[axis]).sum::<f64>() - level;
            let crosses = clearance(from) >= 0.0 && clearance(to) < 0.0;
            crosses.then(|| (clearance(from) / (clearance(from) - clearance(to)), surface))
        });
        let (share, surface) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(TraceHit::on_surface([0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share), surface))
    }

    fn saved_bsp_node(&self, _index: u32) -> Option<BspNode> {
        None
    }

    fn actor_index(&self, ActorId(id): ActorId) -> Option<u32> {
        Some(id)
    }

    fn actor(&self, index: u32) -> Option<Actor<'_>> {
        let actor = self.actors.get(index as usize)?;
        let sprite = Sprite {
            actor: ActorId(index),
            id: SpriteId(index),
            position: actor.position.map(f64::from),
            angle: actor.angle.into(),
            light: self.sector.light,
            is_shadow: false,
            is_translucent: false,
            sector: ROOM,
            _more: (),
        };
        Some(Actor {
            id: sprite.actor,
            kind: &actor.kind,
            position: sprite.position,
            angle: sprite.angle,
            radius: 16.0,
            height: 56.0,
            health: actor.health,
            full_health: FULL_HEALTH,
            state: &actor.state,
            sector: ROOM,
            sprite,
            is_monster: actor.is_monster,
            is_pickup: false,
            is_awake: actor.state != "idle",
            is_solid: actor.health > 0,
            _more: (),
        })
    }

    fn sprite(&self, index: u32) -> Option<Sprite> {
        let sprites = (0..).map_while(|index| self.actor(index)).map(|actor| actor.sprite);
        sprites.filter(|sprite| !self.restyled_actors.contains(&sprite.actor)).nth(index as usize)
    }

    fn player(&self, index: u32) -> Option<Player<'_>> {
        let eye = self.camera.position.map(f64::from);
        let velocity = self.player.velocity.map(|speed| f64::from(speed) / TICKS_PER_SECOND);
        let held_weapon = HeldWeapon {
            name: &self.player.weapon,
            ammo: self.ammo(0),
            is_firing: self.player.is_firing,
            sprite: None,
            flash: None,
            light: self.sector.light,
            is_bright: false,
            scale: 1.0,
            origin: [0.0; 2],
            lowered: 0.0,
            _more: (),
        };
        (index == 0).then_some(Player {
            id: ActorId(TestPlayer::ID),
            position: [eye[0], eye[1], eye[2] - EYE_HEIGHT],
            eye,
            angle: self.camera.angle.into(),
            pitch: self.camera.pitch.into(),
            velocity,
            is_on_ground: velocity[2] == 0.0,
            speed: velocity[0].hypot(velocity[1]),
            sector: ROOM,
            health: self.player.health,
            full_health: FULL_HEALTH,
            armour: self.player.armour,
            held_weapon: Some(held_weapon),
            inventory: self,
        })
    }

    fn light(&self, index: u32) -> Option<Light> {
        self.lights.get(index as usize).copied()
    }

    fn light_at(&self, position: [f64; 3]) -> [f32; 3] {
        [0, 1, 2].map(|channel| self.lights.iter().map(|light| light.colour[channel] * light.falloff(position)).sum())
    }

    fn decal(&self, index: u32) -> Option<Decal> {
        self.lasting_decals.iter().chain(&self.decals).nth(index as usize).copied()
    }

    fn gameplay_state(&self, _plugin: &str) -> Option<&[u8]> {
        self.gameplay_state.as_deref()
    }

    fn hud_layout(&self) -> &HudLayout {
        &self.hud_layout
    }

    fn palette(&self) -> &Palette {
        &self.colours.palette
    }

    fn light_tables(&self) -> &[[u8; 256]; LIGHT_LEVELS] {
        &self.colours.light
    }

    fn texture(&self, id: TextureId) -> Option<&Arc<Animation>> {
        self.texture_name(id).map(|_| &self.white_block)
    }

    fn texture_name(&self, id: TextureId) -> Option<&str> {
        match id {
            FLOOR_TEXTURE => Some(&self.floor_texture_name),
            WALL_TEXTURE => Some("wall"),
            _ => None,
        }
    }

    fn sky(&self) -> Option<&Arc<Animation>> {
        Some(&self.white_block)
    }

    fn sprite_name(&self, SpriteId(index): SpriteId) -> Option<SpriteName<'_>> {
        self.actors.get(index as usize).map(|actor| SpriteName { name: &actor.kind, letter: actor.letter })
    }

    fn sprite_rotation(&self, id: SpriteId, rotation: u32) -> Option<&Arc<Animation>> {
        (rotation == 0 && self.sprite_name(id).is_some()).then_some(&self.white_block)
    }
}

impl Inventory for TestRoom {
    fn ammo(&self, index: u32) -> Option<Ammo<'_>> {
        (index == 0).then_some(Ammo { name: "bolts", count: self.player.ammo, limit: 200, icon: None, _more: () })
    }

    fn key(&self, index: u32) -> Option<Key<'_>> {
        let is_owned = self.player.has_key;
        (index == 0).then_some(Key { name: "sun", is_owned, colour: [255, 204, 0], icon: None, _more: () })
    }

    fn weapon(&self, index: u32) -> Option<Weapon<'_>> {
        let name = &self.player.weapon;
        (index == 0).then_some(Weapon { name, slot: 1, ammo: Some("bolts"), is_owned: true, _more: () })
    }

    fn power(&self, index: u32) -> Option<Power<'_>> {
        let (name, seconds) = self.player.powers.get(index as usize)?;
        Some(Power {
            name,
            ticks_left: seconds.is_finite().then(|| (f64::from(*seconds) * TICKS_PER_SECOND).round() as u64),
            is_invulnerability: false,
            is_invisibility: false,
            is_showing: true,
            colour_table: None,
            _more: (),
        })
    }
}
