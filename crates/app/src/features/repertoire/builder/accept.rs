//! Taking a job's proposals into its repertoire, as one edit.

use hindsight_chess::{
    Game, Glyph, Ply, Step,
    position::{after, epd},
};
use hindsight_library::{JobId, JobState};
use hindsight_training::repertoire::{Repertoire, RepertoireId};
use shakmaty::{Position, uci::UciMove};

use super::{BuildReport, BuildTask, LastBuild, Proposal, ProposalKind, waiting_build};
use crate::{
    App, Error, Result, Undo, UndoId, cards::repertoires::open_repertoire,
    features::repertoire::store::prepare, ground::words::count,
};

/// `?`, which makes a move beside a better one a warning.
const MISTAKE: Glyph = Glyph(2);

impl App {
    /// A proposal is passed over where the repertoire has got a move of its own since.
    pub fn accept_proposals(&self, id: RepertoireId, job: JobId) -> Result<Undo> {
        let (row, opened) = open_repertoire(self, id)?;
        let report = self.library.read(|db| {
            let stored = (waiting_build(db, id)? == Some(job))
                .then(|| db.job::<BuildTask, BuildReport>(job))
                .transpose()?;
            let report =
                stored.flatten().filter(|job| job.state == JobState::Done).and_then(|job| job.report);
            report.ok_or_else(|| Error::Conflict("Those proposals are not waiting to be accepted.".into()))
        })?;
        let (mut moves, mut known, mut added) = (opened.moves.clone(), Vec::new(), 0);
        for proposal in &report.proposals {
            let Some((game, position)) = proposal.as_a_game(&moves) else { continue };
            (moves, added) = (moves.with_game(&game), added + 1);
            known.extend((proposal.known_from > 0).then_some((position, proposal.known_from)));
        }
        let text = format!("“{}” got {} of yours.", row.name, count(added, "more move"));
        let prepared = prepare(self, Some(id), moves)?;
        self.library.write(|db| {
            let undo = prepared.replace(db, &row, UndoId::random(), &text, self.clock.now())?;
            let cards = db.repertoire_cards(id)?;
            for (card, games) in
                known.iter().filter_map(|(position, games)| Some((*cards.get(position)?, *games)))
            {
                db.credit_games(card, games, self.clock.today())?;
            }
            LastBuild::set(db, id, Some(LastBuild { job, accepted_by: Some(undo.id) }))?;
            Ok(undo)
        })
    }
}

impl Proposal {
    /// With the position of its move. None unless the repertoire leads there, and has no move there.
    fn as_a_game(&self, moves: &Repertoire) -> Option<(Game, String)> {
        let line = self.line.history()?;
        let (position, _) = line.before_the_last_move()?;
        let before_the_reply = line.moves().len().saturating_sub(2);
        let fork = line.moves()[..before_the_reply]
            .iter()
            .fold(line.start().clone(), |at, &played| after(&at, played));
        let is_open = moves.colour() == position.turn().into()
            && moves.find(&fork).is_some()
            && moves.find(&position).is_none_or(|node| moves.answers(node).is_empty());
        let mut main_line = Vec::from_iter(line.moves().iter().map(|&played| Step::new(Ply::Move(played))));
        let last = main_line.last_mut().filter(|_| is_open)?;
        if matches!(self.kind, ProposalKind::Correction | ProposalKind::Trap) {
            last.comment = self.reason.as_str().into();
        }
        let usual =
            self.instead_of.as_ref().and_then(|usual| usual.parse::<UciMove>().ok()?.to_move(&position).ok());
        let warning = |usual| Step {
            glyphs: vec![MISTAKE],
            comment: self.reason.as_str().into(),
            ..Step::new(Ply::Move(usual))
        };
        last.variations.extend(usual.map(|usual| vec![warning(usual)]));
        Some((Game { start: line.start().clone(), main_line, ..Game::default() }, epd(&position)))
    }
}
