//! What the user sees and reads at each stage of a line.

use hindsight_chess::{Tone, san, uci};
use shakmaty::{Position, uci::UciMove};

use super::{PlayLine, Question, Stage};
use crate::{
    hint::hint,
    scene::{Action, LeadIn, Message, Offer, Scene, Staging, Study},
};

impl PlayLine {
    pub fn scene(&self, question: &Question, staging: Staging) -> Scene {
        let (place, question_at) = (self.place(question), question.given.lead_in.len());
        let (position, wanted) = &question.line[place];
        let name =
            |answer: UciMove| answer.to_move(position).map(|own| san(position, own)).unwrap_or_default();
        let mut line = Vec::from_iter(question.moves().map(uci));
        let mut marks = Vec::new();
        let message = match self.stage {
            Stage::Asking => {
                line.truncate(place);
                let usual = if place == 0 { "Find the move of this line." } else { "Right. Keep going." };
                let text = hint(position, *wanted, self.hints).map_or(usual.to_owned(), |(text, mark)| {
                    marks.push(mark);
                    text
                });
                let side = position.turn().fold_wb("White", "Black");
                Message::new(Tone::Neutral, format!("{side} to move"), text)
            }
            Stage::Strayed { answer, .. } => {
                line.splice(place.., [answer]);
                Message::new(Tone::Bad, format!("{} isn’t it", name(answer)), "The line goes another way.")
            }
            Stage::AsGood(answer) => {
                line.splice(place.., [answer]);
                let verb = if name(answer).ends_with('#') { "mates" } else { "is right" };
                Message::new(Tone::Good, format!("{} {verb} as well", name(answer)), question.notation())
            }
            Stage::Finished => Message::new(Tone::Good, "That is the line", question.notation()),
            Stage::Revealed => Message::new(Tone::Neutral, "The line", question.notation()),
        };
        let settled = match staging.lead_in {
            _ if self.stage != Stage::Asking => question_at + place,
            LeadIn::Replay if *self == Self::default() => 0,
            _ => (question_at + place).saturating_sub(1),
        };
        let note = Some(&question.given.note).filter(|note| self.is_answered() && !note.is_empty());
        Scene {
            start: question.given.start.clone(),
            moves: question.given.lead_in.iter().chain(&line).map(UciMove::to_string).collect(),
            settled,
            question_at,
            orientation: position.turn().into(),
            asking: self.stage == Stage::Asking,
            marks,
            marks_at: question_at + place,
            label: String::new(),
            message,
            notes: Vec::from_iter(note.map(|note| Message::new(Tone::Neutral, "Note", note))),
            narration: String::new(),
            actions: self.offers(),
        }
    }

    fn offers(&self) -> Vec<Offer> {
        let offers = [
            (Action::Next, "Next card"),
            (Action::Retry, "Try again"),
            (Action::Hint, if self.hints == 0 { "Hint" } else { "Another hint" }),
            (Action::Reveal, "Show the answer"),
            (Action::Slip, "That was a slip"),
        ];
        let allowed = offers.into_iter().filter(|&(action, _)| self.allows(action));
        allowed.map(|(action, label)| Offer { action, label }).collect()
    }
}

impl Question {
    pub fn study(&self) -> Study {
        let scene = |stage| {
            let staging = Staging { lead_in: LeadIn::Skip, continuation: 0 };
            PlayLine { stage, ..PlayLine::default() }.scene(self, staging).still()
        };
        let answer = scene(Stage::Revealed);
        let answer = Scene { marks_at: answer.moves.len(), ..answer };
        Study { position: scene(Stage::Asking), answer, mistake: None }
    }

    /// `12… Nf6 13. e5 Nd5`
    fn notation(&self) -> String {
        let words = self.line.iter().enumerate().map(|(index, (position, played))| {
            let (number, san) = (position.fullmoves(), san(position, *played));
            match (position.turn().is_white(), index) {
                (true, _) => format!("{number}.\u{a0}{san}"),
                (false, 0) => format!("{number}…\u{a0}{san}"),
                (false, _) => san,
            }
        });
        Vec::from_iter(words).join(" ")
    }
}
