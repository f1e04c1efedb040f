//! The `Cheat` block, which changes what the player types for each cheat.

use std::collections::BTreeMap;

use super::fault::Fault;
use super::source::{is_same_name, without_comment};
use crate::interface::Cheat;

const MAX_CODE_LETTERS: usize = 32;
/// DeHackEd's name for each cheat, and its code in Doom's rules. Those rules have nothing for `idbehold` alone.
const CHEATS: [(&str, &str); 17] = [
    ("Change music", "idmus##"),
    ("Chainsaw", "idchoppers"),
    ("God mode", "iddqd"),
    ("Ammo & Keys", "idkfa"),
    ("Ammo", "idfa"),
    ("No Clipping 1", "idspispopd"),
    ("No Clipping 2", "idclip"),
    ("Invincibility", "idbeholdv"),
    ("Berserk", "idbeholds"),
    ("Invisibility", "idbeholdi"),
    ("Radiation Suit", "idbeholdr"),
    ("Auto-map", "idbeholda"),
    ("Lite-Amp Goggles", "idbeholdl"),
    ("BEHOLD menu", "idbehold"),
    ("Level Warp", "idclev##"),
    ("Player Position", "idmypos"),
    ("Map cheat", "iddt"),
];

/// Each new code, under the code that it replaces.
#[derive(Clone, Default)]
pub struct CheatCodes(BTreeMap<&'static str, String>);

impl CheatCodes {
    pub fn read_line(&mut self, name: &str, text: &str) -> Result<(), Fault> {
        let Some(&(_, old)) = CHEATS.iter().find(|(own, _)| is_same_name(own, name)) else {
            return Err(Fault::unknown("cheat", name, CHEATS.map(|(own, _)| own)));
        };
        // DeHackEd ends a code with the byte 255.
        let code = without_comment(text.split('\u{ff}').next().unwrap_or_default()).to_ascii_lowercase();
        if code.len() > MAX_CODE_LETTERS || !code.bytes().all(|letter| letter.is_ascii_graphic()) {
            return Err(format!("this code cannot be typed; use up to {MAX_CODE_LETTERS} letters and digits").into());
        }
        let digits = if old.ends_with("##") && !code.is_empty() { "##" } else { "" };
        self.0.insert(old, code + digits);
        Ok(())
    }

    /// Moves each cheat to its new code. An empty code removes the cheat.
    pub fn apply_to(&self, cheats: &mut BTreeMap<String, Cheat>) {
        let moved = Vec::from_iter(self.0.iter().filter_map(|(&old, new)| Some((new.clone(), cheats.remove(old)?))));
        cheats.extend(moved.into_iter().filter(|(code, _)| !code.is_empty()));
    }
}
