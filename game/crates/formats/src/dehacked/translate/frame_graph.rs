//! Follows the ways that lead from one frame to another.

use std::collections::{BTreeMap, BTreeSet};

use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::{Frame, Tables};

/// Going to this frame removes a thing, or ends a weapon's flash.
pub const NO_FRAME: u32 = 0;
/// The frame that `VileChase` goes to when it finds a corpse.
const VILE_HEAL_FRAME: u32 = 266;
/// `FireCGun` counts its flash from this frame, which is the chaingun's first shot.
const FIRST_CHAINGUN_SHOT: u32 = 52;

impl Frame {
    /// One of `Args1` to `Args8`, counting from 0.
    pub fn argument(&self, index: usize, default: i32) -> i32 {
        self.args[index].unwrap_or(default)
    }

    pub fn lasts_for_ever(&self) -> bool {
        self.duration < 0
    }
}

/// The frames that a frame's pointer can start. `flash` is the flash frame of the weapon that runs it, if any.
pub fn destinations(number: u32, frame: &Frame, flash: Option<u32>) -> Vec<u32> {
    use Pointer::*;
    let numbered = |value: i32| Vec::from_iter(u32::try_from(value));
    match (frame.pointer, flash) {
        (Some(RandomJump), _) => numbered(frame.misc[0]),
        (Some(VileChase), None) => vec![VILE_HEAL_FRAME],
        (
            Some(
                HealChase | JumpIfHealthBelow | JumpIfTargetInSight | JumpIfTargetCloser | JumpIfTracerInSight
                | JumpIfTracerCloser | JumpIfFlagsSet,
            ),
            None,
        )
        | (Some(WeaponJump | CheckAmmo | RefireTo | GunFlashTo), Some(_)) => numbered(frame.argument(0, 0)),
        (Some(GunFlash | FirePistol | FireShotgun | FireShotgun2), Some(flash)) => vec![flash],
        (Some(FirePlasma), Some(flash)) => vec![flash, flash.saturating_add(1)],
        (Some(FireCGun), Some(flash)) => Vec::from_iter(flash.saturating_add(number).checked_sub(FIRST_CHAINGUN_SHOT)),
        _ => Vec::new(),
    }
}

/// The first few frames after `first`, if no pointer jumps.
pub fn following_frames(first: u32, tables: &Tables) -> impl Iterator<Item = u32> {
    const COUNT: usize = 16;
    std::iter::successors(Some(first), |&frame| Some(tables.frame(frame).next)).skip(1).take(COUNT)
}

/// The frames that one thing or weapon can reach.
#[derive(Default)]
pub struct ReachedFrames {
    /// In the order in which they were found, following each sequence to its end.
    pub frames: Vec<u32>,
    /// The frames that a pointer leads to, or that more than one way leads to. Each must begin a state.
    pub junctions: BTreeSet<u32>,
}

impl ReachedFrames {
    /// Returns `None` if there are more than `most` frames.
    pub fn from(entries: &[u32], tables: &Tables, flash: Option<u32>, most: usize) -> Option<Self> {
        let mut reached = Self::default();
        let mut seen = BTreeSet::new();
        let mut pending = Vec::from_iter(entries.iter().rev().copied());
        while let Some(number) = pending.pop() {
            if number == NO_FRAME {
                continue;
            }
            if !seen.insert(number) {
                reached.junctions.insert(number);
                continue;
            }
            if seen.len() > most {
                return None;
            }
            reached.frames.push(number);
            let frame = tables.frame(number);
            for destination in destinations(number, &frame, flash) {
                reached.junctions.insert(destination);
                pending.push(destination);
            }
            pending.extend((!frame.lasts_for_ever()).then_some(frame.next));
        }
        reached.junctions.remove(&NO_FRAME);
        Some(reached)
    }
}

/// One frame of each loop that takes no time and that no pointer can leave.
pub fn endless_loops(tables: &Tables) -> BTreeSet<u32> {
    let is_endless = |number: u32| {
        let frame = tables.frame(number);
        number != NO_FRAME && frame.duration == 0 && !frame.pointer.is_some_and(can_leave_loop)
    };
    // For each frame that has been visited, the frame at which that walk began.
    let mut walks = BTreeMap::new();
    let mut loops = BTreeSet::new();
    for &start in tables.frames.keys() {
        let mut number = start;
        while is_endless(number) {
            if let Some(&walk) = walks.get(&number) {
                loops.extend((walk == start).then_some(number));
                break;
            }
            walks.insert(number, start);
            number = tables.frame(number).next;
        }
    }
    loops
}

fn can_leave_loop(pointer: Pointer) -> bool {
    use Pointer::*;
    let frame = Frame { pointer: Some(pointer), ..Frame::default() };
    matches!(pointer, Lower | Raise | Die | WeaponJump | CheckAmmo | RefireTo)
        || !destinations(0, &frame, None).is_empty()
}
