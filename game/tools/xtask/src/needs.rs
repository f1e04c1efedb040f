//! The system software that the build and the tests need, with its package names.

use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Prerequisite {
    pub name: &'static str,
    pub is_met: fn() -> bool,
    /// Space-separated package names for each of `PackageManager::ALL`. A string is empty if there is no such package.
    pub packages: [&'static str; 5],
}

pub const FOR_BUILD: &[&Prerequisite] = &[&COMPILER, &CMAKE, &HEADERS];
pub const FOR_TESTS: &[&Prerequisite] = &[&XVFB, &XDOTOOL, &X_FONTS, &FREEDOOM, &DSDA_DOOM];
pub const FOR_CROSS_CHECK: &[&Prerequisite] = &[&XVFB, &XDOTOOL, &WINE, &QEMU];

const LINUX: bool = cfg!(target_os = "linux");

// Only Linux needs this check. On other systems, the tools that Rust links with include a compiler and make.
const COMPILER: Prerequisite = Prerequisite {
    name: "a C and C++ compiler with make",
    is_met: || !LINUX || ["cc", "c++", "make"].into_iter().all(on_path),
    packages: ["build-essential", "gcc gcc-c++ make", "gcc make", "", ""],
};

const CMAKE: Prerequisite = Prerequisite {
    name: "CMake",
    is_met: || on_path("cmake") || cmake_off_the_path().is_some(),
    packages: ["cmake", "cmake", "cmake", "cmake", "Kitware.CMake"],
};

pub const HEADERS: Prerequisite = Prerequisite {
    name: "the X11, Wayland, ALSA and PulseAudio headers",
    is_met: || !LINUX || has_headers(),
    packages: [
        "libsdl2-dev pkg-config",
        "libX11-devel libXext-devel libXrandr-devel libXcursor-devel libXi-devel libXfixes-devel wayland-devel \
         libxkbcommon-devel libdecor-devel mesa-libEGL-devel mesa-libGL-devel alsa-lib-devel pulseaudio-libs-devel",
        "libx11 libxext libxrandr libxcursor libxi libxfixes wayland libxkbcommon libdecor mesa alsa-lib libpulse pkgconf",
        "",
        "",
    ],
};

const XVFB: Prerequisite = Prerequisite {
    name: "Xvfb",
    is_met: || !LINUX || on_path("Xvfb"),
    packages: ["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb", "", ""],
};

const XDOTOOL: Prerequisite = Prerequisite {
    name: "xdotool",
    is_met: || !LINUX || on_path("xdotool"),
    packages: ["xdotool", "xdotool", "xdotool", "", ""],
};

const X_FONTS: Prerequisite = Prerequisite {
    name: "X's own fonts",
    is_met: || {
        let folders = ["/usr/share/fonts/X11/misc", "/usr/share/X11/fonts/misc", "/usr/share/fonts/misc"];
        !LINUX || folders.into_iter().any(|folder| Path::new(folder).join("fonts.dir").exists())
    },
    packages: ["xfonts-base", "xorg-x11-fonts-misc", "xorg-fonts-misc", "", ""],
};

const FREEDOOM: Prerequisite = Prerequisite {
    name: "Freedoom (or its folder in DOOMWADDIR)",
    is_met: || {
        let folders = ["/usr/share/games/doom", "/usr/share/doom"].map(PathBuf::from);
        let mut folders = std::env::var_os("DOOMWADDIR").map(PathBuf::from).into_iter().chain(folders);
        folders.any(|folder| folder.join("freedoom2.wad").exists())
    },
    packages: ["freedoom", "freedoom freedoom2", "", "", ""],
};

const DSDA_DOOM: Prerequisite = Prerequisite {
    name: "dsda-doom",
    is_met: || !LINUX || ["dsda-doom", "/usr/games/dsda-doom"].into_iter().any(on_path),
    packages: ["dsda-doom", "", "", "", ""],
};

const WINE: Prerequisite = Prerequisite {
    name: "Wine and MinGW",
    is_met: || ["wine", "wineserver", "x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32-g++"].into_iter().all(on_path),
    packages: [
        "wine wine64 gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix",
        "wine mingw64-gcc mingw64-gcc-c++",
        "wine mingw-w64-gcc",
        "",
        "",
    ],
};

const QEMU: Prerequisite = Prerequisite {
    name: "qemu and a C compiler for ARM",
    is_met: || ["qemu-aarch64", "aarch64-linux-gnu-gcc", "aarch64-linux-gnu-g++"].into_iter().all(on_path),
    packages: ["qemu-user g++-aarch64-linux-gnu", "", "qemu-user aarch64-linux-gnu-gcc", "", ""],
};

fn on_path(program: &str) -> bool {
    which::which(program).is_ok()
}

fn has_headers() -> bool {
    let headers = [
        "X11/Xlib.h",
        "X11/extensions/Xext.h",
        "X11/extensions/XInput2.h",
        "wayland-client.h",
        "alsa/asoundlib.h",
        "pulse/pulseaudio.h",
    ];
    let includes = headers.into_iter().flat_map(|header| ["-include", header]);
    Command::new("cc")
        .args(includes)
        .args(["-E", "-x", "c", "/dev/null"])
        .output()
        .is_ok_and(|output| output.status.success())
}

/// Finds CMake if it is installed on Windows but is not on PATH. After winget installs a program, only new terminals
/// have it on their PATH.
pub fn cmake_off_the_path() -> Option<PathBuf> {
    let installed = Path::new(&std::env::var_os("ProgramFiles")?).join("CMake/bin/cmake.exe");
    (installed.exists() && !on_path("cmake")).then_some(installed)
}
