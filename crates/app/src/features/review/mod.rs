//! Reviewing any game of the library.

mod retry;
mod view;

use hindsight_chess::{Colour, Game, game::commands, pgn};
use hindsight_formats::web_page;
use hindsight_judge::Urgency;
use hindsight_library::{GameId, Reader};
use hindsight_play::{LiveGame, Opponent};
use hindsight_review::GameReview;
pub use retry::{Retry, RetryRequest};
use serde::Deserialize;
use shakmaty::Color;
use utoipa::ToSchema;
pub use view::Review;

use crate::{
    App, Result,
    cards::review::Reviewable,
    games::me,
    ground::{
        engines::{JudgeOptions, with_judge},
        unasked,
    },
};

#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    /// The side that the user played, where neither their names nor the game say so. It is remembered.
    pub colour: Option<Colour>,
    /// First looks deeper at one of the moves whose labels are still in doubt.
    #[serde(default)]
    pub deepen: bool,
}

impl App {
    /// The first call searches, and makes cards of the user's mistakes. Later ones are quick, unless they deepen.
    pub fn review(&self, id: GameId, request: ReviewRequest) -> Result<Review> {
        let game = Reviewable::load(self, id)?;
        if request.deepen {
            unasked::run(self, || game.deepen(self))?;
        }
        let verdicts = game.judge(self, Urgency::Now)?;
        let review = GameReview::of(&game.mainline, &verdicts);
        let named = self.library.read(|db| named_side(db, id, &game.game))?;
        let (claimed, asked) =
            (self.library.read(|db| db.claimed_side(id))?.map(Color::from), request.colour.map(Color::from));
        if let Some(side) = asked.filter(|_| named.is_none() && asked != claimed) {
            game.claim(self, side)?;
        }
        // The opponent's side can be looked at, but its mistakes are not the user's.
        let own = named.or(asked).or(claimed);
        own.map(|side| game.save(self, &review, side)).transpose()?;
        let doubtful =
            with_judge(self, &JudgeOptions::default(), |judge| Ok(judge.doubtful_moves(&verdicts).len()))?;
        let shown = view::show_review(self, &game, &review, asked.or(own), doubtful)?;
        Ok(Review { is_claimed: named.is_none() && own.is_some(), ..shown })
    }

    /// The game with evaluations, glyphs, reasons and the better lines.
    pub fn annotated_pgn(&self, id: GameId) -> Result<String> {
        annotated(self, Reviewable::load(self, id)?).map(|game| pgn::write(&game))
    }

    /// The same as a web page, with a diagram at each of the user's turning points.
    pub fn review_page(&self, id: GameId) -> Result<String> {
        let Review { turning_points, colour, limit, felt_wrong_at, .. } =
            self.review(id, ReviewRequest::default())?;
        let mut game = Reviewable::load(self, id)?;
        for (step, ply) in game.game.main_line.iter_mut().zip(1..) {
            // On paper, only the quotation marks tell the game's own notes from the review's.
            let (commands, own) = commands::split(&step.comment);
            let notes = [
                Some(commands.join(" ")),
                (!own.is_empty()).then(|| format!("Note: “{own}”")),
                (felt_wrong_at == Some(ply)).then(|| "This is where it felt wrong.".to_owned()),
                limit.clone().filter(|_| ply as usize == game.mainline.moves.len() + 1),
            ];
            step.comment = Vec::from_iter(notes.into_iter().flatten()).join(" ").into();
        }
        Ok(web_page(&annotated(self, game)?, &turning_points, colour.unwrap_or(Colour::White).into()))
    }
}

fn annotated(app: &App, mut game: Reviewable) -> Result<Game> {
    GameReview::of(&game.mainline, &game.judge(app, Urgency::Now)?).annotate(&mut game.game);
    Ok(game.game)
}

/// The side that the game itself shows to be the user's.
fn named_side(db: &Reader<'_>, id: GameId, game: &Game) -> Result<Option<Color>> {
    if let Some(play) = db.play_of::<LiveGame>(id)? {
        let terms = play.state.terms;
        return Ok((terms.opponent != Opponent::Friend).then_some(terms.colour.into()));
    }
    let names = me::names(db)?;
    Ok(Color::ALL
        .into_iter()
        .find(|&side| game.tags.player(side).is_some_and(|name| me::includes(&names, name))))
}
