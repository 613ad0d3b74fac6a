//! Entering a game that was played over the board.

use hindsight_chess::{Colour, Game, Ply, Step, Tags, numbered, position::after, san, uci};
use hindsight_human::Mover;
use hindsight_library::GameId;
use hindsight_play::scoresheet::{Entry, Repair, read, repairs};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, Move, Outcome, Position};
use utoipa::ToSchema;

use crate::{
    App, Error, Result,
    games::{collections::open_collection, me},
    ground::error::{tidy_name, within},
};

const COLLECTION: &str = "Over the board";
const LAST_DETAILS: &str = "last scoresheet";
const MOST_PLIES: usize = 600;
const LONGEST_NOTE: usize = 10_000;
/// The tag that has the ply at which the player felt that the game went wrong.
pub(crate) const FELT_WRONG_AT: &str = "FeltWrongAt";

/// The head of a scoresheet.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct SheetDetails {
    /// The user's.
    pub colour: Colour,
    pub me: String,
    pub my_rating: Option<u16>,
    pub opponent: String,
    pub opponent_rating: Option<u16>,
    pub event: String,
    pub round: String,
    #[schema(value_type = String, format = Date)]
    pub date: Date,
    #[schema(example = "90+30")]
    pub time_control: String,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct Scoresheet {
    pub details: SheetDetails,
    /// As they are written, with English letters.
    pub moves: Vec<String>,
    /// What the player thought at each move, if anything.
    #[serde(default)]
    pub notes: Vec<String>,
    /// 1 is the first move.
    pub felt_wrong_at: Option<u32>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SheetReading {
    /// In UCI, up to the first move that is illegal, unclear or `?`.
    pub legal: Vec<String>,
    /// The likeliest first.
    pub repairs: Vec<SheetRepair>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SheetRepair {
    pub text: String,
    /// The whole sheet as it is then.
    pub moves: Vec<String>,
    /// So many moves at its end still make no sense.
    pub unread: usize,
}

fn entries(moves: &[String]) -> Result<Vec<Entry<'_>>> {
    within("The number of moves", moves.len(), 0, MOST_PLIES)?;
    Ok(moves.iter().map(|text| Entry::new(text)).collect())
}

impl SheetRepair {
    fn of(repair: &Repair, sheet: &[String]) -> Self {
        let Repair { at, removed, moves, game, unread, .. } = repair;
        let positions = game.iter().scan(Chess::new(), |position, &played| {
            let next = after(position, played);
            Some(std::mem::replace(position, next))
        });
        let steps: Vec<(Chess, &Move)> = positions.zip(game).collect();
        let new = Vec::from_iter(
            steps[*at..at + moves.len()].iter().map(|(position, played)| numbered(position, **played)),
        )
        .join(" ");
        let old = sheet[*at..at + removed].join(" ");
        let text = match (&*old, &*new) {
            ("", _) => format!("{new} were left out"),
            (_, "") => format!("{old} stand twice, at move {}", at / 2 + 1),
            ("?" | "? ?", _) => format!("It was {new}"),
            _ => format!("{new} instead of {old}"),
        };
        let legal = steps.iter().map(|(position, played)| san(position, **played));
        Self {
            text,
            moves: legal.chain(sheet[sheet.len() - unread..].iter().cloned()).collect(),
            unread: *unread,
        }
    }
}

impl SheetDetails {
    fn tags(&self) -> Result<Tags> {
        let (own, mut tags) = (Color::from(self.colour), Tags::default());
        if !["1-0", "0-1", "1/2-1/2", "*"].contains(&&*self.result) {
            return Err(Error::Invalid(format!("“{}” is not 1-0, 0-1, 1/2-1/2 or *.", self.result)));
        }
        // A club gives its time in minutes.
        let (minutes, increment) = self.time_control.split_once('+').unwrap_or((&self.time_control, "0"));
        let seconds = minutes.trim().parse::<u16>().ok().zip(increment.trim().parse::<u16>().ok());
        let control = seconds.map_or(self.time_control.clone(), |(minutes, increment)| {
            format!("{}+{increment}", 60 * u32::from(minutes))
        });
        let rating = |rating: Option<u16>| rating.map(|rating| rating.to_string()).unwrap_or_default();
        let values = [
            ("Event", self.event.clone()),
            ("Date", self.date.strftime("%Y.%m.%d").to_string()),
            ("Round", self.round.clone()),
            (own.fold_wb("White", "Black"), tidy_name(&self.me)?),
            (own.fold_wb("Black", "White"), self.opponent.clone()),
            ("Result", self.result.clone()),
            (own.fold_wb("WhiteElo", "BlackElo"), rating(self.my_rating)),
            (own.fold_wb("BlackElo", "WhiteElo"), rating(self.opponent_rating)),
            ("TimeControl", control),
            ("Mode", "OTB".to_owned()),
        ];
        for (name, value) in values.into_iter().filter(|(_, value)| !value.trim().is_empty()) {
            tags.set(name, tidy_name(&value)?);
        }
        Ok(tags)
    }
}

impl App {
    /// Those of the last game that was entered, moved on to the next round.
    pub fn next_sheet_details(&self) -> Result<SheetDetails> {
        let (last, names) = self
            .library
            .read(|db| Ok::<_, Error>((db.setting::<SheetDetails>(LAST_DETAILS)?, me::names(db)?)))?;
        let blank = SheetDetails {
            colour: Colour::White,
            me: names
                .iter()
                .find(|name| name.contains([' ', ',']))
                .or(names.first())
                .cloned()
                .unwrap_or_default(),
            my_rating: None,
            opponent: String::new(),
            opponent_rating: None,
            event: String::new(),
            round: String::new(),
            date: self.clock.today().date(),
            time_control: "90+30".to_owned(),
            result: "*".to_owned(),
        };
        Ok(last.map_or(
            blank.clone(),
            |SheetDetails { colour, me, my_rating, event, round, time_control, .. }| {
                let round = round
                    .trim()
                    .parse::<u16>()
                    .map(|round| (u32::from(round) + 1).to_string())
                    .unwrap_or_default();
                SheetDetails {
                    colour: (!Color::from(colour)).into(),
                    me,
                    my_rating,
                    event,
                    round,
                    time_control,
                    ..blank
                }
            },
        ))
    }

    pub fn read_scoresheet(&self, moves: &[String]) -> Result<SheetReading> {
        let (sheet, rating) = (entries(moves)?, Some(self.my_level()?));
        let found = repairs(
            &sheet,
            &*self.human_model()?,
            Mover { rating, opponent_rating: rating, ..Mover::default() },
        );
        Ok(SheetReading {
            legal: read(&Chess::new(), &sheet).into_iter().map(|played| uci(played).to_string()).collect(),
            repairs: found.iter().map(|repair| SheetRepair::of(repair, moves)).collect(),
        })
    }

    /// Moves that make no sense are kept as a comment. The user's name on the sheet becomes one of their names.
    pub fn save_scoresheet(
        &self,
        Scoresheet { details, moves, notes, felt_wrong_at }: Scoresheet,
    ) -> Result<GameId> {
        let (legal, mut tags) = (read(&Chess::new(), &entries(&moves)?), details.tags()?);
        if let outcome @ Outcome::Known(_) =
            legal.iter().fold(Chess::new(), |position, &played| after(&position, played)).outcome()
        {
            tags.set("Result", outcome.as_str());
        }
        let mut main_line = Vec::from_iter(legal.iter().map(|&played| Step::new(Ply::Move(played))));
        for (step, note) in main_line.iter_mut().zip(&notes) {
            within("The length of a note", note.chars().count(), 0, LONGEST_NOTE)?;
            step.comment = note.trim().into();
        }
        let last =
            main_line.last_mut().ok_or_else(|| Error::Invalid("The game has no legal move yet.".into()))?;
        if legal.len() < moves.len() {
            last.comment =
                format!("{} The scoresheet goes on: {}", last.comment, moves[legal.len()..].join(" "))
                    .trim()
                    .into();
        }
        if let Some(ply) = felt_wrong_at.filter(|&ply| (1..=legal.len()).contains(&(ply as usize))) {
            tags.set(FELT_WRONG_AT, ply.to_string());
        }
        self.library.write(|db| {
            let id = db.store_game(Game { tags, main_line, ..Game::default() })?.id();
            db.add_all_to_collection(open_collection(db, COLLECTION)?, [id])?;
            me::add(db, std::slice::from_ref(&details.me))?;
            db.set_setting(LAST_DETAILS, &details)?;
            Ok(id)
        })
    }
}
