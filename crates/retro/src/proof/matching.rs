//! Giving each of some men a place of its own.

/// Men are added one at a time, each with the set of up to 32 places that would do for it.
#[derive(Default)]
pub(super) struct Matching {
    wishes: [u32; 32],
    holders: [u8; 32],
    taken: u32,
    men: usize,
}

impl Matching {
    pub fn fits(wishes: impl IntoIterator<Item = u32>) -> bool {
        let mut matching = Self::default();
        wishes.into_iter().all(|places| matching.add(places).is_ok())
    }

    /// How many of the men can have a place at once.
    pub fn size(wishes: impl IntoIterator<Item = u32>) -> usize {
        let mut matching = Self::default();
        wishes.into_iter().filter(|&places| matching.add(places).is_ok()).count()
    }

    /// Fails with a set of men, by the order of their adding, that have too few places between them.
    pub fn add(&mut self, places: u32) -> Result<(), u32> {
        let (man, mut tried) = (self.men, 0);
        self.wishes[man] = places;
        self.men += 1;
        if self.seat(man, &mut tried) {
            return Ok(());
        }
        Err(members(tried).fold(1 << man, |rivals, place| rivals | 1 << self.holders[place]))
    }

    fn seat(&mut self, man: usize, tried: &mut u32) -> bool {
        let wishes = self.wishes[man];
        let found = members(wishes & !self.taken).next().or_else(|| {
            let untried = wishes & !*tried;
            *tried |= untried;
            members(untried).find(|&place| self.seat(self.holders[place].into(), tried))
        });
        if let Some(place) = found {
            self.holders[place] = man as u8;
            self.taken |= 1 << place;
        }
        found.is_some()
    }
}

pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

pub(super) fn set_of(flags: impl IntoIterator<Item = bool>) -> u32 {
    flags.into_iter().enumerate().fold(0, |set, (member, flag)| set | u32::from(flag) << member)
}
