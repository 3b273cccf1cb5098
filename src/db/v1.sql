-- Format version 1. Times are microseconds since 1970, UTC.
-- AUTOINCREMENT keeps the highest id ever stored, so that none is given out twice.

CREATE TABLE players (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    small    TEXT,                -- the name's two likenesses; NULL for a guest's number
    capital  TEXT,
    password TEXT,                -- an argon2id hash; NULL for a guest
    account  INTEGER AS (password IS NOT NULL),
    code     BLOB,                -- SHA-256 of a guest's resume code
    promised INTEGER,             -- how long a guest was told that games are kept; NULL is for good
    settings TEXT NOT NULL,       -- JSON
    host     INTEGER NOT NULL DEFAULT 0,
    muted    INTEGER NOT NULL DEFAULT 0,
    created  INTEGER NOT NULL
) STRICT;
CREATE INDEX players_by_small ON players (small, account) WHERE small IS NOT NULL;
CREATE INDEX players_by_capital ON players (capital, account) WHERE capital IS NOT NULL;
CREATE UNIQUE INDEX players_by_code ON players (code) WHERE code IS NOT NULL;

-- Each labyrinth and board that has been played, once.
CREATE TABLE courses (
    id     INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,  -- SHA-256 of layout
    kind   TEXT NOT NULL,
    layout TEXT NOT NULL          -- JSON
) STRICT;

CREATE TABLE games (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    rules   INTEGER NOT NULL,
    course  INTEGER NOT NULL,
    name    TEXT NOT NULL,
    seed    INTEGER NOT NULL,
    ranked  INTEGER NOT NULL,
    shared  INTEGER NOT NULL,
    race    INTEGER,
    day     TEXT,                 -- of a daily game
    created INTEGER NOT NULL,
    score   INTEGER,              -- the moves of a delivery, or the fewest steps of any clear
    scored  INTEGER,              -- when that was first reached
    outcome TEXT,                 -- NULL until the game ends
    ended   INTEGER
) STRICT;

-- kind, day and ended repeat the game's, so that no question walks through all of a player's games.
CREATE TABLE seats (
    game     INTEGER NOT NULL,
    place    INTEGER NOT NULL,    -- 0 is the owner
    player   INTEGER NOT NULL,
    folk     TEXT NOT NULL,
    resigned INTEGER NOT NULL,
    private  INTEGER NOT NULL,
    playing  INTEGER NOT NULL,    -- the game is unfinished, and this player has not resigned
    kind     TEXT NOT NULL,
    day      TEXT,
    ended    INTEGER,
    PRIMARY KEY (game, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, game);
CREATE INDEX seats_playing ON seats (player) WHERE playing;
CREATE INDEX seats_daily ON seats (player, day) WHERE day IS NOT NULL;
CREATE INDEX seats_ended ON seats (player, kind, ended) WHERE ended IS NOT NULL;
CREATE INDEX seats_private ON seats (game) WHERE private;

-- Rows are appended and only the narrow index is keyed, so a commit touches few pages.
CREATE TABLE moves (
    game   INTEGER NOT NULL,
    seq    INTEGER NOT NULL,      -- of the move's last event
    place  INTEGER,               -- whose move it was
    made   INTEGER NOT NULL,
    events TEXT NOT NULL          -- JSON
) STRICT;
CREATE UNIQUE INDEX moves_by_game ON moves (game, seq);

-- Each player's best ranked result on each course.
CREATE TABLE bests (
    course INTEGER NOT NULL,
    player INTEGER NOT NULL,
    score  INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    scored INTEGER NOT NULL,
    PRIMARY KEY (player, course)
) STRICT, WITHOUT ROWID;
CREATE INDEX bests_in_order ON bests (course, score, scored);

CREATE TABLE races (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    course   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    open     INTEGER NOT NULL,
    owner    INTEGER NOT NULL,
    refereed INTEGER NOT NULL,
    started  INTEGER NOT NULL,
    created  INTEGER NOT NULL
) STRICT;
CREATE INDEX races_by_owner ON races (owner, created);
CREATE INDEX races_gathering ON races (owner) WHERE NOT started;
CREATE INDEX races_refereed ON races (owner) WHERE refereed;

CREATE TABLE racers (
    race   INTEGER NOT NULL,
    player INTEGER NOT NULL,
    joined INTEGER NOT NULL,
    game   INTEGER,               -- NULL until the start
    PRIMARY KEY (race, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX racers_by_player ON racers (player, joined);
CREATE INDEX racers_waiting ON racers (player) WHERE game IS NULL;

CREATE TABLE dailies (
    day    TEXT NOT NULL,
    kind   TEXT NOT NULL,
    course INTEGER NOT NULL,
    seed   INTEGER NOT NULL,
    PRIMARY KEY (day, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE blocks (
    blocked INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    PRIMARY KEY (blocked, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_player ON blocks (player);

CREATE TABLE bans (
    player  INTEGER PRIMARY KEY,
    address TEXT                  -- NULL when only the player is banned
) STRICT;
