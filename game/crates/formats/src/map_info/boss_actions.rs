//! Reads the values of UMAPINFO's `bossaction`.

use std::ops::RangeInclusive;

use super::tokens::Token;
use crate::dehacked::Tables;
use crate::did_you_mean;

/// Scrollers, forces and transfers.
const STANDING_ACTIONS: [RangeInclusive<u32>; 9] =
    [48..=48, 85..=85, 213..=218, 223..=226, 242..=242, 245..=255, 260..=261, 271..=272, 1024..=1026];
/// The spec's name for each thing, in the order in which patches number them. `Deh_Actor_145` is the next.
const CLASSES: &str = "DoomPlayer ZombieMan ShotgunGuy Archvile ArchvileFire Revenant RevenantTracer \
    RevenantTracerSmoke Fatso FatShot ChaingunGuy DoomImp Demon Spectre Cacodemon BaronOfHell BaronBall HellKnight \
    LostSoul SpiderMastermind Arachnotron Cyberdemon PainElemental WolfensteinSS CommanderKeen BossBrain BossEye \
    BossTarget SpawnShot SpawnFire ExplosiveBarrel DoomImpBall CacodemonBall Rocket PlasmaBall BFGBall \
    ArachnotronPlasma BulletPuff Blood TeleportFog ItemFog TeleportDest BFGExtra GreenArmor BlueArmor HealthBonus \
    ArmorBonus BlueCard RedCard YellowCard YellowSkull RedSkull BlueSkull Stimpack Medikit Soulsphere \
    InvulnerabilitySphere Berserk BlurSphere RadSuit Allmap Infrared Megasphere Clip ClipBox RocketAmmo RocketBox \
    Cell CellPack Shell ShellBox Backpack BFG9000 Chaingun Chainsaw RocketLauncher PlasmaRifle Shotgun \
    SuperShotgun TechLamp TechLamp2 Column TallGreenColumn ShortGreenColumn TallRedColumn ShortRedColumn \
    SkullColumn HeartColumn EvilEye FloatingSkull TorchTree BlueTorch GreenTorch RedTorch ShortBlueTorch \
    ShortGreenTorch ShortRedTorch Stalagtite TechPillar CandleStick Candelabra BloodyTwitch Meat2 Meat3 Meat4 \
    Meat5 NonsolidMeat2 NonsolidMeat4 NonsolidMeat3 NonsolidMeat5 NonsolidTwitch DeadCacodemon DeadMarine \
    DeadZombieMan DeadDemon DeadLostSoul DeadDoomImp DeadShotgunGuy GibbedMarine GibbedMarineExtra HeadsOnAStick \
    Gibs HeadOnAStick HeadCandles DeadStick LiveStick BigTree BurningBarrel HangNoGuts HangBNoBrain \
    HangTLookingDown HangTSkull HangTLookingUp HangTNoBrain ColonGibs SmallBloodPool BrainStem PointPusher \
    PointPuller MBFHelperDog PlasmaBall1 PlasmaBall2 EvilSceptre UnholyBible MusicChanger";
const EXITS: [u32; 6] = [11, 51, 52, 124, 197, 198];
const TELEPORTERS: [RangeInclusive<u32>; 8] =
    [39..=39, 97..=97, 125..=126, 174..=174, 195..=195, 207..=210, 243..=244, 262..=269];
const LOCKED_DOORS: [RangeInclusive<u32>; 5] = [26..=28, 32..=34, 99..=99, 133..=137, 0x3800..=0x3bff];

#[derive(Clone)]
pub struct BossAction {
    /// The thing's name in the rules.
    pub thing: String,
    pub action: u32,
    pub tag: u32,
}

/// Returns the name in the rules of a monster, or of any other thing that a patch has changed.
pub fn thing_name(token: &Token, patched: &Tables) -> Result<String, String> {
    let class = token.text.to_ascii_lowercase();
    let index = match class.strip_prefix("deh_actor_") {
        Some(digits) => digits.parse::<u32>().ok(),
        None => (0..).zip(CLASSES.split(' ')).find(|(_, own)| own.eq_ignore_ascii_case(&class)).map(|(index, _)| index),
    };
    let Some(number) = index.and_then(|index| index.checked_add(1)) else {
        let hint = did_you_mean(&token.text, CLASSES.split(' '));
        return Err(format!("there is no thing {}{hint}; name a monster such as BaronOfHell", token.excerpt()));
    };
    if !patched.may_be_boss(number) {
        return Err(format!(
            "{} is not a monster, so its boss action never runs; name a monster such as BaronOfHell, or give the \
             DeHackEd patch that changes thing {number}",
            token.excerpt()
        ));
    }
    Ok(patched.thing(number).name.clone())
}

/// Returns the action's number and its tag, if the spec allows them.
pub fn action_and_tag(action: &Token, tag: &Token) -> Result<[u32; 2], String> {
    let action = action.number(1, u16::MAX.into())?;
    let tag = tag.number(0, u16::MAX.into())?;
    if TELEPORTERS.iter().chain(&LOCKED_DOORS).any(|numbers| numbers.contains(&action)) {
        return Err(format!("a boss cannot run action {action}, which is a teleporter or a locked door; use another"));
    }
    if STANDING_ACTIONS.iter().any(|numbers| numbers.contains(&action)) {
        return Err(format!("a boss cannot run action {action}, which works from the start of a map; use another"));
    }
    if tag == 0 && !EXITS.contains(&action) {
        return Err(format!("action {action} is not an exit, and so cannot have tag 0; give its sectors' tag"));
    }
    Ok([action, tag])
}
