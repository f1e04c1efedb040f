//! Plays the same input on the same small map in Pilaster and in dsda-doom, and compares how the two games end.

mod cases;
mod map;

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
}

#[derive(Debug)]
struct Ending {
    map: String,
    is_finished: bool,
    is_dead: bool,
    x: f64,
}

pub fn cases_end_alike(port: &Path, iwad: &Path) {
    let mut differences = Vec::new();
    for case in cases::all() {
        let folder = tempfile::tempdir().unwrap();
        let files = [iwad.to_owned(), folder.path().join("case.wad")];
        std::fs::write(&files[1], wad(&case.lumps)).unwrap();
        succeed(pilaster().arg("compile").arg(&files[1]).arg("--out").arg(&files[1]));
        let theirs = in_dsda_doom(port, &files, &case, folder.path());
        let ours = in_pilaster(&files, &case);
        let agrees = match [theirs.is_finished, ours.is_finished] {
            [true, true] => !case.passes_tally || theirs.map == ours.map,
            [false, false] => theirs.is_dead == ours.is_dead && (ours.is_dead || (theirs.x - ours.x).abs() <= SLACK),
            _ => false,
        };
        if !agrees {
            differences.push(format!("{}: dsda-doom has {theirs:?}, and Pilaster {ours:?}", case.name));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn ticks(case: &Case) -> impl Iterator<Item = Input> {
    case.script.iter().flat_map(|&input| std::iter::repeat_n(input, input.ticks))
}

fn in_pilaster(files: &[PathBuf], case: &Case) -> Ending {
    let mut campaign = tools::campaign(files, Default::default()).unwrap();
    let mut sim = campaign.start_without_pictures(case.lumps[0].0).unwrap();
    let mut is_finished = false;
    for input in ticks(case) {
        if sim.outcome().is_some() {
            let Some(next) = campaign.advance(&sim) else { break };
            sim = campaign.start_without_pictures(&next).unwrap();
        }
        let forward = (input.forward * 127.0).round() as i8;
        sim.tick(&Command { forward, operate: input.uses, fire: input.fires, aim_assist: true, ..Command::default() });
        is_finished |= sim.outcome() == Some(Outcome::Finished);
    }
    let player = sim.player_actor();
    Ending { map: sim.map().name.clone(), is_finished, is_dead: !player.is_alive(), x: player.at().units()[0] }
}

fn in_dsda_doom(port: &Path, files: &[PathBuf; 2], case: &Case, folder: &Path) -> Ending {
    // A demo of Doom 1.9, on the middle skill, for one player.
    let number: u8 = case.lumps[0].0["MAP".len()..].parse().unwrap();
    let mut demo = vec![109, 2, 1, number, 0, 0, 0, 0, 0, 1, 0, 0, 0];
    for input in ticks(case) {
        demo.extend([
            (input.forward * 50.0).round() as i8 as u8,
            0,
            0,
            2 * u8::from(input.uses) + u8::from(input.fires),
        ]);
    }
    demo.push(0x80);
    std::fs::write(folder.join("case.lmp"), demo).unwrap();

    let mut command = Process::new(port);
    command.current_dir(folder).env("HOME", folder).env("SDL_VIDEODRIVER", "dummy");
    command.arg("-iwad").arg(&files[0]).arg("-file").arg(&files[1]);
    command.args("-fastdemo case.lmp -nodraw -nosound -no_message_box -levelstat -export_ghost ghost".split(' '));
    command.output().unwrap();
    let ghost = std::fs::read(folder.join("ghost.gst")).unwrap();
    let last_tick = ghost[ghost.len() - GHOST_BYTES..].as_chunks().0;
    let [x, frame, map] = [0, 5, 6].map(|field| i32::from_le_bytes(last_tick[field]));
    Ending {
        map: format!("MAP{map:02}"),
        is_finished: folder.join("levelstat.txt").exists(),
        is_dead: frame & 31 >= FIRST_DEATH_FRAME,
        x: f64::from(x) / 65536.0,
    }
}
