//! Clients of Lichess and Chess.com.
