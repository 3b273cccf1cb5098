//! Someone with no manual: what they type is understood, and what they need is on the screen.

mod names;
mod screens;
mod words;

use crate::harness::Server;

/// In cave 2, facing a troll, with a hobbit, an elf and a dwarf. West leads back.
const TO_A_TROLL: [&str; 3] = ["quest barrow seed 3", "elf dwarf", "east"];

/// The reply to the last of `lines`, as text.
fn reply_to(server: &Server, lines: &[&str]) -> String {
    let mut player = server.join();
    lines.iter().fold(String::new(), |_, line| player.types(line))
}
