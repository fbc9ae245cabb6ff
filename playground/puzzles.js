// Each puzzle's text, brushes and examples.

/**
 * @typedef {"hole" | "ground" | "start" | "goal" | "wall" | "coin"} Appearance
 * @typedef {{name: string, cell: string, appearance: Appearance}} Brush
 * @typedef {{rows: string[], limit: number | null}} Example
 * @typedef {object} Puzzle
 * @property {string} objective Short enough for one line of a phone.
 * @property {string} rules
 * @property {string} lossMessage The headline after a fall.
 * @property {{kind: "box" | "coins", cell: string, count: number}} pieces
 * @property {string} ground The cell that replaces a moved piece, and that pads a resized grid.
 * @property {string} blocked The hole or wall cell.
 * @property {string} [goal]
 * @property {number | null} defaultLimit
 * @property {Brush[]} brushes
 * @property {string[]} initialRows The grid of a new level.
 * @property {Record<string, Example>} examples
 */

/**
 * @param {number | null} limit
 * @param {string} text
 * @returns {Example}
 */
function parseExample(limit, text) {
  return { limit, rows: text.split(/\s+/) };
}

/** @type {Record<string, Puzzle>} */
export const PUZZLES = {
  "box-delivery": {
    objective: "Tip the 1×1×3 box onto a goal.",
    rules:
      "The box falls unless it is wholly on the map, with its centre or both of its ends on ground. " +
      "Any part of it may cover the goal.",
    lossMessage: "The box fell",
    pieces: { kind: "box", cell: "2", count: 1 },
    ground: "1",
    blocked: "0",
    goal: "3",
    defaultLimit: null,
    initialRows: ["2111111111", ...Array(5).fill("1111111111"), "1111111113"],
    brushes: [
      { name: "Hole", cell: "0", appearance: "hole" },
      { name: "Ground", cell: "1", appearance: "ground" },
      { name: "Start", cell: "2", appearance: "start" },
      { name: "Goal", cell: "3", appearance: "goal" },
    ],
    examples: {
      Islands: parseExample(
        null,
        `2110001110000
         1110101110000
         0000100110000
         0000100110000
         0000111100111
         0000111101111
         0111100001111
         0000100001113`,
      ),
      "Stepping stones": parseExample(
        null,
        `1110111101111
         0000000001000
         1000110000000
         2101011011103
         1110010100100
         0001001000001
         0101000011001`,
      ),
      "The long way": parseExample(
        null,
        `21101111110000000000
         11100111110110000000
         01000011111110000000
         01011000111111000000
         01011000000001000000
         01011100000001011110
         00011100000001011111
         01111100000000000001
         00000000000000011001
         00000100000001111001
         00000100111111111000
         00000100111000000111
         00000100111111000113`,
      ),
      "Too wide a gap": parseExample(
        null,
        `11110001111
         21110001113
         11110001111`,
      ),
    },
  },
  "two-coins": {
    objective: "Make exactly one coin fall off the board.",
    rules:
      "Each move slides both coins one cell the same way, unless a wall stops one. If both fall together, you lose.",
    lossMessage: "Both coins fell",
    pieces: { kind: "coins", cell: "o", count: 2 },
    ground: ".",
    blocked: "#",
    defaultLimit: 10,
    initialRows: ["########", "#o.....#", "#.......", "#......#", "#o.....#", "########"],
    brushes: [
      { name: "Wall", cell: "#", appearance: "wall" },
      { name: "Empty", cell: ".", appearance: "ground" },
      { name: "Coin", cell: "o", appearance: "coin" },
    ],
    examples: {
      "Two doors": parseExample(
        10,
        `##########
         #........#
         #.o.#.....
         #..#....##
         ##.#......
         #.o......#
         ##########`,
      ),
      "Not together": parseExample(
        10,
        `#######
         #o.....
         ####.##
         #o.....
         #######`,
      ),
      "Far from the door": parseExample(
        10,
        `#############
         #...........#
         #.#..#.#.#.##
         #.o###..#.#.#
         #...#...##...
         #o.##.##.#..#
         #..##.......#
         #..#.#.##...#
         #############`,
      ),
      Twins: parseExample(
        null,
        `#######
         #o..#..
         #.#...#
         #######
         #o..#..
         #.#...#
         #######`,
      ),
    },
  },
};
