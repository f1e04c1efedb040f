#![no_main]
pilaster_fuzz::fuzz!(targets::TOML_MAP);
