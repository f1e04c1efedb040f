//! The state actions that stand for each code pointer in a weapon's frame.

use super::actions::{Aim, bullets, named_attack, noise, play, rolled_attack};
use super::frame_graph::destinations;
use super::limits::{MAX_AMOUNT, RANGE};
use super::machine::MachineWriter;
use super::numbers::{BETA_PLASMAS, BIG_BALL, PLASMA, ROCKET};
use super::text::{Table, from_fixed};
use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::{Frame, UNIT, Weapon};

/// The chainsaw's first ready frame, in which it makes its idling sound.
const SAW_IDLE_FRAME: u32 = 67;
const MELEE_SPREAD: f64 = 5.6;

impl MachineWriter<'_> {
    /// Most of a thing's pointers do nothing in a weapon's frame.
    pub fn weapon_actions(&mut self, pointer: Pointer, number: u32, frame: &Frame, weapon: &Weapon) -> Vec<Table> {
        use Pointer::*;
        let [first, second] = [0, 1].map(|index| frame.argument(index, 0));
        match pointer {
            WeaponReady if number == SAW_IDLE_FRAME && weapon.name == "chainsaw" => {
                vec![play("DSSAWIDL"), Table::action("ready")]
            }
            WeaponReady => vec![Table::action("ready")],
            Lower => vec![Table::action("lower")],
            Raise => vec![Table::action("raise")],
            ReFire => vec![Table::action("refire")],
            CloseShotgun2 => vec![play("DSDBCLS"), Table::action("refire")],
            CheckReload => vec![Table::action("check_ammo")],
            OpenShotgun2 => vec![play("DSDBOPN")],
            LoadShotgun2 => vec![play("DSDBLOAD")],
            BfgSound => vec![play("DSBFG")],
            GunFlash | GunFlashTo => Vec::from_iter(self.leading_on("flash", number, frame)),
            Punch => {
                vec![self.swing(2, 10, 0).with("hit_sound", "DSPUNCH").with("boosted_by", "berserk").with("boost", 10)]
            }
            Saw => {
                let range = self.thing.melee_range.saturating_add(UNIT);
                vec![
                    play("DSSAWFUL"),
                    self.swing(2, 10, range).with("hit_sound", "DSSAWHIT").with("mark", "bullet_hole"),
                ]
            }
            WeaponMeleeAttack => {
                let swing = self.swing(frame.argument(0, 2), frame.argument(1, 10), frame.argument(4, 0));
                let boost = from_fixed(frame.argument(2, UNIT), 0.0..=1000.0);
                let sound = self.sound_name(frame.argument(3, 0));
                vec![swing.with("boosted_by", "berserk").with("boost", boost).with_some("hit_sound", sound)]
            }
            WeaponProjectile => self.fire_as_told(frame),
            WeaponBulletAttack => Vec::from_iter(bullets(frame, 5, 3)),
            WeaponSound => Vec::from_iter(self.play_numbered([first, second])),
            PlaySound => Vec::from_iter(self.play_numbered(frame.misc)),
            WeaponAlert => vec![noise()],
            WeaponJump => Vec::from_iter(self.random_jump(number, frame, second)),
            RandomJump => Vec::from_iter(self.random_jump(number, frame, frame.misc[1])),
            ConsumeAmmo => vec![use_ammo(Some(first).filter(|&amount| amount != 0))],
            CheckAmmo => Vec::from_iter(self.leading_on("jump", number, frame).map(|jump| match second {
                0 => jump.only_if("loaded", false),
                amount => jump.only_if("ammo_below", amount.clamp(0, MAX_AMOUNT)),
            })),
            RefireTo => {
                let condition =
                    Table::default().with("firing", true).with_some("loaded", (second == 0).then_some(true));
                Vec::from_iter(self.leading_on("jump", number, frame).map(|jump| jump.with("if", condition)))
            }
            _ => self.shot(pointer, number, frame, weapon),
        }
    }

    /// A melee attack. A `range` of 0 stands for the player's own.
    fn swing(&self, damage: i32, dice: i32, range: i32) -> Table {
        let range = from_fixed(if range == 0 { self.thing.melee_range } else { range }, RANGE);
        rolled_attack("melee", damage, dice).with("range", range).with("spread", MELEE_SPREAD).with("puff", "puff")
    }

    /// The pointers of Doom's guns. Each uses ammunition, starts the flash and attacks.
    fn shot(&mut self, pointer: Pointer, number: u32, frame: &Frame, weapon: &Weapon) -> Vec<Table> {
        use Pointer::*;
        let bullet = || {
            let aimed = named_attack("aimed_bullet").only_if("refiring", false);
            vec![play("DSPISTOL"), aimed, named_attack("bullet").only_if("refiring", true)]
        };
        let (amount, attack) = match pointer {
            FirePistol | FireCGun => (1, bullet()),
            FireShotgun => (1, vec![play("DSSHOTGN"), named_attack("pellets")]),
            FireShotgun2 => (2, vec![play("DSDSHTGN"), named_attack("double_pellets")]),
            FireMissile => (1, self.fire(ROCKET, Aim::default())),
            FirePlasma => (1, self.fire(PLASMA, Aim::default())),
            FireBfg => (self.context.tables.misc.bfg_cells_per_shot, self.fire(BIG_BALL, Aim::default())),
            FireOldBfg => {
                let scattered = Aim { scatter: Some([8.0, 4.0]), ..Aim::default() };
                (1, BETA_PLASMAS.map(|plasma| self.fire(plasma, scattered)).concat())
            }
            _ => return Vec::new(),
        };
        let mut actions = Vec::from_iter((pointer == FireCGun).then(|| Table::action("skip").only_if("ammo_below", 1)));
        actions.push(use_ammo(weapon.ammo_per_shot.is_none().then_some(amount)));
        // The plasma gun has two flashes, and the second replaces the first half of the time.
        for (index, flash) in destinations(number, frame, Some(weapon.flash_frame)).into_iter().enumerate() {
            let flash = Table::action("flash").with("to", self.state_name(flash));
            actions.push(if index == 0 { flash } else { flash.only_if("chance", 0.5) });
        }
        [actions, attack].concat()
    }
}

/// `None` uses the weapon's own amount for a shot.
fn use_ammo(amount: Option<i32>) -> Table {
    Table::action("use_ammo").with_some("amount", amount.map(|amount| amount.clamp(-MAX_AMOUNT, MAX_AMOUNT)))
}
