-- Times are Unix seconds, days are days since 1970 on the user's calendar, moves are UCI.

PRAGMA application_id = 0x48696e64; -- "Hind"

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE collections (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL UNIQUE COLLATE NOCASE,
    members    BLOB NOT NULL DEFAULT x'', -- ranges of game ids, which may cover deleted games
    games      INTEGER NOT NULL DEFAULT 0, -- how many of them exist
    reference  INTEGER NOT NULL DEFAULT 0,
    -- The file that a reference follows, with its size and time when it was last read.
    file       TEXT,
    file_stamp TEXT
) STRICT;

CREATE TABLE openings (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;

-- `packed` is the game; the other columns are read from it, for joins. Searches go to the index.
CREATE TABLE games (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    played_at INTEGER,
    eco       TEXT,
    opening   INTEGER REFERENCES openings,
    packed    BLOB NOT NULL
) STRICT;

-- The files of the index. Each game is in the range of exactly one.
CREATE TABLE index_runs (
    first_game INTEGER PRIMARY KEY,
    last_game  INTEGER NOT NULL,
    name       TEXT NOT NULL
) STRICT;

CREATE TABLE mirrors (
    collection INTEGER PRIMARY KEY REFERENCES collections ON DELETE CASCADE,
    path       TEXT NOT NULL,
    mirrored   BLOB NOT NULL DEFAULT x'', -- ranges of the ids of the games that it has been given
    trouble    TEXT
) STRICT;

CREATE TABLE accounts (
    key        TEXT PRIMARY KEY COLLATE NOCASE, -- site:name
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    cursor     TEXT NOT NULL, -- JSON: how far its games have been fetched
    synced_at  INTEGER
) STRICT;

-- One way of mining: what was looked for, and by which engine.
CREATE TABLE passes (
    id          INTEGER PRIMARY KEY,
    criteria    TEXT NOT NULL, -- JSON
    engine      TEXT NOT NULL, -- JSON: how to start it
    engine_name TEXT NOT NULL,
    UNIQUE (criteria, engine, engine_name)
) STRICT;

CREATE TABLE mined (
    game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    colour TEXT NOT NULL,
    pass   INTEGER NOT NULL REFERENCES passes,
    PRIMARY KEY (game, colour, pass)
) STRICT, WITHOUT ROWID;

CREATE TABLE timelines (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    colour   TEXT NOT NULL,
    complete INTEGER NOT NULL, -- every move was judged, at the usual threshold or a lower one
    timeline TEXT NOT NULL, -- JSON: win chances, phases, clocks and mistakes
    PRIMARY KEY (game, colour)
) STRICT;

CREATE TABLE cards (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    kind      TEXT NOT NULL,
    position  TEXT NOT NULL, -- a FEN without its counters
    colour    TEXT NOT NULL,
    standing  TEXT NOT NULL DEFAULT 'active',
    -- Why the deeper search dropped it, when `standing` is 'dropped'.
    objection TEXT,
    forgiven_lapses INTEGER NOT NULL DEFAULT 0,
    motifs    TEXT NOT NULL DEFAULT '[]', -- JSON
    -- Derived from `mistakes`.
    games     INTEGER NOT NULL DEFAULT 0,
    loss      REAL NOT NULL DEFAULT 0,
    played_at INTEGER,
    -- For a repertoire's card: the share of games in which its position is met.
    reach     REAL NOT NULL DEFAULT 0,
    -- From the human model, for a mistake: the share of players 200 points above `level` who find an answer.
    level     INTEGER,
    stronger_find_rate REAL,
    short_of_time INTEGER NOT NULL DEFAULT 0,
    -- Derived from `attempts`.
    attempts  INTEGER NOT NULL DEFAULT 0,
    misses    INTEGER NOT NULL DEFAULT 0,
    streak    INTEGER NOT NULL DEFAULT 0,
    lapses    INTEGER NOT NULL DEFAULT 0,
    first_day INTEGER,
    due_day   INTEGER,
    created_at INTEGER NOT NULL,
    UNIQUE (position, kind)
) STRICT;
CREATE INDEX cards_by_first_day ON cards (first_day) WHERE first_day IS NOT NULL;

-- A card has one once a deeper search has confirmed it.
CREATE TABLE solutions (
    card     INTEGER PRIMARY KEY REFERENCES cards ON DELETE CASCADE,
    solution TEXT NOT NULL -- JSON
) STRICT;

-- What a card of the kind 'play_line' asks for.
CREATE TABLE given_lines (
    card INTEGER PRIMARY KEY REFERENCES cards ON DELETE CASCADE,
    line TEXT NOT NULL, -- JSON
    reconstructed TEXT -- JSON: moves from the usual start to the line's
) STRICT;

-- The cards of the kind 'play_line' that are puzzles.
CREATE TABLE puzzle_cards (
    card   INTEGER PRIMARY KEY REFERENCES cards ON DELETE CASCADE,
    rating INTEGER NOT NULL,
    themes TEXT NOT NULL, -- JSON
    game   TEXT -- its address
) STRICT;

-- What a card of the kind 'play_out' asks for.
CREATE TABLE endings (
    card   INTEGER PRIMARY KEY REFERENCES cards ON DELETE CASCADE,
    ending TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE mistakes (
    game        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    ply         INTEGER NOT NULL,
    colour      TEXT NOT NULL,
    move_number INTEGER NOT NULL,
    fen         TEXT NOT NULL,
    played      TEXT NOT NULL,
    best        TEXT NOT NULL,
    loss        REAL NOT NULL,
    in_book     INTEGER NOT NULL,
    phase       TEXT NOT NULL,
    pass        INTEGER NOT NULL REFERENCES passes,
    card        INTEGER NOT NULL REFERENCES cards,
    PRIMARY KEY (game, ply)
) STRICT;
CREATE INDEX mistakes_by_card ON mistakes (card);

CREATE TABLE decks (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL COLLATE NOCASE,
    recipe     TEXT, -- JSON: the choices that "Update" mines with
    deleted_at INTEGER
) STRICT;
CREATE UNIQUE INDEX decks_by_name ON decks (name) WHERE deleted_at IS NULL;

CREATE TABLE deck_cards (
    deck INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE,
    card INTEGER NOT NULL REFERENCES cards ON DELETE CASCADE,
    PRIMARY KEY (deck, card)
) STRICT, WITHOUT ROWID;
CREATE INDEX deck_cards_by_card ON deck_cards (card);

-- The parameters of a deck that was a learning base of the Hires trainer.
CREATE TABLE hires_decks (
    deck       INTEGER PRIMARY KEY REFERENCES decks ON DELETE CASCADE,
    parameters TEXT NOT NULL -- JSON
) STRICT;

-- A card's row in such a base. Its progress comes before the card's attempts.
CREATE TABLE hires_cards (
    card    INTEGER PRIMARY KEY REFERENCES cards ON DELETE CASCADE,
    entry   TEXT NOT NULL, -- JSON
    day     INTEGER NOT NULL, -- when it was imported
    counted INTEGER NOT NULL DEFAULT 0 -- how many of the card's attempts it includes
) STRICT;

CREATE TABLE repertoires (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL COLLATE NOCASE,
    study      TEXT, -- the address of the Lichess study that it came from
    deck       INTEGER REFERENCES decks ON DELETE SET NULL, -- where its misses gather
    -- The games up to this id have been held against it.
    last_game  INTEGER NOT NULL,
    deleted_at INTEGER
) STRICT;
CREATE UNIQUE INDEX repertoires_by_name ON repertoires (name) WHERE deleted_at IS NULL;

-- The newest is the repertoire; the few before it are for undoing.
CREATE TABLE repertoire_versions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    repertoire INTEGER NOT NULL REFERENCES repertoires ON DELETE CASCADE,
    moves      TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX repertoire_versions_by_repertoire ON repertoire_versions (repertoire);

-- Derived from the newest version of each repertoire that is not deleted.
CREATE TABLE repertoire_cards (
    repertoire INTEGER NOT NULL REFERENCES repertoires ON DELETE CASCADE,
    card       INTEGER NOT NULL REFERENCES cards,
    chapter    INTEGER,
    paused     INTEGER NOT NULL,
    line       TEXT NOT NULL, -- JSON
    UNIQUE (repertoire, card)
) STRICT;
CREATE INDEX repertoire_cards_by_card ON repertoire_cards (card, paused, repertoire, chapter);

-- What the engine made of each repertoire move that it has checked.
CREATE TABLE checked_moves (
    position   TEXT NOT NULL, -- a FEN without its counters
    move       TEXT NOT NULL,
    refutation TEXT, -- JSON; null for a move that holds
    PRIMARY KEY (position, move)
) STRICT, WITHOUT ROWID;

CREATE TABLE drills (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Counts the changes, so that an answer to an earlier state can be refused.
    revision INTEGER NOT NULL DEFAULT 0,
    state    TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE attempts (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    card    INTEGER NOT NULL REFERENCES cards,
    drill   INTEGER REFERENCES drills,
    -- For the outcomes 'recalled' and 'forgotten', which come from real games: `at` is when this one was played.
    game    INTEGER REFERENCES games ON DELETE SET NULL,
    at      INTEGER NOT NULL,
    day     INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    answer  TEXT
) STRICT;
CREATE INDEX attempts_by_card ON attempts (card);
CREATE UNIQUE INDEX attempts_by_game ON attempts (game, card) WHERE game IS NOT NULL;

CREATE TABLE courses (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    deck          INTEGER NOT NULL UNIQUE REFERENCES decks ON DELETE CASCADE,
    last_attempt  INTEGER NOT NULL, -- only later ones count as progress in it
    registered_as TEXT -- its name at BrainMaster
) STRICT;

CREATE TABLE course_lessons (
    course     INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    title      TEXT NOT NULL,
    cards      TEXT NOT NULL, -- JSON
    -- At BrainMaster: how many of the cards it has been told of, once the lesson exists there.
    registered INTEGER,
    unlocked   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (course, number)
) STRICT, WITHOUT ROWID;

-- A drill of a course's lesson, or of the questions that BrainMaster has picked.
CREATE TABLE course_drills (
    drill      INTEGER PRIMARY KEY REFERENCES drills,
    course     INTEGER REFERENCES courses ON DELETE SET NULL,
    lesson     INTEGER,
    assignment TEXT, -- JSON
    sent       INTEGER NOT NULL DEFAULT 0 -- whether BrainMaster has the answers
) STRICT;

CREATE TABLE solved_lessons (
    lesson    TEXT PRIMARY KEY,
    solved_at INTEGER NOT NULL -- the last time
) STRICT, WITHOUT ROWID;

CREATE TABLE debriefs (
    game      INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    findings  TEXT, -- JSON; null until the game has been reviewed
    dismissed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE analyses (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Counts the changes, so that one tab cannot overwrite another's.
    revision   INTEGER NOT NULL DEFAULT 0,
    name       TEXT NOT NULL,
    fen        TEXT NOT NULL,
    changed_at INTEGER NOT NULL,
    pgn        TEXT NOT NULL
) STRICT;

-- Games played here. One that has ended never changes again.
CREATE TABLE plays (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Counts the changes, so that a move for an earlier position can be refused.
    revision   INTEGER NOT NULL DEFAULT 0,
    state      TEXT NOT NULL, -- JSON
    changed_at INTEGER NOT NULL,
    ended      INTEGER NOT NULL DEFAULT 0,
    game       INTEGER REFERENCES games ON DELETE SET NULL,
    -- The user's, from 0 to 100, once the game has been reviewed.
    accuracy   REAL
) STRICT;
CREATE INDEX plays_by_game ON plays (game);

CREATE TABLE jobs (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    task         TEXT NOT NULL, -- JSON
    state        TEXT NOT NULL,
    done         INTEGER NOT NULL DEFAULT 0,
    total        INTEGER,
    seconds_left INTEGER,
    pause_seconds INTEGER,
    report       TEXT, -- JSON
    error        TEXT,
    dismissed    INTEGER NOT NULL DEFAULT 0
) STRICT;
