//! What the rest of the server says of Rivals.

use protocol::Prompt;

use crate::screens::GameText;

pub(crate) const TEXT: GameText = GameText {
    title: "Rivals",
    rules: RULES,
    lesson: LESSON,
    answers: &[(
        Prompt::Order,
        "a way, a fighter and 'weapon', or any of them: 'north', 'stay', 'e elf w'; Enter for the standing order",
    )],
    gathering: "a table of Rivals",
    is_full: "That table has its six.",
    ..GameText::DEFAULT
};

const LESSON: &[&str] = &[
    "A troll guards the code. Take it to YOUR door, and order 'api' there.",
    "Each round, all give a secret order: 'north', 'stay', or 'east weapon'.",
    "Rivals fight in the code's cave, and the loser sits out a round.",
    "A weapon kills once, unless the foe draws too. A {forge} gives it back.",
    "Enter makes the obvious move, which is seldom the best. 'rules' has the rest.",
];

const RULES: &[(&str, &str)] = &[
    (
        "Goal",
        "Take the code from the troll or a rival, and carry it to your own door. There, order \
         'api', and keep the code through that round. After round 60, nobody wins.",
    ),
    (
        "Orders",
        "Each round, everyone secretly gives a way, and may add a fighter and 'weapon'. Enter, or \
         silence, heads for the code, or home with it, and sends your strongest.",
    ),
    (
        "Moves",
        "All move at once. A rival who comes the other way blocks the carrier. A goblin (power \
         3), an orc (5) or a troll (9) fights whoever enters its cave.",
    ),
    (
        "Contest",
        "In the code's cave, rivals fight each other in an order drawn by lot, and the last one \
         fights the holder. Whoever beats the holder has the code.",
    ),
    (
        "Fights",
        "Hobbit (power 3), elf (5) and dwarf (7) win 50% against an equal, and 10% more for each \
         point. The winner takes 1 damage, the loser 4, and 10 kills. Your order covers one fight \
         a round, and your strongest takes any others.",
    ),
    (
        "Weapons",
        "The hobbit and the elf have one each. It kills, unless the foe draws one too. Near the \
         code it is kept for that fight, unless you name a foe: 'weapon orc', 'weapon for B'.",
    ),
    ("Forges", "End a round in one, and a spent weapon comes back. The map has them in {braces}."),
    ("Dazed", "Lose to a rival and you are dazed, and miss the next round."),
    ("Healing", "A round with no fight and no creature heals 1. A wiped-out party starts afresh."),
];
