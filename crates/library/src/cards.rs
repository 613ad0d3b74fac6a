//! Cards: one a position and kind, whichever decks it is in.

use hindsight_chess::{Colour, Phase, position::epd};
use hindsight_explain::Motif;
use hindsight_training::{
    Candidate, CardId, Day, Progress, Solution, mode::CardKind, play_line::GivenLine,
    repertoire::RepertoireId,
};
use rusqlite::{Row, named_params, params};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};
use utoipa::ToSchema;

use crate::{
    DeckId, GameId, Reader, Result, Writer,
    column::{Columns, Json, Word},
};

/// Whether a card is asked, and if not, who decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Active,
    /// By the user.
    Suspended,
    /// Because it keeps being missed.
    SetAside,
    /// By the deeper search, as unfair.
    Dropped,
}

#[derive(Clone, Debug)]
pub struct Card {
    pub kind: CardKind,
    /// A FEN without its counters.
    pub position: String,
    pub colour: Colour,
    pub objection: Option<String>,
    pub forgiven_lapses: u32,
    pub motifs: Vec<Motif>,
    pub standing: Standing,
    pub facts: Candidate,
}

/// With nothing set: every card that is in a deck or a repertoire.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CardFilter {
    pub deck: Option<DeckId>,
    pub repertoire: Option<RepertoireId>,
    /// Of the repertoire, counted from 0.
    pub chapter: Option<u32>,
    /// Of the repertoire: the moves by which it first reaches a position, in UCI, joined by `-`.
    pub branch: Option<String>,
    /// The start of an ECO code, or part of an opening's name.
    pub opening: Option<String>,
    pub colour: Option<Colour>,
    pub phase: Option<Phase>,
    pub motif: Option<Motif>,
    /// The cards of the mistakes that were made in this game.
    pub game: Option<GameId>,
}

impl CardFilter {
    pub fn of_deck(deck: DeckId) -> Self {
        Self { deck: Some(deck), ..Self::default() }
    }

    pub fn of_repertoire(repertoire: RepertoireId) -> Self {
        Self { repertoire: Some(repertoire), ..Self::default() }
    }
}

/// What a deck's cards can be filtered by, commonest first, with the number of cards.
#[derive(Clone, Debug, Default)]
pub struct Facets {
    /// Code and name.
    pub openings: Vec<(String, String, u32)>,
    pub motifs: Vec<(Motif, u32)>,
}

/// A card comes once for each deck or repertoire that has it: SQLite takes longer to weed those out than to read them.
const MEMBERS: &str = "
    SELECT card FROM decks CROSS JOIN deck_cards ON deck = decks.id
    WHERE deleted_at IS NULL AND :repertoire IS NULL AND (:deck IS NULL OR decks.id = :deck)
    UNION ALL SELECT card FROM repertoire_cards
    WHERE NOT paused AND :deck IS NULL AND (:repertoire IS NULL OR repertoire = :repertoire)
    AND (:chapter IS NULL OR chapter = :chapter)
    AND (:branch IS NULL OR instr(line ->> '$.lead_in', '[\"' || replace(:branch, '-', '\",\"') || '\"') = 1)";

/// A repertoire's card is asked only while a repertoire wants it, and then replaces a mined one.
pub(crate) const IS_WANTED: &str = "CASE kind
    WHEN 'play_repertoire' THEN EXISTS (SELECT 1 FROM repertoire_cards WHERE card = cards.id AND NOT paused)
    WHEN 'find_move' THEN id NOT IN (
        SELECT mined.id FROM repertoire_cards CROSS JOIN cards AS own ON own.id = card
        CROSS JOIN cards AS mined ON mined.position = own.position AND mined.kind = 'find_move' WHERE NOT paused)
    ELSE 1 END";

// Columns are read by position, since planning a drill reads every card of a deck.
const PROGRESS: &str = "id, standing, attempts, misses, streak, lapses, first_day, due_day";
/// These follow the columns of `PROGRESS`.
const WORTH: &str = "games, loss, played_at, reach, kind, motifs, stronger_find_rate, short_of_time";

fn progress(row: &Row<'_>) -> rusqlite::Result<Progress> {
    let day = |column| Ok::<_, rusqlite::Error>(row.get::<_, Option<i32>>(column)?.map(Day));
    Ok(Progress {
        attempts: row.get(2)?,
        misses: row.get(3)?,
        streak: row.get(4)?,
        lapses: row.get(5)?,
        first_day: day(6)?,
        due: day(7)?,
    })
}

fn candidate(row: &Row<'_>) -> rusqlite::Result<Candidate> {
    Ok(Candidate {
        id: CardId(row.get(0)?),
        progress: progress(row)?,
        games: row.get(8)?,
        loss: row.get(9)?,
        played_at: row.get(10)?,
        reach: row.get(11)?,
        kind: row.word(12)?,
        motif: row.json::<Vec<Motif>>(13)?.first().copied(),
        stronger_find_rate: row.get(14)?,
        was_short_of_time: row.get(15)?,
    })
}

impl Reader<'_> {
    pub fn card(&self, id: CardId) -> Result<Option<Card>> {
        let sql = format!(
            "SELECT {PROGRESS}, {WORTH}, position, colour, objection, forgiven_lapses FROM cards WHERE id = ?"
        );
        self.optional(&sql, [id.0], |row| {
            Ok(Card {
                kind: row.word("kind")?,
                position: row.get("position")?,
                colour: row.word("colour")?,
                objection: row.get("objection")?,
                forgiven_lapses: row.get("forgiven_lapses")?,
                motifs: row.json("motifs")?,
                standing: row.word("standing")?,
                facts: candidate(row)?,
            })
        })
    }

    pub fn card_at(&self, position: &Chess, kind: CardKind) -> Result<Option<CardId>> {
        let sql = "SELECT id FROM cards WHERE position = ? AND kind = ?";
        self.optional(sql, (epd(position), Word(kind)), |row| row.get(0).map(CardId))
    }

    pub fn solution(&self, card: CardId) -> Result<Option<Solution>> {
        self.optional("SELECT solution FROM solutions WHERE card = ?", [card.0], |row| row.json(0))
    }

    pub fn given_line(&self, card: CardId) -> Result<Option<GivenLine>> {
        self.optional("SELECT line FROM given_lines WHERE card = ?", [card.0], |row| row.json(0))
    }

    pub fn cards(&self, filter: &CardFilter) -> Result<Vec<(Candidate, Standing)>> {
        self.filtered(filter, &format!("{PROGRESS}, {WORTH}"), "1", |row| Ok((candidate(row)?, row.word(1)?)))
    }

    /// Quicker than [`Self::cards`].
    pub fn progress(&self, filter: &CardFilter) -> Result<Vec<(Progress, Standing)>> {
        self.filtered(filter, PROGRESS, "1", |row| Ok((progress(row)?, row.word(1)?)))
    }

    /// Of the cards that are asked, and have been before.
    pub fn due_days(&self) -> Result<Vec<Day>> {
        let scheduled = "due_day IS NOT NULL AND standing = 'active'";
        self.filtered(&CardFilter::default(), "id, due_day", scheduled, |row| row.get(1).map(Day))
    }

    /// In the order of their ids, which are the first of the `columns`.
    fn filtered<T>(
        &self,
        filter: &CardFilter,
        columns: &str,
        condition: &str,
        read: impl Fn(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let sql = format!(
            "SELECT {columns} FROM ({MEMBERS}) AS member CROSS JOIN cards ON id = member.card
             WHERE {condition}
             AND (:game IS NULL OR member.card IN (SELECT card FROM mistakes WHERE game = :game))
             AND (:colour IS NULL OR colour = :colour)
             AND (:motif IS NULL OR :motif IN (SELECT value FROM json_each(motifs)))
             AND (:phase IS NULL OR EXISTS (SELECT 1 FROM mistakes WHERE card = cards.id AND phase = :phase))
             AND (:opening IS NULL OR EXISTS (
                 SELECT 1 FROM mistakes JOIN games ON games.id = game JOIN openings ON openings.id = opening
                 WHERE card = cards.id AND instr(lower(eco || ' ' || name), lower(:opening))))
             AND {IS_WANTED}"
        );
        let values = named_params! {
            ":deck": filter.deck,
            ":repertoire": filter.repertoire.map(|id| id.0),
            ":chapter": filter.chapter,
            ":branch": filter.branch.as_deref().filter(|moves| !moves.is_empty()),
            ":game": filter.game,
            ":colour": filter.colour.map(Word),
            ":motif": filter.motif.map(Word),
            ":phase": filter.phase.map(Word),
            ":opening": filter.opening.as_deref().map(str::trim).filter(|text| !text.is_empty()),
        };
        let mut cards = self.all(&sql, values, |row| Ok((CardId(row.get(0)?), read(row)?)))?;
        cards.sort_by_key(|&(id, _)| id);
        cards.dedup_by_key(|&mut (id, _)| id);
        Ok(cards.into_iter().map(|(_, card)| card).collect())
    }

    /// Those that are asked.
    pub fn active_cards(&self, filter: &CardFilter) -> Result<Vec<Candidate>> {
        let active = self.cards(filter)?.into_iter().filter(|(_, standing)| *standing == Standing::Active);
        Ok(active.map(|(card, _)| card).collect())
    }

    /// How many cards of the filter's deck or repertoire, or of any, were first asked on that day. Puzzles
    /// are played by choice, and take no room from the new cards.
    pub fn count_introduced(&self, filter: &CardFilter, day: Day) -> Result<u32> {
        let sql = "SELECT count(*) FROM cards WHERE first_day = ?1 AND id NOT IN (SELECT card FROM puzzle_cards) AND (
            ?3 IS NULL AND EXISTS (SELECT 1 FROM deck_cards JOIN decks ON decks.id = deck
                                   WHERE card = cards.id AND deleted_at IS NULL AND (?2 IS NULL OR deck = ?2))
            OR ?2 IS NULL AND EXISTS (SELECT 1 FROM repertoire_cards
                                      WHERE card = cards.id AND NOT paused AND (?3 IS NULL OR repertoire = ?3)))";
        self.one(sql, (day.0, filter.deck, filter.repertoire.map(|id| id.0)), |row| row.get(0))
    }

    pub fn facets(&self, deck: DeckId) -> Result<Facets> {
        let in_deck = "cards.id IN (SELECT card FROM deck_cards WHERE deck = ?) AND standing <> 'dropped'";
        let openings = self.all(
            // A variation is counted with its opening: the name up to the colon.
            &format!(
                "SELECT eco, substr(name, 1, instr(name || ':', ':') - 1) AS family, count(DISTINCT card) AS n
                 FROM cards JOIN mistakes ON card = cards.id JOIN games ON games.id = game
                 JOIN openings ON openings.id = opening
                 WHERE {in_deck} AND eco IS NOT NULL GROUP BY eco, family ORDER BY n DESC, eco"
            ),
            [deck],
            |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)),
        )?;
        let motifs = self.all(
            &format!(
                "SELECT value, count(*) AS n FROM cards, json_each(motifs) WHERE {in_deck}
                 GROUP BY value ORDER BY n DESC, value"
            ),
            [deck],
            |row| Ok((row.word(0)?, row.get(1)?)),
        )?;
        Ok(Facets { openings, motifs })
    }
}

impl Writer<'_> {
    /// The position's "find a good move" card, made with these motifs if need be.
    pub fn ensure_card(&self, position: &Chess, motifs: &[Motif], now: i64) -> Result<CardId> {
        self.ensure_of_kind(CardKind::FindMove, position, motifs, now)
    }

    /// The position's "play a given line" card, made if need be.
    pub fn ensure_line_card(&self, position: &Chess, now: i64) -> Result<CardId> {
        self.ensure_of_kind(CardKind::PlayLine, position, &[], now)
    }

    pub(crate) fn ensure_of_kind(
        &self,
        kind: CardKind,
        position: &Chess,
        motifs: &[Motif],
        now: i64,
    ) -> Result<CardId> {
        self.one(
            "INSERT INTO cards (kind, position, colour, motifs, created_at) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET kind = kind RETURNING id",
            params![Word(kind), epd(position), Word(Colour::from(position.turn())), Json(motifs), now],
            |row| row.get(0).map(CardId),
        )
    }

    pub fn put_solution(&self, card: CardId, solution: &Solution) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO solutions (card, solution) VALUES (?, ?)",
            (card.0, Json(solution)),
        )?;
        Ok(())
    }

    pub fn put_given_line(&self, card: CardId, line: &GivenLine) -> Result<()> {
        self.run("INSERT OR REPLACE INTO given_lines (card, line) VALUES (?, ?)", (card.0, Json(line)))?;
        Ok(())
    }

    pub fn set_motifs(&self, card: CardId, motifs: &[Motif]) -> Result<()> {
        self.run("UPDATE cards SET motifs = ? WHERE id = ?", (Json(motifs), card.0))?;
        Ok(())
    }

    pub fn set_standing(&self, card: CardId, standing: Standing, objection: Option<&str>) -> Result<()> {
        self.run(
            "UPDATE cards SET standing = ?, objection = ? WHERE id = ?",
            (Word(standing), objection, card.0),
        )?;
        Ok(())
    }

    /// Gives a card that was set aside a clean start.
    pub fn forgive_lapses(&self, card: CardId) -> Result<()> {
        self.run("UPDATE cards SET forgiven_lapses = lapses WHERE id = ?", [card.0])?;
        Ok(())
    }
}
