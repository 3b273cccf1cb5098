-- From format version 2 to version 3.

-- Identity. When a sweep first found a guest with nothing stored, as an uptime.
ALTER TABLE players ADD COLUMN idle_since INTEGER;
-- Accounts whose password has changed, until a server has checked their connection. `admin` is
-- another process, and has only the database to speak through.
CREATE TABLE changed_passwords (player INTEGER PRIMARY KEY) STRICT;
CREATE TRIGGER password_changes AFTER UPDATE OF password ON players
    WHEN old.password IS NOT NULL AND new.password IS NOT NULL BEGIN
    INSERT OR IGNORE INTO changed_passwords VALUES (new.id);
END;
ALTER TABLE leavers RENAME TO deletions;
ALTER TABLE deletions RENAME COLUMN seen_off TO released;
-- The names of someone who is being deleted, until they are out of every file too.
CREATE TABLE deleted_names (
    player INTEGER NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (player, name)
) STRICT, WITHOUT ROWID;

-- Races. A racer who has no game in the latest round, and counts as a failure in it.
ALTER TABLE racers ADD COLUMN sat_out INTEGER NOT NULL DEFAULT 0;
UPDATE racers SET game = NULL, sat_out = 1
    WHERE game IS NOT NULL AND NOT EXISTS (SELECT 1 FROM games WHERE id = racers.game);
-- A removed racer keeps their row, so that admitting them brings their result back.
ALTER TABLE racers ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
INSERT OR IGNORE INTO racers (race, player, joined, game, removed)
    SELECT r.id, rulings.player, r.created,
        (SELECT max(g.id) FROM games g JOIN seats ON seats.game = g.id
         WHERE g.race = r.id AND g.round = r.round AND seats.player = rulings.player),
        1
    FROM rulings JOIN races r ON r.id = rulings.race WHERE NOT admitted;
DROP INDEX racers_waiting;
CREATE INDEX racers_waiting ON racers (player) WHERE game IS NULL AND NOT sat_out AND NOT removed;
-- Those whom a race's owner has admitted, until they join.
CREATE TABLE admissions (
    race   INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (race, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX admissions_by_player ON admissions (player);
INSERT INTO admissions SELECT race, player FROM rulings WHERE admitted;
DROP TABLE rulings;
-- A racer's game that gave way to another in the same round, and so is no result of the race.
ALTER TABLE games ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;
-- A referee is never a racer. In version 2, signing in could make one both.
UPDATE races SET refereed = 0 WHERE refereed AND EXISTS
    (SELECT 1 FROM racers WHERE race = races.id AND player = races.owner AND NOT removed);
-- `started` only repeated `round > 0`.
DROP INDEX races_gathering;
DROP INDEX races_going_on;
ALTER TABLE races DROP COLUMN started;
CREATE INDEX races_going_on ON races (owner) WHERE round < rounds AND NOT cut_short;

-- Scores. Someone was playing in private when the game started, so it enters no scores.
ALTER TABLE games ADD COLUMN began_private INTEGER NOT NULL DEFAULT 0;
UPDATE games SET began_private = 1
    WHERE outcome IS NOT NULL AND id IN (SELECT game FROM seats WHERE private);
CREATE INDEX games_by_day ON games (day) WHERE day IS NOT NULL;
-- A daily's scores are kept apart from those of any other game on the same course.
CREATE TEMP TABLE old_bests AS SELECT * FROM bests;
DROP TABLE bests;
CREATE TABLE bests (
    course INTEGER NOT NULL,
    daily  INTEGER NOT NULL,
    player INTEGER NOT NULL,
    score  INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    scored INTEGER NOT NULL,
    PRIMARY KEY (player, course, daily)
) STRICT, WITHOUT ROWID;
CREATE INDEX bests_in_order ON bests (course, daily, score, scored);
-- How many players have each score. The triggers keep it, so a rank never counts a whole table.
CREATE TABLE spreads (
    course  INTEGER NOT NULL,
    daily   INTEGER NOT NULL,
    score   INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (course, daily, score)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER best_added AFTER INSERT ON bests BEGIN
    INSERT INTO spreads VALUES (new.course, new.daily, new.score, 1)
        ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER best_removed AFTER DELETE ON bests BEGIN
    UPDATE spreads SET players = players - 1
        WHERE (course, daily, score) = (old.course, old.daily, old.score);
    DELETE FROM spreads
        WHERE (course, daily, score) = (old.course, old.daily, old.score) AND players = 0;
END;
CREATE TRIGGER best_changed AFTER UPDATE OF score ON bests BEGIN
    INSERT INTO spreads VALUES (new.course, new.daily, new.score, 1)
        ON CONFLICT DO UPDATE SET players = players + 1;
    UPDATE spreads SET players = players - 1
        WHERE (course, daily, score) = (old.course, old.daily, old.score);
    DELETE FROM spreads
        WHERE (course, daily, score) = (old.course, old.daily, old.score) AND players = 0;
END;
INSERT INTO bests
    SELECT course, EXISTS (SELECT 1 FROM games WHERE id = game AND day IS NOT NULL),
        player, score, game, scored
    FROM old_bests;
DROP TABLE old_bests;

-- Games. A seat has a role only in a game that has any to choose from.
ALTER TABLE seats ADD COLUMN role TEXT;
UPDATE seats SET role = folk WHERE folk != 'hobbit';
ALTER TABLE seats DROP COLUMN folk;
ALTER TABLE games DROP COLUMN rules;

-- Wins are counted for each kind of game.
CREATE TEMP TABLE old_wins AS SELECT * FROM wins;
DROP TABLE wins;
CREATE TABLE wins (
    player INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    score  INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    scored INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX wins_in_order ON wins (kind, score DESC, scored);
INSERT INTO wins SELECT player, 'rivals', score, game, scored FROM old_wins;
DROP TABLE old_wins;

-- Watching. A quest that its watchers steer has no seats. `crowd` is 'house' or 'opened'.
ALTER TABLE games ADD COLUMN crowd TEXT;
ALTER TABLE games ADD COLUMN voted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX crowds_going_on ON games (crowd) WHERE crowd IS NOT NULL AND outcome IS NULL;
CREATE INDEX crowds_unvoted ON games (created) WHERE crowd IS NOT NULL AND NOT voted;
CREATE INDEX games_played_out ON games (ended)
    WHERE outcome IN ('delivered', 'fallen', 'stranded', 'won') AND (crowd IS NULL OR voted);
