#![no_main]
pilaster_fuzz::fuzz!(targets::BINARY_MAP);
