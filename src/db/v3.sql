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

-- Ratings take the place of the count of wins. `score` is the rating, and `game` the latest public
-- one that was rated, if any. Those who had won before there were ratings keep their wins, and start as anyone does.
CREATE TABLE ratings (
    player INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    score  INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    game   INTEGER,
    scored INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (kind, score DESC, scored) WHERE game IS NOT NULL;
INSERT INTO ratings SELECT player, 'rivals', 1000, score, game, scored FROM wins;
DROP TABLE wins;
-- Whether the seat's player had an account when a shared game started.
ALTER TABLE seats ADD COLUMN as_account INTEGER NOT NULL DEFAULT 0;
-- NULL unless the game was rated for this player.
ALTER TABLE seats ADD COLUMN rating_change INTEGER;

-- Watching. A quest that its watchers steer has no seats. `crowd` is 'house' or 'opened'.
ALTER TABLE games ADD COLUMN crowd TEXT;
ALTER TABLE games ADD COLUMN voted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX crowds_going_on ON games (crowd) WHERE crowd IS NOT NULL AND outcome IS NULL;
CREATE INDEX crowds_unvoted ON games (created) WHERE crowd IS NOT NULL AND NOT voted;
-- With `IN`, SQLite would build a table of the four words at every write to a game.
CREATE INDEX games_played_out ON games (ended)
    WHERE (outcome = 'delivered' OR outcome = 'fallen' OR outcome = 'stranded' OR outcome = 'won')
      AND (crowd IS NULL OR voted);

-- A racer's rank and points for one round go with their seat, since racers may share a table.
-- Whoever sat a round out was beaten too.
ALTER TABLE seats ADD COLUMN race_rank INTEGER;
ALTER TABLE seats ADD COLUMN race_points INTEGER;
UPDATE seats SET race_rank = games.race_rank, race_points = iif(score IS NULL, 0,
    (SELECT count(*) FROM games other WHERE other.race = games.race AND other.round = games.round
       AND other.race_rank IS NOT NULL AND coalesce(other.score >= games.score, 1))
  + (SELECT count(*) FROM racers WHERE racers.race = games.race AND NOT removed
       AND (SELECT min(g.round) < games.round AND NOT max(g.round = games.round)
            FROM games g JOIN seats s ON s.game = g.id
            WHERE g.race = games.race AND s.player = racers.player)))
    FROM games WHERE games.id = seats.game AND games.race_rank IS NOT NULL;
ALTER TABLE games DROP COLUMN race_rank;
-- In a series of Rivals, how many parties each table of the latest round has.
ALTER TABLE races ADD COLUMN parties INTEGER NOT NULL DEFAULT 0;
-- The racer entered as a program.
ALTER TABLE racers ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
-- The same, as of the deal, for a seat at one of its tables.
ALTER TABLE seats ADD COLUMN as_bot INTEGER NOT NULL DEFAULT 0;
-- The seat's player left most of their orders to the clock.
ALTER TABLE seats ADD COLUMN was_idle INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rematches_by_later ON rematches (later);

-- Classes. The last three columns are JSON, and describe the top of the teacher's list.
CREATE TABLE classes (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    key      TEXT NOT NULL UNIQUE,  -- the name in lower case
    name     TEXT NOT NULL,
    zone     TEXT NOT NULL,         -- as the IANA database names it
    titles   TEXT NOT NULL,
    headings TEXT NOT NULL,
    name_columns TEXT NOT NULL
) STRICT;
-- The rest of the list. A row that is no pupil's, such as a total, has only its cells.
CREATE TABLE class_rows (
    class  INTEGER NOT NULL,
    place  INTEGER NOT NULL,
    player INTEGER,
    name   TEXT,                    -- in full, as the list has it
    key    TEXT,                    -- the same, whatever its order and letter case
    ids    TEXT,                    -- JSON: what tells this pupil from another of the same name
    cells  TEXT NOT NULL,           -- JSON
    PRIMARY KEY (class, place)
) STRICT;
CREATE UNIQUE INDEX class_rows_by_player ON class_rows (player, class) WHERE player IS NOT NULL;
CREATE INDEX class_rows_by_name ON class_rows (key) WHERE key IS NOT NULL;
-- Pupils who have not signed in since they were given a password.
CREATE TABLE unused_slips (player INTEGER PRIMARY KEY) STRICT;

-- One of course, level, size and race says what the task is. With none, its race was called off.
CREATE TABLE assignments (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    class       INTEGER NOT NULL,
    key         TEXT NOT NULL,      -- the name in lower case
    name        TEXT NOT NULL,
    due         INTEGER,
    kind        TEXT,               -- NULL for a race
    course      INTEGER,            -- solve this
    course_name TEXT,
    level       TEXT,               -- solve a new one of this level
    size        INTEGER,            -- make one at least this large
    race        INTEGER,
    UNIQUE (class, key)
) STRICT;
CREATE INDEX assignments_by_course ON assignments (course) WHERE course IS NOT NULL;
CREATE INDEX assignments_by_race ON assignments (race) WHERE race IS NOT NULL;
-- A pupil's own puzzle, their best result on a puzzle, and any mark that a host has given instead.
CREATE TABLE work (
    assignment INTEGER NOT NULL,
    player     INTEGER NOT NULL,
    course     INTEGER,
    game       INTEGER,
    mark       INTEGER,
    done       INTEGER,
    on_time    INTEGER,           -- the mark, as it last was before the due date
    given      INTEGER,
    PRIMARY KEY (assignment, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX work_by_player ON work (player);
CREATE INDEX work_by_course ON work (course) WHERE course IS NOT NULL;
-- The assignment that a game was played for. It may have been taken back since.
ALTER TABLE games ADD COLUMN assignment INTEGER;
CREATE INDEX homework_going_on ON games (assignment) WHERE assignment IS NOT NULL AND outcome IS NULL;

-- A submission's cells, or the caves that a quest can reach. Older ones count every cave.
ALTER TABLE submissions ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
UPDATE submissions
    SET size = coalesce(difficulty ->> 'caves', (difficulty ->> 'height') * (difficulty ->> 'width'));
-- A grid reads only this, and not the layouts between.
CREATE INDEX submissions_as_work ON submissions (player, key, kind, submitted, size, title);
-- The submissions that are asked for. One that has this player, key and kind is homework.
CREATE VIEW files_asked_for AS
    SELECT player, a.key, kind, a.id AS assignment, due, size
    FROM class_rows JOIN assignments a USING (class) WHERE player IS NOT NULL AND size IS NOT NULL;

DROP VIEW unused_courses;
CREATE VIEW unused_courses AS SELECT id FROM courses
    WHERE NOT EXISTS (SELECT 1 FROM games WHERE course = courses.id)
      AND NOT EXISTS (SELECT 1 FROM races WHERE course = courses.id)
      AND NOT EXISTS (SELECT 1 FROM bests WHERE course = courses.id)
      AND NOT EXISTS (SELECT 1 FROM dailies WHERE course = courses.id)
      AND NOT EXISTS (SELECT 1 FROM assignments WHERE course = courses.id)
      AND NOT EXISTS (SELECT 1 FROM work WHERE course = courses.id);
CREATE TRIGGER course_goes_with_work AFTER DELETE ON work BEGIN
    DELETE FROM courses WHERE id = (SELECT id FROM unused_courses WHERE id = old.course);
END;
CREATE TRIGGER work_goes_with_assignment AFTER DELETE ON assignments BEGIN
    DELETE FROM work WHERE assignment = old.id;
    DELETE FROM courses WHERE id = (SELECT id FROM unused_courses WHERE id = old.course);
END;
CREATE TRIGGER assigned_race_goes AFTER DELETE ON races BEGIN
    UPDATE assignments SET race = NULL WHERE race = old.id;
END;
