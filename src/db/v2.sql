-- From format version 1 to version 2.

-- The name that a finished game was played under. Until the end it is NULL, and the player's own.
ALTER TABLE seats ADD COLUMN played_as TEXT;
-- The same for a race's owner, from its start.
ALTER TABLE races ADD COLUMN run_as TEXT;
-- A guest's name that an account has taken, until the guest has been told.
ALTER TABLE players ADD COLUMN lost_name TEXT;
-- Finds an account whatever the Unicode tables make of its name.
CREATE INDEX players_with_accounts ON players (name) WHERE password IS NOT NULL;
CREATE INDEX players_who_host ON players (name) WHERE host;

-- How long servers have run on this database, in microseconds, by a clock that cannot be set.
CREATE TABLE uptime (total INTEGER NOT NULL) STRICT;
INSERT INTO uptime VALUES (0);
-- A guest's game or race, as a sweep last found it: its latest activity, and the uptime at which
-- that was first seen.
ALTER TABLE games ADD COLUMN idle_after INTEGER;
ALTER TABLE games ADD COLUMN idle_since INTEGER;
ALTER TABLE races ADD COLUMN idle_after INTEGER;
ALTER TABLE races ADD COLUMN idle_since INTEGER;

-- What keeps an account signed in on a device.
CREATE TABLE tokens (
    id     INTEGER PRIMARY KEY,   -- rises, so the lowest of an account's is its oldest
    hash   BLOB NOT NULL UNIQUE,  -- SHA-256
    player INTEGER NOT NULL
) STRICT;
CREATE INDEX tokens_by_player ON tokens (player);

-- In version 1, a racer who logged in as their race started got no game, and the race could never
-- end. Their game was made for the guest that they had been. Give each such racer one of those.
CREATE TEMP TABLE strays AS
    SELECT race, player, game FROM
        (SELECT race, player, row_number() OVER (PARTITION BY race ORDER BY joined) AS place
         FROM racers JOIN races ON id = race WHERE started AND game IS NULL)
    JOIN
        (SELECT race, id AS game, row_number() OVER (PARTITION BY race ORDER BY id) AS place
         FROM games WHERE race IS NOT NULL
           AND NOT EXISTS (SELECT 1 FROM racers r WHERE r.race = games.race AND r.game = games.id))
    USING (race, place);
UPDATE racers SET game = strays.game FROM strays
    WHERE racers.race = strays.race AND racers.player = strays.player;
UPDATE seats SET player = strays.player FROM strays WHERE seats.game = strays.game;
DROP TABLE strays;
-- If that game has been swept away, id 0 stands for it, and reads as resigned.
UPDATE racers SET game = 0 WHERE game IS NULL AND (SELECT started FROM races WHERE id = race);

UPDATE seats SET played_as = (SELECT name FROM players WHERE id = player) WHERE ended IS NOT NULL;
UPDATE races SET run_as = (SELECT name FROM players WHERE id = owner) WHERE started;

-- Rivals. A seat's place at the end, from 1.
ALTER TABLE seats ADD COLUMN rank INTEGER;
-- Each seat's latest order, as typed in full. It is pending if its round is still open.
CREATE TABLE orders (
    game  INTEGER NOT NULL,
    place INTEGER NOT NULL,
    round INTEGER NOT NULL,
    line  TEXT NOT NULL,
    PRIMARY KEY (game, place)
) STRICT, WITHOUT ROWID;
-- How often each player has won against other people, and their latest win.
CREATE TABLE wins (
    player INTEGER PRIMARY KEY,
    score  INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    scored INTEGER NOT NULL
) STRICT;
CREATE INDEX wins_in_order ON wins (score DESC, scored);

-- A finished game's score and course, for each seat that saw it through. They repeat the game's, so
-- that what a player has won is found without walking through all of their games.
ALTER TABLE seats ADD COLUMN own_score INTEGER;
ALTER TABLE seats ADD COLUMN scored_on INTEGER;
UPDATE seats SET own_score = g.score, scored_on = g.course FROM games g
    WHERE g.id = seats.game AND g.score IS NOT NULL AND g.outcome IS NOT NULL AND NOT resigned;
CREATE INDEX seats_scored ON seats (player, scored_on, own_score) WHERE scored_on IS NOT NULL;

-- A new labyrinth or board is made for one game or race, and must not outlive it.
CREATE INDEX games_by_course ON games (course);
CREATE INDEX races_by_course ON races (course);
CREATE VIEW unused_courses AS SELECT id FROM courses
    WHERE NOT EXISTS (SELECT 1 FROM games WHERE course = courses.id)
      AND NOT EXISTS (SELECT 1 FROM races WHERE course = courses.id)
      AND NOT EXISTS (SELECT 1 FROM bests WHERE course = courses.id)
      AND NOT EXISTS (SELECT 1 FROM dailies WHERE course = courses.id);
CREATE TRIGGER course_goes_with_game AFTER DELETE ON games BEGIN
    DELETE FROM courses WHERE id = (SELECT id FROM unused_courses WHERE id = old.course);
END;
CREATE TRIGGER course_goes_with_race AFTER DELETE ON races BEGIN
    DELETE FROM courses WHERE id = (SELECT id FROM unused_courses WHERE id = old.course);
END;

-- The labyrinths and boards that accounts have handed in.
CREATE TABLE submissions (
    player     INTEGER NOT NULL,
    key        TEXT NOT NULL,     -- the title in lower case
    title      TEXT NOT NULL,
    kind       TEXT NOT NULL,
    submitted  INTEGER NOT NULL,
    difficulty TEXT NOT NULL,     -- JSON, so that no list waits for the solver
    layout     TEXT NOT NULL,     -- JSON
    PRIMARY KEY (player, key)
) STRICT;
CREATE INDEX submissions_in_order ON submissions (submitted, kind, player);
-- The SSH keys that bring players back.
CREATE TABLE keys (
    id          INTEGER PRIMARY KEY,   -- rises, so the lowest of a player's is their oldest
    fingerprint BLOB NOT NULL UNIQUE,  -- SHA-256
    player      INTEGER NOT NULL
) STRICT;
CREATE INDEX keys_by_player ON keys (player);
-- A race's terms. A series is one race of several rounds, and the row describes the latest.
ALTER TABLE races ADD COLUMN level TEXT;          -- each later round is on a new course of this level
ALTER TABLE races ADD COLUMN time_limit INTEGER;
ALTER TABLE races ADD COLUMN rounds INTEGER NOT NULL DEFAULT 1;
ALTER TABLE races ADD COLUMN round INTEGER NOT NULL DEFAULT 0;        -- how many have begun
ALTER TABLE races ADD COLUMN rounds_kept INTEGER NOT NULL DEFAULT 0;  -- how many are in racers.points
ALTER TABLE races ADD COLUMN cut_short INTEGER NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN seed INTEGER;
ALTER TABLE races ADD COLUMN began INTEGER;
ALTER TABLE races ADD COLUMN due INTEGER;         -- NULL with no limit, and once time has been called
CREATE INDEX races_due ON races (due) WHERE due IS NOT NULL;
CREATE INDEX races_going_on ON races (owner) WHERE refereed AND round < rounds AND NOT cut_short;
ALTER TABLE racers ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE racers ADD COLUMN goes_on INTEGER NOT NULL DEFAULT 0;     -- to another round
CREATE INDEX racers_going_on ON racers (player) WHERE goes_on;
-- A racer's game: its round, how far it has got, and its rank once that round's results are kept.
ALTER TABLE games ADD COLUMN round INTEGER;
ALTER TABLE games ADD COLUMN progress INTEGER;
ALTER TABLE games ADD COLUMN spent INTEGER;
ALTER TABLE games ADD COLUMN race_rank INTEGER;
CREATE INDEX games_by_race ON games (race) WHERE race IS NOT NULL;
UPDATE games SET round = 1 WHERE race IS NOT NULL;
UPDATE races SET round = 1,
    began = coalesce((SELECT min(created) FROM games WHERE race = races.id), created),
    seed = coalesce((SELECT seed FROM games WHERE race = races.id), 0)
    WHERE started;
-- Whom a race's owner has admitted after its start, or has removed from it.
CREATE TABLE rulings (
    race     INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    admitted INTEGER NOT NULL,
    PRIMARY KEY (race, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX rulings_by_player ON rulings (player);
-- The race or table that was last opened to play an earlier one again.
CREATE TABLE rematches (earlier INTEGER PRIMARY KEY, later INTEGER NOT NULL) STRICT;

-- Those whom `admin delete` has begun to delete. It is empty again once that is done.
CREATE TABLE leavers (
    player   INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    seen_off INTEGER NOT NULL     -- a server has ended their connection and their games
) STRICT;
