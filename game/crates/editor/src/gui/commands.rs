//! The editor's commands, with their menus and keyboard shortcuts.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::pointer_tool::Tool;
use crate::core::{AlignAxes, FindKind, Flat, Transform};

#[derive(Clone, Copy, PartialEq)]
pub enum EditorCommand {
    File(FileCommand),
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Cancel,
    Rotate(f64),
    Split,
    Merge,
    MakeDoor,
    Flip(Transform),
    ScaleAndRotate,
    CurveLines,
    /// Makes a gradient of the sectors' property with this name.
    Gradient(&'static str),
    /// Opens the window for finding and replacing. With `None`, the window keeps its last search.
    Find(Option<FindKind>),
    SelectSame,
    AlignTextures(AlignAxes),
    AlignFlats(Flat),
    FitTexture,
    ResetTextures,
    UseTool(Tool),
    /// Multiplies the grid size by this factor.
    ScaleGrid(f64),
    ToggleSnap,
    FitMap,
    MoveCameraHere,
    ShowPartitions,
    ShowCells,
    PlaytestHere,
    PlaytestFromStart,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FileCommand {
    New,
    Open,
    Save,
    SaveAs,
    Import,
    Export,
    Reload,
    Quit,
    PreviousMap,
    NextMap,
}

/// A command, with its menu label and keyboard shortcut.
pub struct CommandBinding {
    pub label: &'static str,
    pub command: EditorCommand,
    pub shortcut: KeyboardShortcut,
}

const fn bind(label: &'static str, command: EditorCommand, modifiers: Modifiers, key: Key) -> CommandBinding {
    CommandBinding { label, command, shortcut: KeyboardShortcut::new(modifiers, key) }
}

const NO_MODIFIERS: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CONTROL: Modifiers = Modifiers::COMMAND;
const ALT: Modifiers = Modifiers::ALT;
const CONTROL_SHIFT: Modifiers = CONTROL.plus(SHIFT);

pub const TOOLS: &[CommandBinding] = &[
    bind("Vertices", EditorCommand::UseTool(Tool::Vertices), NO_MODIFIERS, Key::V),
    bind("Lines", EditorCommand::UseTool(Tool::Lines), NO_MODIFIERS, Key::L),
    bind("Sectors", EditorCommand::UseTool(Tool::Sectors), NO_MODIFIERS, Key::S),
    bind("Things", EditorCommand::UseTool(Tool::Things), NO_MODIFIERS, Key::T),
    bind("Draw", EditorCommand::UseTool(Tool::Draw), NO_MODIFIERS, Key::D),
    bind("Rectangle", EditorCommand::UseTool(Tool::Rectangle), NO_MODIFIERS, Key::R),
    bind("Circle", EditorCommand::UseTool(Tool::Circle), NO_MODIFIERS, Key::C),
    bind("Stairs", EditorCommand::UseTool(Tool::Stairs), NO_MODIFIERS, Key::A),
    bind("Wall", EditorCommand::UseTool(Tool::Wall), NO_MODIFIERS, Key::W),
];

pub const FILE_MENU: &[CommandBinding] = &[
    bind("New…", EditorCommand::File(FileCommand::New), CONTROL, Key::N),
    bind("Open…", EditorCommand::File(FileCommand::Open), CONTROL, Key::O),
    bind("Save", EditorCommand::File(FileCommand::Save), CONTROL, Key::S),
    bind("Save as…", EditorCommand::File(FileCommand::SaveAs), CONTROL_SHIFT, Key::S),
    bind("Import from a WAD…", EditorCommand::File(FileCommand::Import), CONTROL, Key::I),
    bind("Export to a WAD…", EditorCommand::File(FileCommand::Export), CONTROL, Key::E),
    bind("Reload art and rules", EditorCommand::File(FileCommand::Reload), NO_MODIFIERS, Key::F8),
    bind("Quit", EditorCommand::File(FileCommand::Quit), CONTROL, Key::Q),
];

pub const MAPS_MENU: &[CommandBinding] = &[
    bind("Previous map", EditorCommand::File(FileCommand::PreviousMap), CONTROL, Key::PageUp),
    bind("Next map", EditorCommand::File(FileCommand::NextMap), CONTROL, Key::PageDown),
];

/// The menus that come after File and Maps.
pub const MENUS: &[(&str, &[CommandBinding])] = &[
    (
        "Edit",
        &[
            bind("Undo", EditorCommand::Undo, CONTROL, Key::Z),
            bind("Redo", EditorCommand::Redo, CONTROL, Key::Y),
            bind("Cut", EditorCommand::Cut, CONTROL, Key::X),
            bind("Copy", EditorCommand::Copy, CONTROL, Key::C),
            bind("Paste", EditorCommand::Paste, CONTROL, Key::V),
            bind("Delete", EditorCommand::Delete, NO_MODIFIERS, Key::Delete),
            bind("Select all", EditorCommand::SelectAll, CONTROL, Key::A),
            bind("Select none, or cancel", EditorCommand::Cancel, NO_MODIFIERS, Key::Escape),
            bind("Select the same as this", EditorCommand::SelectSame, NO_MODIFIERS, Key::M),
            bind("Select by tag…", EditorCommand::Find(Some(FindKind::Tag)), CONTROL, Key::T),
            bind("Select by texture…", EditorCommand::Find(Some(FindKind::Texture)), CONTROL_SHIFT, Key::T),
            bind("Find and replace…", EditorCommand::Find(None), NO_MODIFIERS, Key::F3),
        ],
    ),
    (
        "Shape",
        &[
            bind("Scale and rotate…", EditorCommand::ScaleAndRotate, NO_MODIFIERS, Key::E),
            bind("Flip horizontally", EditorCommand::Flip(Transform::FLIP_HORIZONTALLY), NO_MODIFIERS, Key::H),
            bind("Flip vertically", EditorCommand::Flip(Transform::FLIP_VERTICALLY), SHIFT, Key::H),
            bind("Rotate left 15°", EditorCommand::Rotate(15.0), NO_MODIFIERS, Key::Comma),
            bind("Rotate right 15°", EditorCommand::Rotate(-15.0), NO_MODIFIERS, Key::Period),
            bind("Rotate left 90°", EditorCommand::Rotate(90.0), SHIFT, Key::R),
            bind("Curve lines…", EditorCommand::CurveLines, SHIFT, Key::C),
            bind("Split lines", EditorCommand::Split, NO_MODIFIERS, Key::K),
            bind("Merge", EditorCommand::Merge, NO_MODIFIERS, Key::J),
            bind("Make door", EditorCommand::MakeDoor, SHIFT, Key::D),
            bind("Floor gradient", EditorCommand::Gradient("floor"), CONTROL, Key::G),
            bind("Ceiling gradient", EditorCommand::Gradient("ceiling"), SHIFT, Key::G),
            bind("Light gradient", EditorCommand::Gradient("light"), ALT, Key::G),
        ],
    ),
    (
        "Textures",
        &[
            bind("Align", EditorCommand::AlignTextures(AlignAxes::Both), CONTROL_SHIFT, Key::A),
            bind("Align horizontally", EditorCommand::AlignTextures(AlignAxes::Horizontal), ALT, Key::A),
            bind("Align vertically", EditorCommand::AlignTextures(AlignAxes::Vertical), ALT.plus(SHIFT), Key::A),
            bind("Fit to the wall…", EditorCommand::FitTexture, CONTROL.plus(ALT), Key::A),
            bind("Align floor to a line or corner", EditorCommand::AlignFlats(Flat::Floor), ALT, Key::F),
            bind("Align ceiling to a line or corner", EditorCommand::AlignFlats(Flat::Ceiling), ALT, Key::C),
            bind("Reset offset and scale", EditorCommand::ResetTextures, CONTROL_SHIFT, Key::R),
        ],
    ),
    ("Tools", TOOLS),
    (
        "View",
        &[
            bind("Finer grid", EditorCommand::ScaleGrid(0.5), NO_MODIFIERS, Key::OpenBracket),
            bind("Coarser grid", EditorCommand::ScaleGrid(2.0), NO_MODIFIERS, Key::CloseBracket),
            bind("Snap to grid", EditorCommand::ToggleSnap, NO_MODIFIERS, Key::G),
            bind("Whole map", EditorCommand::FitMap, NO_MODIFIERS, Key::Home),
            bind("Put the camera at the cursor", EditorCommand::MoveCameraHere, NO_MODIFIERS, Key::Q),
            bind("BSP partitions", EditorCommand::ShowPartitions, NO_MODIFIERS, Key::B),
            bind("Ray caster's cells", EditorCommand::ShowCells, NO_MODIFIERS, Key::N),
        ],
    ),
    (
        "Play",
        &[
            bind("From the cursor", EditorCommand::PlaytestHere, NO_MODIFIERS, Key::F9),
            bind("From the start", EditorCommand::PlaytestFromStart, CONTROL, Key::F9),
        ],
    ),
];
/// Extra shortcuts that users know from other programs.
pub const ALIASES: &[CommandBinding] = &[
    bind("", EditorCommand::Redo, CONTROL_SHIFT, Key::Z),
    bind("", EditorCommand::UseTool(Tool::Draw), CONTROL, Key::D),
    bind("", EditorCommand::Find(None), CONTROL, Key::F),
    bind("", EditorCommand::Find(None), CONTROL, Key::H),
];
