//! A referee that holds the real key and cheats.
