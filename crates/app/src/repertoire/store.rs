//! Opening a repertoire, and storing a new version of it together with its cards.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use hindsight_chess::position::epd;
use hindsight_library::{CardInRepertoire, Reader, RepertoireRow, Version, Writer};
use hindsight_training::{
    CardId,
    repertoire::{NodeId, Repertoire, RepertoireId},
};

use super::my_games::MyGames;
use crate::{App, Error, Result, locked};

pub(super) const MOST_MOVES: usize = 100_000;
/// Counting both sides' moves. Each card stores the way to it, so the cost grows with the square of this.
const LONGEST_LINE: usize = 400;

/// What is kept in memory, because it takes too long to read for each request.
#[derive(Default)]
pub(crate) struct Shelf {
    opened: Mutex<HashMap<RepertoireId, Arc<Opened>>>,
    pub(super) my_games: [Mutex<Arc<MyGames>>; 2],
    restoration: Mutex<Option<u32>>,
}

impl Shelf {
    /// All that is kept goes by ids, which a restored backup may give to other things.
    pub(super) fn clear_if_restored(&self, db: &Reader<'_>) -> Result<()> {
        let restoration = db.restoration()?;
        if std::mem::replace(&mut *locked(&self.restoration), restoration) != restoration {
            locked(&self.opened).clear();
            self.my_games.iter().for_each(|games| *locked(games) = Arc::default());
        }
        Ok(())
    }
}

pub(crate) struct Opened {
    pub id: RepertoireId,
    pub moves: Repertoire,
    version: Version,
    cards: HashMap<NodeId, CardId>,
    nodes: HashMap<CardId, NodeId>,
}

impl Opened {
    pub fn card_at(&self, node: NodeId) -> Option<CardId> {
        self.cards.get(&node).copied()
    }

    pub fn node_of(&self, card: CardId) -> Option<NodeId> {
        self.nodes.get(&card).copied()
    }
}

/// A version with its cards, which take a while to work out and so are ready before the gate.
pub(super) struct Prepared {
    pub moves: Repertoire,
    pub cards: Vec<CardInRepertoire>,
}

impl Prepared {
    pub fn put_cards(&self, db: &Writer<'_>, id: RepertoireId, now: i64) -> Result<()> {
        Ok(db.put_repertoire_cards(id, self.moves.colour(), &self.cards, now)?)
    }
}

pub(crate) fn live_repertoire(db: &Reader<'_>, id: RepertoireId) -> Result<RepertoireRow> {
    db.repertoire(id)?.filter(|row| !row.deleted).ok_or(Error::NotFound("repertoire"))
}

/// Refuses a write that was worked out from an older version.
pub(super) fn still_at(db: &Reader<'_>, row: &RepertoireRow) -> Result<()> {
    if live_repertoire(db, row.id)?.version == row.version {
        Ok(())
    } else {
        Err(Error::Conflict(
            "The repertoire was changed meanwhile, perhaps in another tab. Try again.".into(),
        ))
    }
}

pub(super) fn check_size(moves: &Repertoire) -> Result<()> {
    if moves.edges().len() > MOST_MOVES {
        return Err(Error::Invalid(format!("A repertoire can have at most {MOST_MOVES} moves.")));
    }
    if moves.longest_route() > LONGEST_LINE {
        return Err(Error::Invalid(format!("A line can be at most {} moves long.", LONGEST_LINE / 2)));
    }
    Ok(())
}

impl App {
    pub(crate) fn open_if_live(&self, db: &Reader<'_>, id: RepertoireId) -> Result<Option<Arc<Opened>>> {
        db.repertoire(id)?.filter(|row| !row.deleted).map(|row| self.open_row(db, &row)).transpose()
    }

    pub(super) fn open_repertoire(&self, id: RepertoireId) -> Result<(RepertoireRow, Arc<Opened>)> {
        self.library.read(|db| {
            let row = live_repertoire(db, id)?;
            self.open_row(db, &row).map(|opened| (row, opened))
        })
    }

    pub(super) fn open_row(&self, db: &Reader<'_>, row: &RepertoireRow) -> Result<Arc<Opened>> {
        self.repertoires.clear_if_restored(db)?;
        let known = locked(&self.repertoires.opened).get(&row.id).cloned();
        if let Some(opened) = known.filter(|opened| opened.version == row.version) {
            return Ok(opened);
        }
        let (moves, stored) = (db.repertoire_moves(row.version)?, db.repertoire_cards(row.id)?);
        let own = moves.nodes().filter(|&node| moves.is_own_turn(node));
        let cards: HashMap<_, _> =
            own.filter_map(|node| Some((node, *stored.get(&epd(&moves[node].position))?))).collect();
        let nodes = cards.iter().map(|(&node, &card)| (card, node)).collect();
        let opened = Arc::new(Opened { id: row.id, moves, version: row.version, cards, nodes });
        locked(&self.repertoires.opened).insert(row.id, Arc::clone(&opened));
        Ok(opened)
    }

    pub(super) fn prepare(&self, id: Option<RepertoireId>, moves: Repertoire) -> Result<Prepared> {
        check_size(&moves)?;
        let forecast = moves.forecast(&self.rough_opponents(moves.colour(), id)?);
        let cards = moves.cards().map(|card| CardInRepertoire {
            position: epd(&moves[card.node].position),
            line: card.line,
            chapter: card.chapter.map(|chapter| chapter as u32),
            is_paused: card.is_paused,
            reach: forecast.reach(card.node),
        });
        Ok(Prepared { cards: cards.collect(), moves })
    }

    pub(super) fn save_version(&self, row: &RepertoireRow, moves: Repertoire) -> Result<()> {
        let prepared = self.prepare(Some(row.id), moves)?;
        self.library.write(|db| {
            still_at(db, row)?;
            db.add_version(row.id, &prepared.moves)?;
            prepared.put_cards(db, row.id, self.clock.now())
        })
    }
}
