//! The state actions that stand for the code pointers with which a thing attacks its target.

use super::actions::{Aim, bullets, named_attack, play, rolled_attack};
use super::limits::{DISTANCE, RANGE};
use super::machine::{MachineWriter, Usage};
use super::numbers::*;
use super::text::{Table, from_fixed};
use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::Frame;

/// Doom's melee range includes this much of the target's radius, and ours does not.
const TARGET_RADIUS_IN_RANGE: f64 = 20.0;

/// Converts a fixed-point melee range to the distance from the attacker's centre to its target's edge.
pub fn reach(melee_range: i32) -> f64 {
    (from_fixed(melee_range, DISTANCE) - TARGET_RADIUS_IN_RANGE).max(1.0)
}

impl MachineWriter<'_> {
    /// The actions of a pointer that does nothing without a target, and first faces it.
    pub fn attack_on_target(&mut self, pointer: Pointer, frame: &Frame) -> Option<Vec<Table>> {
        use Pointer::*;
        let attack_sound = self.sound_name(self.thing.attack_sound).map(play);
        Some(match pointer {
            PosAttack => vec![play("DSPISTOL"), named_attack("zombie_bullet")],
            SPosAttack => vec![play("DSSHOTGN"), named_attack("zombie_pellets")],
            CPosAttack => vec![play("DSSHOTGN"), named_attack("zombie_bullet")],
            SargAttack => vec![self.strike(4, 10, None)],
            SkelWhoosh => vec![play("DSSKESWG")],
            SkelFist => vec![self.strike(6, 10, Some("DSSKEPCH"))],
            TroopAttack => self.strike_or_fire(self.strike(3, 8, Some("DSCLAW")), IMP_BALL),
            HeadAttack => self.strike_or_fire(self.strike(10, 6, None), CACODEMON_BALL),
            BruisAttack => self.strike_or_fire(self.strike(10, 8, Some("DSCLAW")), BARON_BALL),
            BspiAttack => self.fire(ARACHNOTRON_PLASMA, Aim::default()),
            CyberAttack => self.fire(ROCKET, Aim::default()),
            SkelMissile => self.fire(REVENANT_MISSILE, Aim::default()),
            FatAttack1 => self.fire_pair([0.0, 11.25]),
            FatAttack2 => self.fire_pair([0.0, -22.5]),
            FatAttack3 => self.fire_pair([5.625, -5.625]),
            SkullAttack => {
                let charge = rolled_attack("charge", self.thing.damage, 8).with("speed", 20);
                attack_sound.into_iter().chain([charge]).collect()
            }
            BetaSkullAttack => {
                let strike = rolled_attack("melee", self.thing.damage, 8).with("range", *RANGE.end());
                attack_sound.into_iter().chain([strike]).collect()
            }
            PainAttack => vec![named_attack("soul")],
            VileTarget => {
                let fire = self.use_thing(VILE_FIRE, Usage::Fires);
                Vec::from_iter(fire.map(|fire| Table::action("spawn").with("thing", fire).with("at_target", true)))
            }
            VileAttack => vec![play("DSBAREXP").only_if("in_sight", true), named_attack("vile_blast")],
            Scratch => vec![self.strike(frame.misc[0], 1, self.sound_name(frame.misc[1]))],
            MonsterProjectile => self.fire_as_told(frame),
            MonsterBulletAttack => attack_sound.into_iter().chain(bullets(frame, 3, 5)).collect(),
            MonsterMeleeAttack => {
                let range = Some(frame.argument(3, 0)).filter(|&range| range != 0).unwrap_or(self.thing.melee_range);
                let strike = rolled_attack("melee", frame.argument(0, 3), frame.argument(1, 8));
                vec![strike.with("range", reach(range)).with_some("hit_sound", self.sound_name(frame.argument(2, 0)))]
            }
            _ => return None,
        })
    }

    fn strike(&self, damage: i32, dice: i32, sound: Option<&str>) -> Table {
        rolled_attack("melee", damage, dice).with("range", reach(self.thing.melee_range)).with_some("hit_sound", sound)
    }

    /// The strike comes last and tests its own range, so that a kill is not followed by a shot.
    fn strike_or_fire(&mut self, strike: Table, projectile: i32) -> Vec<Table> {
        let shot = self.fire(projectile, Aim::default());
        shot.into_iter().map(|action| action.only_if("in_reach", false)).chain([strike]).collect()
    }

    fn fire_pair(&mut self, turns: [f64; 2]) -> Vec<Table> {
        turns.map(|turn| self.fire(MANCUBUS_BALL, Aim { turn, ..Aim::default() })).concat()
    }
}
