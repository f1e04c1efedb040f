//! The code pointers that a frame can have.

macro_rules! pointers {
    ($($name:ident,)*) => {
        /// A code pointer. Apart from letter case, each variant has the name that BEX gives it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Pointer {
            $($name,)*
        }

        pub const POINTERS: &[(&str, Pointer)] = &[$((stringify!($name), Pointer::$name),)*];
    };
}

pointers! {
    // Doom's, for weapons
    Light0, WeaponReady, Lower, Raise, Punch, ReFire, FirePistol, Light1, FireShotgun, Light2, FireShotgun2,
    CheckReload, OpenShotgun2, LoadShotgun2, CloseShotgun2, FireCGun, GunFlash, FireMissile, Saw, FirePlasma,
    BfgSound, FireBfg,
    // Doom's, for things
    BfgSpray, Explode, Pain, PlayerScream, Fall, XScream, Look, Chase, FaceTarget, PosAttack, Scream, SPosAttack,
    VileChase, VileStart, VileTarget, VileAttack, StartFire, Fire, FireCrackle, Tracer, SkelWhoosh, SkelFist,
    SkelMissile, FatRaise, FatAttack1, FatAttack2, FatAttack3, BossDeath, CPosAttack, CPosRefire, TroopAttack,
    SargAttack, HeadAttack, BruisAttack, SkullAttack, Metal, SpidRefire, BabyMetal, BspiAttack, Hoof, CyberAttack,
    PainAttack, PainDie, KeenDie, BrainPain, BrainScream, BrainDie, BrainAwake, BrainSpit, SpawnSound, SpawnFly,
    BrainExplode,
    // MBF's
    Detonate, Mushroom, Die, Spawn, Turn, Face, Scratch, PlaySound, RandomJump, LineEffect, FireOldBfg,
    BetaSkullAttack, Stop,
    // MBF21's, for things
    SpawnObject, MonsterProjectile, MonsterBulletAttack, MonsterMeleeAttack, RadiusDamage, NoiseAlert, HealChase,
    SeekTracer, FindTracer, ClearTracer, JumpIfHealthBelow, JumpIfTargetInSight, JumpIfTargetCloser,
    JumpIfTracerInSight, JumpIfTracerCloser, JumpIfFlagsSet, AddFlags, RemoveFlags,
    // MBF21's, for weapons
    WeaponProjectile, WeaponBulletAttack, WeaponMeleeAttack, WeaponSound, WeaponJump, ConsumeAmmo, CheckAmmo,
    RefireTo, GunFlashTo, WeaponAlert,
}

impl Pointer {
    /// Looks up a name in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        POINTERS.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, pointer)| pointer)
    }
}
