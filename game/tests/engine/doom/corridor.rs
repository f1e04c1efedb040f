//! A row of sectors from west to east, as UDMF. The player starts in the first, 32 from its east side and facing that.

use std::fmt::Write;

use formats::{File, Library};
use pilaster::tools::{self, Campaign, GameOptions};
use sim::{Command, Sim, SimActor, SimEvent};
use world::{Angle, Point, Pose, Sector, Surface};

use crate::support::{sketch, wad};

/// Rules for a target that does not die, move or attack. `HARDY`, below, gives the player very high health.
pub const DUMMY: &str = "things.dummy = { number = 5000, radius = 20, height = 200, health = 1000000, mass = 1e9 }\n";
pub const HARDY: &str = "player.health = 1000000\n";

#[derive(Clone)]
pub struct Corridor {
    pub name: &'static str,
    /// Each sector's length, floor and ceiling heights, UDMF properties, and the properties of the line on its west.
    cells: Vec<(i32, [i32; 2], String, String)>,
    things: String,
    half_width: i32,
    skill: &'static str,
    rules: String,
    patch: String,
    /// Extra UDMF text, which is appended to the map.
    more_text: String,
    lower_texture: &'static str,
    /// 1, or -1 for a corridor that runs west.
    direction: i32,
}

impl Corridor {
    pub fn new() -> Self {
        let cells = vec![(1024, [0, 256], String::new(), String::new())];
        Self {
            name: "MAP01",
            cells,
            things: String::new(),
            half_width: 64,
            skill: "normal",
            rules: String::new(),
            patch: String::new(),
            more_text: String::new(),
            lower_texture: "STONE",
            direction: 1,
        }
    }

    pub fn hall() -> Self {
        Self { half_width: 1024, ..Self::new() }.cell(2048, [0, 256], "", "")
    }

    pub fn with_half_width(self, half_width: i32) -> Self {
        Self { half_width, ..self }
    }

    pub fn cell(mut self, length: i32, heights: [i32; 2], keys: &str, line: &str) -> Self {
        self.cells.push((length, heights, keys.into(), line.into()));
        self
    }

    pub fn starting_on(mut self, keys: &str) -> Self {
        self.cells[0].2 = keys.into();
        self
    }

    /// Adds a thing that faces west.
    pub fn thing(self, number: u32, at: [i32; 2]) -> Self {
        self.thing_with(number, at, "angle = 180;")
    }

    pub fn thing_with(mut self, number: u32, [x, y]: [i32; 2], keys: &str) -> Self {
        let skills = if keys.contains("skill") { "" } else { "skill2 = true; skill3 = true; skill4 = true;" };
        writeln!(self.things, "thing {{ x = {x}.0; y = {y}.0; type = {number}; single = true; {skills} {keys} }}")
            .unwrap();
        self
    }

    /// Puts things of these types at the player start, so that the player picks them up.
    pub fn giving(self, numbers: &[u32]) -> Self {
        numbers.iter().fold(self, |corridor, &number| corridor.thing(number, [0, 0]))
    }

    pub fn on(self, skill: &'static str) -> Self {
        Self { skill, ..self }
    }

    pub fn with(mut self, rules: &str) -> Self {
        self.rules += rules;
        self
    }

    /// Adds to the WAD's DeHackEd patch.
    pub fn patched(mut self, patch: &str) -> Self {
        self.patch += patch;
        self
    }

    pub fn and_text(mut self, text: &str) -> Self {
        self.more_text += text;
        self
    }

    pub fn with_lower_texture(self, lower_texture: &'static str) -> Self {
        Self { lower_texture, ..self }
    }

    /// Rotates the sectors and lines, but not the things, by 180 degrees around the start.
    pub fn turned_round(self) -> Self {
        Self { direction: -1, ..self }
    }

    pub fn lumps(&self) -> Vec<wad::Lump> {
        let mut text = format!("namespace = \"doom\";\n{}", self.clone().thing_with(1, [0, 0], "").things);
        let mut x = 32 - self.cells[0].0;
        let ends = [0].into_iter().chain(self.cells.iter().map(|cell| cell.0));
        for length in ends {
            x += length;
            for side in [-1, 1] {
                let [x, y] = [x, side * self.half_width].map(|along| along * self.direction);
                writeln!(text, "vertex {{ x = {x}.0; y = {y}.0; }}").unwrap();
            }
        }
        for (cell, (_, [floor, ceiling], keys, line)) in self.cells.iter().enumerate() {
            let flat = if keys.contains("texturefloor") { "" } else { "texturefloor = \"STONE\";" };
            writeln!(text, "sector {{ heightfloor = {floor}; heightceiling = {ceiling}; {flat} textureceiling = \"STONE\"; {keys} }}").unwrap();
            writeln!(text, "sidedef {{ sector = {cell}; texturemiddle = \"STONE\"; }}").unwrap();
            writeln!(
                text,
                "sidedef {{ sector = {cell}; texturetop = \"SW1A\"; texturebottom = \"{}\"; }}",
                self.lower_texture
            )
            .unwrap();
            let (south, north) = (2 * cell, 2 * cell + 1);
            let mut walls = vec![[north, north + 2], [south + 2, south]];
            walls.extend((cell + 1 == self.cells.len()).then_some([north + 2, south + 2]));
            match cell {
                0 => walls.push([south, north]),
                _ => writeln!(text, "linedef {{ v1 = {north}; v2 = {south}; sidefront = {}; sideback = {north}; twosided = true; {line} }}", south - 1).unwrap(),
            }
            walls.iter().for_each(|[from, to]| {
                writeln!(text, "linedef {{ v1 = {from}; v2 = {to}; sidefront = {south}; }}").unwrap()
            });
        }
        sketch::text_map(self.name, text + &self.more_text)
    }

    pub fn campaign(&self) -> Campaign {
        let textures: [wad::Texture<'_>; 4] = [
            ("STONE", [8, 40], &[[0, 0, 0]]),
            ("SW1A", [8, 8], &[[0, 0, 0]]),
            ("SW2A", [8, 8], &[[0, 0, 0]]),
            ("TALL", [8, 72], &[[0, 0, 0]]),
        ];
        let mut library = Library::default();
        let mut lumps = [&wad::textures(&["BRICKS"], &textures)[..], &self.lumps()].concat();
        lumps.extend((!self.patch.is_empty()).then(|| ("DEHACKED", self.patch.clone().into())));
        let file = File::new("small.wad", wad::iwad(&lumps));
        library.read_patch_lumps(&file).unwrap();
        library.add_wad(file).unwrap();
        tools::add_map_rules(&mut library).unwrap();
        tools::add_game_rules(&mut library).unwrap();
        library.add_rules(&File::new("game.toml", self.rules.clone().into())).unwrap();
        Campaign::new(library, GameOptions { skill: Some(self.skill.into()), no_monsters: false })
    }

    pub fn begin(&self) -> Sim {
        self.campaign().start_without_pictures(self.name).unwrap()
    }
}

pub fn hold(sim: &mut Sim, command: Command, ticks: u32) -> Vec<SimEvent> {
    let tick = |_| {
        sim.tick(&command);
        sim.events().to_vec()
    };
    (0..ticks).flat_map(tick).collect()
}

pub fn wait(sim: &mut Sim, ticks: u32) -> Vec<SimEvent> {
    hold(sim, Command::default(), ticks)
}

pub fn running() -> Command {
    Command { forward: 127, ..Command::default() }
}

pub fn firing() -> Command {
    Command { fire: true, aim_assist: true, ..Command::default() }
}

pub fn operating() -> Command {
    Command { operate: true, ..Command::default() }
}

pub fn put(sim: &mut Sim, x: f64, degrees: f64) {
    sim.place_player(Pose { at: Point::from_units([x, 0.0]), angle: Angle::from_degrees(degrees) });
}

pub fn x(sim: &Sim) -> f64 {
    sim.player_actor().at().units()[0]
}

pub fn sector(sim: &Sim, cell: usize) -> &Sector {
    &sim.map().sectors[cell]
}

pub fn flat(sim: &Sim, cell: usize) -> &str {
    let Surface::Texture(texture) = sector(sim, cell).floor_surface else { return "sky" };
    &sim.map().textures[texture.0 as usize].name
}

pub fn all(sim: &Sim, kind: &str) -> Vec<SimActor> {
    sim.actors().filter(|actor| sim.rules()[actor.kind].name == kind).copied().collect()
}

pub fn one(sim: &Sim, kind: &str) -> SimActor {
    *all(sim, kind).first().unwrap_or_else(|| panic!("there is no {kind}"))
}

pub fn blows(events: &[SimEvent]) -> Vec<i32> {
    events.iter().filter_map(|event| if let SimEvent::Hurt(damage, _) = event { Some(*damage) } else { None }).collect()
}

pub fn ammo(sim: &Sim, name: &str) -> u32 {
    sim.player().inventory.ammo[sim.rules().ammo.iter().position(|ammo| ammo.name == name).unwrap()]
}

/// Runs ticks until `holds` is true, and returns how many ran. Panics if that takes more than `most` ticks.
#[track_caller]
pub fn until(sim: &mut Sim, command: Command, most: u32, holds: impl Fn(&Sim) -> bool) -> u32 {
    let ticks = (1..=most).find(|_| {
        sim.tick(&command);
        holds(sim)
    });
    ticks.expect("it never came about")
}
