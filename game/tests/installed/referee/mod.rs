//! Plays the same input on the same small map in Pilaster and in dsda-doom, and compares how the two games end.

mod boom_cases;
mod cases;
mod map;
mod patch_cases;

use std::path::{Path, PathBuf};
use std::process::Command as Process;

use pilaster::tools;
use sim::{Command, Outcome};

use crate::support::libraries::succeed;
use crate::support::pilaster;
use crate::support::wad::{Lump, wad};

/// How far apart the two players may end, in map units.
const SLACK: f64 = 24.0;
/// A ghost file has this many bytes for each tick.
const GHOST_BYTES: usize = 36;
const FIRST_DEATH_FRAME: i32 = 7;
/// The default options, as they stand in the head of an MBF21 demo.
const MBF21_OPTIONS: [u8; 46] = [
    1, 0, 1, 0, 0, 0, 214, 107, 137, 123, 1, 0, 0, 128, 0, 1, 1, 0, 1, 0, 25, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0,
    0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 1,
];

/// An input that is held for `ticks` ticks. `forward` is a fraction of the running speed.
#[derive(Clone, Copy, Default)]
pub struct Input {
    ticks: usize,
    forward: f64,
    uses: bool,
    fires: bool,
}

pub struct Case {
    name: String,
    /// The first lump names the map to begin in.
    lumps: Vec<Lump>,
    script: Vec<Input>,
    /// Whether the script continues past the tally (intermission) screen. If so, the final map is compared too.
    passes_tally: bool,
    /// How far apart the two engines' players may be in any tick, which may be infinite. Setting it also makes
    /// dsda-doom use MBF21's rules.
    track_slack: Option<f64>,
    /// Whether the map must end or the player die. This keeps a case from passing because nothing happens in either game.
    must_end: Option<bool>,
}

/// The player's position and height after each tick.
type Track = Vec<[f64; 3]>;

#[derive(Debug)]
struct Ending {
    map: String,
    is_finished: bool,
    is_dead: bool,
    x: f64,
}

pub fn doom_cases_end_alike(port: &Path, iwad: &Path) {
    judge(port, iwad, cases::all());
}

pub fn boom_cases_run_alike(port: &Path, iwad: &Path) {
    judge(port, iwad, boom_cases::all());
}

pub fn patch_cases_end_alike(port: &Path, iwad: &Path) {
    judge(port, iwad, patch_cases::all());
}

fn judge(port: &Path, iwad: &Path, cases: impl Iterator<Item = Case>) {
    let mut differences = Vec::new();
    for case in cases {
        let folder = tempfile::tempdir().unwrap();
        let files = [iwad.to_owned(), folder.path().join("case.wad")];
        std::fs::write(&files[1], wad(&case.lumps)).unwrap();
        succeed(pilaster().arg("compile").arg(&files[1]).arg("--out").arg(&files[1]));
        let (theirs, their_track) = in_dsda_doom(port, &files, &case, folder.path());
        let (ours, our_track) = in_pilaster(&files, &case);
        if let Some(slack) = case.track_slack.filter(|slack| slack.is_finite() && !theirs.is_finished) {
            let are_apart = |(_, (a, b)): &(usize, (&[f64; 3], &[f64; 3]))| {
                (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) > slack || a[2] != b[2]
            };
            if let Some((tick, (theirs, ours))) = their_track.iter().zip(&our_track).enumerate().find(are_apart) {
                differences
                    .push(format!("{}: in tick {tick}, dsda-doom has {theirs:?}, and Pilaster {ours:?}", case.name));
            }
        }
        let agrees = match [theirs.is_finished, ours.is_finished] {
            [true, true] => !case.passes_tally || theirs.map == ours.map,
            [false, false] => theirs.is_dead == ours.is_dead && (ours.is_dead || (theirs.x - ours.x).abs() <= SLACK),
            _ => false,
        };
        if !agrees || case.must_end.is_some_and(|must_end| must_end != (ours.is_finished || ours.is_dead)) {
            differences.push(format!("{}: dsda-doom has {theirs:?}, and Pilaster {ours:?}", case.name));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn ticks(case: &Case) -> impl Iterator<Item = Input> {
    case.script.iter().flat_map(|&input| std::iter::repeat_n(input, input.ticks))
}

fn in_pilaster(files: &[PathBuf], case: &Case) -> (Ending, Track) {
    let mut campaign = tools::campaign(files, Default::default()).unwrap();
    let mut sim = campaign.start_without_pictures(case.lumps[0].0).unwrap();
    let mut is_finished = false;
    let mut track = Track::new();
    for input in ticks(case) {
        if sim.outcome().is_some() {
            let Some(next) = campaign.advance(&sim) else { break };
            sim = campaign.start_without_pictures(&next).unwrap();
        }
        let forward = (input.forward * 127.0).round() as i8;
        sim.tick(&Command { forward, operate: input.uses, fire: input.fires, aim_assist: true, ..Command::default() });
        is_finished |= sim.outcome() == Some(Outcome::Finished);
        let [x, y] = sim.player_actor().at().units();
        track.push([x, y, sim.player_actor().feet()]);
    }
    let player = sim.player_actor();
    let x = player.at().units()[0];
    (Ending { map: sim.map().name.clone(), is_finished, is_dead: !player.is_alive(), x }, track)
}

/// A demo of Doom 1.9 or of MBF21, on the middle skill, for one player.
fn doom_demo(case: &Case) -> Vec<u8> {
    let number: u8 = case.lumps[0].0["MAP".len()..].parse().unwrap();
    let is_mbf21 = case.track_slack.is_some();
    let mut demo = match is_mbf21 {
        true => [&b"\xdd\x1dMBF\xe6\0"[..], &[2, 1, number, 0, 0], &MBF21_OPTIONS, &[1], &[0; 31]].concat(),
        false => vec![109, 2, 1, number, 0, 0, 0, 0, 0, 1, 0, 0, 0],
    };
    for input in ticks(case) {
        demo.extend([(input.forward * 50.0).round() as i8 as u8, 0, 0]);
        // MBF21 has two bytes for the turn.
        demo.extend(is_mbf21.then_some(0));
        demo.push(2 * u8::from(input.uses) + u8::from(input.fires));
    }
    demo.push(0x80);
    demo
}

fn in_dsda_doom(port: &Path, files: &[PathBuf; 2], case: &Case, folder: &Path) -> (Ending, Track) {
    std::fs::write(folder.join("case.lmp"), doom_demo(case)).unwrap();
    let mut command = Process::new(port);
    command.current_dir(folder).env("HOME", folder).env("SDL_VIDEODRIVER", "dummy");
    command.arg("-iwad").arg(&files[0]).arg("-file").arg(&files[1]);
    command.args("-fastdemo case.lmp -nodraw -nosound -no_message_box -levelstat -export_ghost ghost".split(' '));
    command.output().unwrap();
    let ghost = std::fs::read(folder.join("ghost.gst")).unwrap();
    assert!(ghost.len() >= GHOST_BYTES, "{}: dsda-doom did not play", case.name);
    let last_tick = ghost[ghost.len() - GHOST_BYTES..].as_chunks().0;
    let [x, frame, map] = [0, 5, 6].map(|field| i32::from_le_bytes(last_tick[field]));
    let position =
        |tick: &[u8]| std::array::from_fn(|axis| f64::from(i32::from_le_bytes(tick.as_chunks().0[axis])) / 65536.0);
    let track = ghost[ghost.len() % GHOST_BYTES..].chunks(GHOST_BYTES).map(position).collect();
    let ending = Ending {
        map: format!("MAP{map:02}"),
        is_finished: folder.join("levelstat.txt").exists(),
        is_dead: frame & 31 >= FIRST_DEATH_FRAME,
        x: f64::from(x) / 65536.0,
    };
    (ending, track)
}
