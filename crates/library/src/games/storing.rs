//! Adding games, each once, and taking in what their other copies bring.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use hindsight_chess::{
    Game, Tags,
    opening::{Eco, Opening},
};
use hindsight_index::{GameSet, Identity, MOST_NEW_GAMES, Record};
use rustc_hash::FxHashMap;

use crate::{
    CollectionId, GameId, Result, UndoId, Writer,
    games::{packed, runs::Runs, unpack},
};

/// A game with all the work done that storing it takes, apart from the writing. Any thread can make one.
pub struct PackedGame {
    bytes: Vec<u8>,
    record: Record,
    opening: Option<Opening>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    Added(GameId),
    /// The library had it, and took from this copy whatever was new.
    Duplicate(GameId),
    /// The library had it, and this copy is an edit of its notes.
    Edited(GameId),
}

/// Where copies come from, which says whether they may be edits. What an edit replaces is kept for the undo.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// A copy only ever adds.
    Site,
    /// A copy is an edit if it looks like one.
    File(UndoId),
    /// A copy is an edit of the one that this reference's file had before.
    Reference(CollectionId, UndoId),
}

impl PackedGame {
    pub fn of(game: &Game) -> Self {
        let keys = game.keys();
        let (mut record, opening) = (Record::of(game, &keys), Opening::along(&keys));
        record.eco = Eco::of(game, opening);
        Self { bytes: packed::pack(game), record, opening }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn tags(&self) -> Tags {
        packed::unpack_tags(&self.bytes).unwrap_or_default().0
    }
}

impl Stored {
    pub fn id(self) -> GameId {
        let (Self::Added(id) | Self::Duplicate(id) | Self::Edited(id)) = self;
        id
    }
}

impl Writer<'_> {
    /// Each call writes a file of the index, so many games should come together, by [`Self::store_games`].
    pub fn store_game(&self, game: Game) -> Result<Stored> {
        Ok(self.store_games(vec![PackedGame::of(&game)], Source::Site)?[0])
    }

    pub fn store_games(&self, games: Vec<PackedGame>, source: Source) -> Result<Vec<Stored>> {
        let (mut stored, mut games) = (Vec::with_capacity(games.len()), games.into_iter());
        while games.len() > 0 {
            let mut batch = Batch::begin(self, source, &games.as_slice()[..games.len().min(MOST_NEW_GAMES)])?;
            for game in games.by_ref().take(MOST_NEW_GAMES) {
                stored.push(batch.store(game)?);
            }
            batch.finish()?;
        }
        Ok(stored)
    }

    /// Puts another state of a game in its place. False if it is the same.
    pub fn revise_game(&self, id: GameId, stored: &Game, revised: &Game) -> Result<bool> {
        let mut batch = Batch::begin(self, Source::Site, &[])?;
        let is_changed = batch.revise(id, stored, revised)?;
        batch.finish().map(|()| is_changed)
    }

    /// For each of these packed games, the library's copy that has taken it in, if there is one.
    pub(crate) fn merge_into_copies<'a>(
        &self,
        games: impl Iterator<Item = (GameId, &'a [u8])>,
    ) -> Result<Vec<Option<GameId>>> {
        let games: Vec<_> =
            games.map(|(id, bytes)| Ok(PackedGame::of(&unpack(id, bytes)?))).collect::<Result<_>>()?;
        let mut batch = Batch::begin(self, Source::Site, &games)?;
        let copies = games.iter().map(|game| Ok(batch.merge_into_copy(game)?.map(Stored::id)));
        let copies = copies.collect::<Result<_>>()?;
        batch.finish().map(|()| copies)
    }

    /// Forgets what was found out about a game, but for its mistakes in the first moves.
    fn forget_findings(&self, id: GameId, kept_plies: usize) -> Result<()> {
        for table in ["mined", "timelines", "debriefs"] {
            self.run(&format!("DELETE FROM {table} WHERE game = ?"), [id])?;
        }
        let mistakes = self.mistakes_in(id)?.into_iter();
        mistakes
            .filter(|mistake| mistake.ply as usize > kept_plies)
            .try_for_each(|mistake| self.delete_mistake(&mistake))
    }
}

/// The games that have been written to the table, and not yet to the index.
struct Batch<'a> {
    db: &'a Writer<'a>,
    source: Source,
    index: Arc<Runs>,
    /// The games that came from a reference's file and from nowhere else.
    only_of_the_file: GameSet,
    /// Of earlier games, only those that some game of the batch looks like.
    known: HashMap<Identity, Vec<u32>>,
    openings: FxHashMap<&'static str, u16>,
    added: Vec<(u32, Record)>,
    changed: BTreeMap<u32, Record>,
}

impl<'a> Batch<'a> {
    fn begin(db: &'a Writer<'a>, source: Source, games: &[PackedGame]) -> Result<Self> {
        let index = db.index()?;
        let only_of_the_file = match source {
            Source::Reference(collection, _) => db.only_in(collection)?,
            Source::Site | Source::File(_) => GameSet::default(),
        };
        Ok(Self {
            db,
            source,
            known: index.identified(games.iter().flat_map(|game| game.record.likenesses()).collect()),
            index,
            only_of_the_file,
            openings: FxHashMap::default(),
            added: Vec::new(),
            changed: BTreeMap::new(),
        })
    }

    fn finish(self) -> Result<()> {
        let Self { db, index, added, changed, .. } = self;
        let index =
            db.rewrite_runs(&index, &changed.keys().copied().collect(), changed.into_iter().collect())?;
        db.append_run(&index, &added)
    }

    fn store(&mut self, game: PackedGame) -> Result<Stored> {
        if let Some(stored) = self.merge_into_copy(&game)? {
            return Ok(stored);
        }
        let (id, record) = self.put(None, game)?;
        self.added.push((id.number(), record));
        Ok(Stored::Added(id))
    }

    fn merge_into_copy(&mut self, game: &PackedGame) -> Result<Option<Stored>> {
        let known = game.record.likenesses().filter_map(|likeness| self.known.get(&likeness));
        let mut ids = Vec::from_iter(known.flatten().map(|&id| GameId(id.into())));
        ids.sort_unstable();
        ids.dedup();
        let mut lookalikes = Vec::new();
        for id in ids {
            match self.db.packed_game(id)? {
                Some(bytes) if bytes == game.bytes => return Ok(Some(Stored::Duplicate(id))),
                bytes => lookalikes.extend(bytes.map(|bytes| (id, bytes))),
            }
        }
        let Some(&(first, _)) = lookalikes.first() else { return Ok(None) };
        let copy = unpack(first, &game.bytes)?;
        for (id, bytes) in lookalikes {
            let stored = unpack(id, &bytes)?;
            if stored.is_same_as(&copy) {
                return self.take_copy(id, &stored, &copy).map(Some);
            }
        }
        Ok(None)
    }

    fn take_copy(&mut self, id: GameId, stored: &Game, copy: &Game) -> Result<Stored> {
        let base = self.base_of(id, stored, copy)?.filter(|base| base.has_notes() || copy.has_notes());
        let is_edit = base.as_ref().is_some_and(|base| base.has_notes() && base.distance_to(copy) != Some(0));
        let edited = base.filter(|base| is_edit || base != stored);
        let merged =
            edited.and_then(|base| stored.with_edited_notes(&base, copy).ok()).unwrap_or_else(|| {
                let mut merged = stored.clone();
                merged.absorb(copy.clone());
                merged
            });
        let outcome = match self.source {
            Source::File(undo) | Source::Reference(_, undo) if is_edit && merged != *stored => {
                self.db.recording(undo, || self.revise(id, stored, &merged)).map(|_| Stored::Edited(id))
            }
            _ => self.revise(id, stored, &merged).map(|_| Stored::Duplicate(id)),
        }?;
        match self.source {
            Source::Reference(collection, _) => self.db.add_edition(id, Some(collection), copy)?,
            _ if copy.has_notes() && merged.distance_to(copy) != Some(0) => {
                self.db.add_edition(id, None, copy)?;
            }
            Source::Site | Source::File(_) => {}
        }
        Ok(outcome)
    }

    /// The edition from which a copy was made, as far as that can be told.
    fn base_of(&self, id: GameId, stored: &Game, copy: &Game) -> Result<Option<Game>> {
        let editions = self.db.editions(id)?;
        let known = || editions.iter().map(|edition| &edition.game).chain([stored]);
        if let Source::Reference(collection, _) = self.source {
            let last_read = editions.iter().find(|edition| edition.collection == Some(collection));
            let first_read = || known().next().filter(|_| self.only_of_the_file.contains(id.number()));
            if let Some(base) = last_read.map(|edition| &edition.game).or_else(first_read) {
                return Ok(Some(base.clone()));
            }
        }
        let most_changes = if let Source::File(_) = self.source { usize::MAX } else { 0 };
        let related = known()
            .rev()
            .filter(|_| copy.has_notes())
            .filter_map(|base| Some((base.distance_to(copy)?, base)));
        let nearest = related.min_by_key(|&(changes, _)| changes);
        Ok(nearest.filter(|&(changes, _)| changes <= most_changes).map(|(_, base)| base.clone()))
    }

    fn revise(&mut self, id: GameId, stored: &Game, revised: &Game) -> Result<bool> {
        if stored == revised {
            return Ok(false);
        }
        if stored.distance_to(revised) != Some(0) {
            self.db.add_edition(id, None, stored)?;
        }
        let (old, new) = (&stored.main_line, &revised.main_line);
        let same_plies = old.iter().zip(new).take_while(|(old, new)| old.ply == new.ply).count();
        if same_plies < old.len().max(new.len()) {
            self.db.forget_findings(id, same_plies)?;
        }
        let (before, merged) = (PackedGame::of(stored).record, PackedGame::of(revised));
        let concerns_index = merged.record != before;
        let (_, record) = self.put(Some(id), merged)?;
        match self.added.binary_search_by_key(&id.number(), |&(id, _)| id) {
            Ok(place) => self.added[place].1 = record,
            Err(_) if concerns_index => drop(self.changed.insert(id.number(), record)),
            Err(_) => {}
        }
        Ok(true)
    }

    fn put(&mut self, id: Option<GameId>, game: PackedGame) -> Result<(GameId, Record)> {
        let PackedGame { bytes, mut record, opening } = game;
        let opening = opening.map(|opening| self.number_of(opening.name)).transpose()?;
        record.opening = opening.unwrap_or(0);
        let values = (record.played_at(), record.eco.map(|eco| eco.to_string()), opening, &bytes, id);
        let id = match id {
            Some(id) => {
                self.db.run(
                    "UPDATE games SET (played_at, eco, opening, packed) = (?, ?, ?, ?) WHERE id = ?",
                    values,
                )?;
                id
            }
            None => GameId(self.db.insert(
                "INSERT INTO games (played_at, eco, opening, packed, id) VALUES (?, ?, ?, ?, ?)",
                values,
            )?),
        };
        record.identities().for_each(|identity| self.known.entry(identity).or_default().push(id.number()));
        Ok((id, record))
    }

    fn number_of(&mut self, opening: &'static str) -> Result<u16> {
        if let Some(&number) = self.openings.get(opening) {
            return Ok(number);
        }
        let number = match self
            .db
            .optional("SELECT id FROM openings WHERE name = ?", [opening], |row| row.get(0))?
        {
            Some(number) => number,
            None => self
                .db
                .one("INSERT INTO openings (name) VALUES (?) RETURNING id", [opening], |row| row.get(0))?,
        };
        self.openings.insert(opening, number);
        Ok(number)
    }
}
