#![no_main]
pilaster_fuzz::fuzz!(targets::PATCH);
