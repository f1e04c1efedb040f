//! What each flag of Doom's ports means here.

#[derive(Clone, Copy)]
pub enum Meaning {
    BaseGame,
    /// Files that go before those of `-file`.
    MergedFiles,
    Files,
    Patches,
    /// Flags of ours that take no value.
    Switches(&'static [&'static str]),
    /// A flag of ours that takes the same value, with an example of that value.
    Value(&'static str, &'static str),
    Warp,
    /// ZDoom's `+skill`, which counts from 0.
    SkillFromZero,
    Width,
    Height,
    Geometry,
    /// Nothing. This many values follow it.
    Ignored(usize),
}

/// Other ports' flags that Pilaster ignores and that take no value, so a word after one of them is one of the FILES.
const IGNORED_SWITCHES: &str = "-altdeath -coop_spawns -deathmatch -devparm -levelstat -longtics -no_message_box \
    -noautoload -nocheats -nogui -noidle -nojoy -noload -nomapinfo -nomouse -nostartup -pistolstart -shorttics \
    -solo-net -stdout -verbose";
/// Other ports' flags that Pilaster ignores, along with the one value that each takes. Many name another port's file,
/// which Pilaster must neither read nor write.
const IGNORED_WITH_VALUE: &str = "-bexout -config -data -dehout -extraconfig -fastdemo -gameversion -loadgame -playdemo \
    -record -shotdir -timedemo +exec +logfile +playdemo +screenshot_dir";

/// `flag` must be in lower case. Returns `None` for a flag that is not known.
pub fn meaning(flag: &str) -> Option<Meaning> {
    let is_in = |list: &str| list.split_whitespace().any(|known| known == flag);
    Some(match flag {
        "-iwad" => Meaning::BaseGame,
        "-merge" => Meaning::MergedFiles,
        "-file" => Meaning::Files,
        "-deh" | "-bex" => Meaning::Patches,
        "-nodeh" => Meaning::Switches(&["no-wad-patches"]),
        "-warp" => Meaning::Warp,
        "+map" | "-map" => Meaning::Value("map", "MAP02"),
        "-episode" => Meaning::Value("episode", "2"),
        "-skill" => Meaning::Value("skill", "4"),
        "+skill" => Meaning::SkillFromZero,
        "-complevel" | "-cl" => Meaning::Value("compatibility", "9"),
        "-savedir" | "-save" => Meaning::Value("save-dir", "my-saves"),
        "-nomonsters" | "-nomo" => Meaning::Switches(&["no-monsters"]),
        "-fast" => Meaning::Switches(&["fast-monsters"]),
        "-respawn" => Meaning::Switches(&["respawning-monsters"]),
        "-nomusic" => Meaning::Switches(&["no-music"]),
        "-nosfx" => Meaning::Switches(&["no-sound-effects"]),
        "-nosound" => Meaning::Switches(&["no-music", "no-sound-effects"]),
        "-fullscreen" => Meaning::Switches(&["fullscreen"]),
        "-window" | "-nofullscreen" => Meaning::Switches(&["windowed"]),
        "-help" => Meaning::Switches(&["help"]),
        "-version" => Meaning::Switches(&["version"]),
        "-width" => Meaning::Width,
        "-height" => Meaning::Height,
        "-geometry" | "-geom" => Meaning::Geometry,
        "+set" => Meaning::Ignored(2),
        _ if is_in(IGNORED_SWITCHES) => Meaning::Ignored(0),
        _ if is_in(IGNORED_WITH_VALUE) => Meaning::Ignored(1),
        _ => return None,
    })
}

/// The flag of ours that does the job of an ignored flag, but on a file in Pilaster's own format.
pub fn own_counterpart(flag: &str) -> Option<&'static str> {
    match flag {
        "-config" => Some("config"),
        "-record" => Some("record"),
        "-playdemo" | "+playdemo" | "-timedemo" | "-fastdemo" => Some("demo"),
        "-loadgame" => Some("load"),
        _ => None,
    }
}
