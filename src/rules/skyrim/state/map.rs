//! The sectors (S1, S2): where they lie, what they are and who owns them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::hold::Hold;
use crate::rules::kit::ids::Id;
use crate::rules::kit::named::{Named, named};
use crate::rules::kit::scenario::MAX_PLACES;
use crate::text::names;

/// The highest roll that passes a river.
pub const FORD: u8 = 3;

/// A position in reading order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Sector(pub u16);

impl Id for Sector {
    fn index(self) -> usize {
        usize::from(self.0)
    }

    fn from_index(index: usize) -> Option<Self> {
        index.try_into().ok().map(Self)
    }
}

named! {
    pub enum Terrain("terrain") {
        Land = ["land"],
        Mountain = ["mountain"],
        River = ["river"],
        Sea = ["sea"],
        Capital = ["capital"],
        Dwemer = ["Dwemer"],
        Throat = ["Throat"],
        Stable = ["stable"],
        Stone = ["stone"],
        Shout = ["shout"],
        /// Burnt by a dragon rampage (S24).
        Scorched = ["scorched"],
    }
}

impl Terrain {
    /// How it is drawn in a scenario, and stored.
    fn sign(self) -> char {
        match self {
            Self::Land => '.',
            Self::Mountain => '^',
            Self::River => '~',
            Self::Sea => '=',
            Self::Capital => 'C',
            Self::Dwemer => 'D',
            Self::Throat => 'T',
            Self::Stable => 'H',
            Self::Stone => 'S',
            Self::Shout => 'V',
            Self::Scorched => 'X',
        }
    }

    pub fn of_sign(sign: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|terrain| terrain.sign() == sign.to_ascii_uppercase())
    }

    /// Whether a Hold can own it.
    pub fn is_land(self) -> bool {
        !matches!(self, Self::Mountain | Self::River | Self::Sea | Self::Scorched)
    }
}

/// Whether a roll is low enough to pass rivers (S7).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rivers {
    Barred,
    Fordable,
}

impl Rivers {
    pub fn on_roll(die: u8) -> Self {
        if die <= FORD { Self::Fordable } else { Self::Barred }
    }
}

/// What never changes.
#[derive(Debug, PartialEq, Eq)]
struct Grid {
    columns: usize,
    ground: Vec<Option<Hold>>,
    /// In reading order.
    around: Vec<Vec<Sector>>,
    axial: Vec<(i32, i32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Map {
    grid: Arc<Grid>,
    terrain: Vec<Terrain>,
    owner: Vec<Option<Hold>>,
    /// The same by Hold, with a bit for each sector: computer players list a Hold's land all the
    /// time.
    lands: Vec<[u64; Hold::COUNT]>,
    /// And so by terrain.
    kinds: Vec<[u64; Terrain::ALL.len()]>,
}

/// The sectors whose bits are set, in reading order.
pub fn sectors_in(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = Sector> {
    words.into_iter().enumerate().flat_map(|(word, mut bits)| {
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some(Sector(word as u16 * 64 + bit as u16))
        })
    })
}

impl Map {
    /// `terrain` and `ground` are whole rows of `columns` sectors.
    pub fn new(columns: usize, terrain: Vec<Terrain>, ground: Vec<Option<Hold>>) -> Self {
        let (width, height) = (columns as i32, (terrain.len() / columns) as i32);
        let places = || (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
        let around = places().map(|(column, row)| {
            let left = column - 1 + row % 2;
            let near = [
                (left, row - 1),
                (left + 1, row - 1),
                (column - 1, row),
                (column + 1, row),
                (left, row + 1),
                (left + 1, row + 1),
            ];
            let on_map =
                near.into_iter().filter(|(x, y)| (0..width).contains(x) && (0..height).contains(y));
            on_map.map(|(x, y)| Sector((y * width + x) as u16)).collect()
        });
        let axial = places().map(|(column, row)| (column - row / 2, row)).collect();
        let grid = Grid { columns, ground, around: around.collect(), axial };
        let lands = vec![Default::default(); terrain.len().div_ceil(64)];
        let mut kinds = vec![[0; Terrain::ALL.len()]; lands.len()];
        for (index, kind) in terrain.iter().enumerate() {
            kinds[index / 64][*kind as usize] |= 1 << (index % 64);
        }
        Self { grid: Arc::new(grid), owner: vec![None; terrain.len()], lands, kinds, terrain }
    }

    pub fn size(&self) -> usize {
        self.terrain.len()
    }

    pub fn columns(&self) -> usize {
        self.grid.columns
    }

    pub fn rows(&self) -> usize {
        self.size() / self.columns()
    }

    pub fn sectors(&self) -> impl Iterator<Item = Sector> + use<> {
        (0..self.size() as u16).map(Sector)
    }

    /// Column and row, from 0.
    pub fn position(&self, sector: Sector) -> (usize, usize) {
        (sector.index() % self.columns(), sector.index() / self.columns())
    }

    pub fn around(&self, sector: Sector) -> impl Iterator<Item = Sector> + '_ {
        self.grid.around.get(sector.index()).map_or(&[][..], Vec::as_slice).iter().copied()
    }

    /// In steps, as the crow flies.
    pub fn distance(&self, a: Sector, b: Sector) -> u32 {
        let at = |sector: Sector| self.grid.axial.get(sector.index()).copied().unwrap_or_default();
        let (q, r) = (at(a).0 - at(b).0, at(a).1 - at(b).1);
        (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
    }

    pub fn terrain(&self, sector: Sector) -> Terrain {
        self.terrain.get(sector.index()).copied().unwrap_or(Terrain::Sea)
    }

    pub fn ground(&self, sector: Sector) -> Option<Hold> {
        self.grid.ground.get(sector.index()).copied().flatten()
    }

    pub fn owner(&self, sector: Sector) -> Option<Hold> {
        self.owner.get(sector.index()).copied().flatten()
    }

    pub fn set_terrain(&mut self, sector: Sector, terrain: Terrain) {
        if let Some(slot) = self.terrain.get_mut(sector.index()) {
            for kind in [std::mem::replace(slot, terrain), terrain] {
                self.kinds[sector.index() / 64][kind as usize] ^= 1 << (sector.index() % 64);
            }
        }
    }

    pub fn set_owner(&mut self, sector: Sector, owner: Option<Hold>) {
        if let Some(slot) = self.owner.get_mut(sector.index()) {
            for hold in [std::mem::replace(slot, owner), owner].into_iter().flatten() {
                self.lands[sector.index() / 64][hold.index()] ^= 1 << (sector.index() % 64);
            }
        }
    }

    pub fn land_of(&self, hold: Hold) -> impl Iterator<Item = Sector> + '_ {
        sectors_in(self.lands.iter().map(move |lands| lands[hold.index()]))
    }

    pub fn all(&self, terrain: Terrain) -> impl Iterator<Item = Sector> + '_ {
        sectors_in(self.kinds.iter().map(move |kinds| kinds[terrain as usize]))
    }

    /// A Hold's sectors of one kind.
    pub fn owned(&self, hold: Hold, terrain: Terrain) -> impl Iterator<Item = Sector> + '_ {
        let words = self.lands.iter().zip(&self.kinds);
        sectors_in(words.map(move |(lands, kinds)| lands[hold.index()] & kinds[terrain as usize]))
    }

    pub fn is_unclaimed(&self, sector: Sector) -> bool {
        self.owner(sector).is_none() && self.terrain(sector).is_land()
    }

    /// Whether it is land that lies beside a sector of this kind.
    pub fn is_beside(&self, sector: Sector, terrain: Terrain) -> bool {
        self.terrain(sector).is_land()
            && self.around(sector).any(|near| self.terrain(near) == terrain)
    }

    /// "C4"; after column Z comes AA.
    pub fn name(&self, sector: Sector) -> String {
        let (column, row) = self.position(sector);
        let (mut name, mut rest) = ((row + 1).to_string(), column + 1);
        while rest > 0 {
            name.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        name
    }

    /// The sector with this name, however it is spaced or cased.
    pub fn sector_named(&self, typed: &str) -> Option<Sector> {
        let name = names::fold(typed).replace(' ', "");
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_lowercase())?);
        let add = |sum: usize, letter: u8| {
            sum.checked_mul(26)?.checked_add(usize::from(letter - b'a') + 1)
        };
        let column = letters.bytes().try_fold(0, add)?.checked_sub(1)?;
        let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
        (column < self.columns() && row < self.rows())
            .then(|| Sector((row * self.columns() + column) as u16))
    }
}

/// A character a sector, which keeps the stored state small.
#[derive(Serialize, Deserialize)]
struct Stored {
    columns: usize,
    terrain: String,
    ground: String,
    owner: String,
}

impl From<Map> for Stored {
    fn from(map: Map) -> Self {
        let digit = |hold: &Option<Hold>| hold.map_or('.', |hold| char::from(b'0' + hold as u8));
        Self {
            columns: map.columns(),
            terrain: map.terrain.iter().map(|terrain| terrain.sign()).collect(),
            ground: map.grid.ground.iter().map(digit).collect(),
            owner: map.owner.iter().map(digit).collect(),
        }
    }
}

impl TryFrom<Stored> for Map {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let hold = |digit: char| Hold::from_index(digit.to_digit(10)? as usize);
        let holds = |digits: &str| digits.chars().map(hold).collect::<Vec<_>>();
        let terrain: Vec<Terrain> = stored.terrain.chars().filter_map(Terrain::of_sign).collect();
        let (ground, owner, size) = (holds(&stored.ground), holds(&stored.owner), terrain.len());
        let whole = (1..=MAX_PLACES).contains(&size) && size.checked_rem(stored.columns) == Some(0);
        if !whole || ground.len() != size || owner.len() != size {
            return Err("damaged map");
        }
        let mut map = Self::new(stored.columns, terrain, ground);
        map.sectors().zip(owner).for_each(|(sector, owner)| map.set_owner(sector, owner));
        Ok(map)
    }
}
