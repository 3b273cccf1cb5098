//! What the rest of the server says of a quest.

use protocol::Prompt;

use crate::screens::GameText;

pub(crate) const TEXT: GameText = GameText {
    title: "Fellowship of Code",
    rules: RULES,
    answers: &[
        (Prompt::Party, "up to three elves or dwarves: 'elf dwarf', 'e,d,d', '2 elves', or 'none'"),
        (
            Prompt::Fight,
            "who fights: 'dwarf1', '3' or 'dwarf'; 'elf1 weapon' or '2 w' is a sure kill",
        ),
        (
            Prompt::Way,
            "a way: 'north' or 'n', a cave's number, 'back' or 'api'; Enter if there is only one; 'go' walks on to the next fight or choice",
        ),
    ],
    gathering: "a Fellowship",
    group: "Fellowship",
    is_full: "That Fellowship has its four.",
    resigns: "resigns, and leaves a companion to the others.",
    out_of_turn: &[(Prompt::Fight, "'me' fights with your own member.")],
    ..GameText::DEFAULT
};

const RULES: &[(&str, &str)] = &[
    ("Goal", "Carry the code to Mount Api, in few moves. That exit is closed without the code."),
    (
        "Caves",
        "Three new caves in four hold a goblin (power 3), an orc (5) or a troll (9), which fights \
         each time you enter. A cave with no living creature heals everyone by 1. A passage may \
         lead only one way. 'go' walks on to the next fight or choice.",
    ),
    (
        "Fights",
        "One member fights: hobbit (power 3), elf (5) or dwarf (7). Equal powers give a 50% \
         chance, and each point moves it by 10, from 10% to 90%. The winner takes 1 damage and \
         the loser 4. At 10, either dies.",
    ),
    ("Weapons", "The hobbit and each elf have one. It kills, and its user takes no damage."),
    ("Code", "A creature that wins takes it. Go to another cave, come back, and win."),
    ("Safety", "Once a goblin, an orc and a troll have died, only a thief will fight."),
    ("Failure", "The last member dies, or no route is left that could deliver the code."),
];
