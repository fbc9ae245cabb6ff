//! The formats in which people, spreadsheets and scripts write a grid.

use fastrand::Rng;

use super::grids::Terrain;

/// A map or board with its puzzle's name. Half are tiny, so that a row can look like a header.
pub fn generate_random_puzzle(rng: &mut Rng) -> (&'static str, Vec<String>) {
    let (max_rows, max_columns) = if rng.bool() { (4, 3) } else { (11, 39) };
    let rows = rng.usize(1..=max_rows);
    let columns = rng.usize(if rows == 1 { 2 } else { 1 }..=max_columns);
    let terrain = Terrain::noise(rows, columns, 0.25, rng).scatter(b"23", rng);
    if rng.bool() {
        return ("two-coins", terrain.to_board());
    }
    let mut add_goal = |cell| if cell == '1' && rng.u8(..3) == 0 { '3' } else { cell };
    let map = terrain.to_map().iter().map(|row| row.chars().map(&mut add_goal).collect()).collect();
    ("box-delivery", map)
}

fn pick_random<'a>(options: &[&'a str], rng: &mut Rng) -> &'a str {
    options[rng.usize(..options.len())]
}

/// How each row is written.
pub struct RowFormat {
    pub separator: &'static str,
    quote: &'static str,
    /// What follows a number, in the even columns and in the odd ones.
    fractions: [&'static str; 2],
    coin: &'static str,
}

impl RowFormat {
    fn new(columns: usize, rng: &mut Rng) -> Self {
        let separator = pick_random(&["", "", " ", "  ", "\t", ",", ", ", ";", " ; "], rng);
        let quote = if separator.is_empty() { "" } else { pick_random(&["", "", "\""], rng) };
        let has_decimal_comma = columns > 1 && separator.contains([';', '\t']);
        let fraction = match separator {
            "" => "",
            _ if has_decimal_comma && rng.bool() => ",0",
            _ => pick_random(&["", "", ".0", ".000000000000000000e+00"], rng),
        };
        let fractions = [fraction, pick_random(&[fraction, ""], rng)];
        Self { separator, quote, fractions, coin: pick_random(&["o", "O"], rng) }
    }

    /// Whether an empty field is visible in the text.
    pub fn is_delimited(&self) -> bool {
        !self.separator.trim_matches(' ').is_empty()
    }

    fn format_fields(&self, cells: impl Iterator<Item = impl ToString>) -> Vec<String> {
        let field = |(text, fraction): (String, &&str)| {
            let fraction = if text.parse::<u8>().is_ok() { fraction } else { "" };
            [self.quote, &text.replace('o', self.coin), fraction, self.quote].concat()
        };
        cells.map(|cell| cell.to_string()).zip(self.fractions.iter().cycle()).map(field).collect()
    }
}

pub fn format_random_rows(grid: &[String], rng: &mut Rng) -> Vec<String> {
    let format = RowFormat::new(grid[0].len(), rng);
    grid.iter().map(|row| format.format_fields(row.chars()).join(format.separator)).collect()
}

/// A grid as text fields, which a test can modify before rendering them.
pub struct TextGrid {
    pub format: RowFormat,
    /// The header, under any title.
    pub header_lines: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextGrid {
    pub fn new(grid: &[String], rng: &mut Rng) -> Self {
        let size = [grid.len(), grid[0].len()];
        let (format, mut header_lines) = (RowFormat::new(size[1], rng), Vec::new());
        // A first row of two spaced digits would be taken for the header.
        if size[1] == 2 && format.separator.trim().is_empty() || rng.bool() {
            if rng.u8(..3) == 0 {
                header_lines.push(
                    pick_random(&["Level 7", "# 12 by Zoë", "7", "[3]", "\"A, B\""], rng).into(),
                );
            }
            header_lines.push(match format.separator {
                "" => format!("{}{}{}", size[0], pick_random(&[" ", "\t", "  "], rng), size[1]),
                separator if format.is_delimited() && rng.bool() => {
                    format!("{}{separator}{}", size[0], size[1])
                }
                _ if format.is_delimited() && rng.bool() => format!("{} {}", size[0], size[1]),
                separator => format.format_fields(size.iter()).join(separator),
            });
        }
        Self {
            rows: grid.iter().map(|row| format.format_fields(row.chars())).collect(),
            format,
            header_lines,
        }
    }

    /// Adds margins, line endings and special spaces.
    pub fn render(&self, rng: &mut Rng) -> String {
        let separator = self.format.separator;
        let rows = self.rows.iter().map(|row| row.join(separator));
        let mut lines: Vec<_> = self.header_lines.iter().cloned().chain(rows).collect();
        if self.format.is_delimited() && rng.bool() {
            let [left, right] = [(); 2].map(|()| separator.repeat(rng.usize(..3)));
            let [above, below] = [(); 2].map(|()| vec![separator.repeat(2); rng.usize(..3)]);
            let padded = lines.iter().map(|line| format!("{left}{line}{right}")).collect();
            lines = [above, padded, below].concat();
        }
        let indent = pick_random(&["", "", " ", "    "], rng);
        let end = pick_random(&["\n", "\r\n", "\r", "\n\n", "  \n", "\r\n \r\n"], rng);
        let last = if lines.len() == 1 { end } else { pick_random(&["", end], rng) };
        let text =
            [pick_random(&["", "\n"], rng), indent, &lines.join(&[end, indent].concat()), last];
        text.concat().replace(' ', pick_random(&[" ", " ", " ", "\u{a0}", "\u{202f}"], rng))
    }
}

pub fn format_random_text(grid: &[String], rng: &mut Rng) -> String {
    TextGrid::new(grid, rng).render(rng)
}
