//! All SQL: games, decks, attempts, jobs, settings and migrations.
