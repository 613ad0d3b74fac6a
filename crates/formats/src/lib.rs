//! Games out of whatever file a player has: archives, encodings and the sites' JSON.
