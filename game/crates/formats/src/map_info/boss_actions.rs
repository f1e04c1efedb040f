//! Reads the values of UMAPINFO's `bossaction`.

use std::ops::RangeInclusive;

use super::tokens::Token;
use crate::did_you_mean;

/// Scrollers, forces and transfers.
const STANDING_ACTIONS: [RangeInclusive<u32>; 9] =
    [48..=48, 85..=85, 213..=218, 223..=226, 242..=242, 245..=255, 260..=261, 271..=272, 1024..=1026];
/// The spec's name for each type of thing that can die, and its name in Doom's rules.
const THINGS: [(&str, &str); 21] = [
    ("ZombieMan", "zombie"),
    ("ShotgunGuy", "shotgun_zombie"),
    ("Archvile", "arch_vile"),
    ("Revenant", "revenant"),
    ("Fatso", "mancubus"),
    ("ChaingunGuy", "chaingun_zombie"),
    ("DoomImp", "imp"),
    ("Demon", "demon"),
    ("Spectre", "spectre"),
    ("Cacodemon", "cacodemon"),
    ("BaronOfHell", "baron"),
    ("HellKnight", "hell_knight"),
    ("LostSoul", "lost_soul"),
    ("SpiderMastermind", "spider_boss"),
    ("Arachnotron", "arachnotron"),
    ("Cyberdemon", "cyberdemon"),
    ("PainElemental", "pain_elemental"),
    ("WolfensteinSS", "officer"),
    ("CommanderKeen", "hanging_captive"),
    ("BossBrain", "boss_brain"),
    ("ExplosiveBarrel", "barrel"),
];
const EXITS: [u32; 6] = [11, 51, 52, 124, 197, 198];
const TELEPORTERS: [RangeInclusive<u32>; 8] =
    [39..=39, 97..=97, 125..=126, 174..=174, 195..=195, 207..=210, 243..=244, 262..=269];
const LOCKED_DOORS: [RangeInclusive<u32>; 5] = [26..=28, 32..=34, 99..=99, 133..=137, 0x3800..=0x3bff];

#[derive(Clone)]
pub struct BossAction {
    /// The thing's name in Doom's rules.
    pub thing: &'static str,
    pub action: u32,
    pub tag: u32,
}

pub fn thing_name(token: &Token) -> Result<&'static str, String> {
    if let Some((_, name)) = THINGS.iter().find(|(class, _)| class.eq_ignore_ascii_case(&token.text)) {
        return Ok(name);
    }
    let hint = did_you_mean(&token.text, THINGS.map(|(class, _)| class));
    Err(format!(
        "{} is not one of Doom's monsters{hint}, so its boss action never runs; name a monster such as BaronOfHell, \
         since Pilaster does not read the things that a DeHackEd patch makes",
        token.excerpt()
    ))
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
