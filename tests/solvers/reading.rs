//! Every supported text format parses to the same grid, and each error names its cause.

use fastrand::Rng;
use gridstep::{BoxDelivery, GridError, Puzzle, TwoCoins};

use crate::spelling::{TextGrid, format_random_rows, format_random_text, generate_random_puzzle};

fn parse_rows<P: Puzzle>(text: &str) -> Result<Vec<String>, GridError> {
    Ok(text.parse::<P>()?.rows().collect())
}

fn parse_puzzle_rows(puzzle: &str, text: &str) -> Result<Vec<String>, GridError> {
    if puzzle == "two-coins" {
        parse_rows::<TwoCoins>(text)
    } else {
        parse_rows::<BoxDelivery>(text)
    }
}

#[test]
fn every_format_parses_to_same_grid() {
    let rng = &mut Rng::with_seed(0);
    for _ in 0..20_000 {
        let (puzzle, grid) = generate_random_puzzle(rng);
        let text = format_random_text(&grid, rng);
        assert_eq!(parse_puzzle_rows(puzzle, &text), Ok(grid), "{text:?}");
    }
}

/// Empties, removes or indents one field or row. Returns the remaining rows, or `None` if the
/// parser must detect the corruption.
fn corrupt_text(text_grid: &mut TextGrid, grid: &[String], rng: &mut Rng) -> Option<Vec<String>> {
    let (height, width) = (grid.len(), grid[0].len());
    let (row, column, mut expected) = (rng.usize(..height), rng.usize(..width), grid.to_vec());
    let is_inside = |index, length| 0 < index && index + 1 < length;
    let is_empty_field_visible = text_grid.format.is_delimited() && width > 1;
    let is_detectable = match rng.u8(..5) {
        0 => {
            text_grid.rows[row][column] = " ".repeat(rng.usize(..2));
            expected[row].remove(column);
            is_empty_field_visible && (column + 1 < width) && (height > 1 || column > 0)
        }
        1 => {
            text_grid.rows[row].remove(column);
            expected[row].remove(column);
            false
        }
        2 => {
            text_grid.rows[row].fill(String::new());
            expected.remove(row);
            is_empty_field_visible && is_inside(row, height)
        }
        3 => {
            text_grid.rows.remove(row);
            expected.remove(row);
            false
        }
        _ => {
            text_grid.rows[row][column].insert_str(0, &" ".repeat(rng.usize(1..4)));
            column == 0 && height > 1 && text_grid.header_lines.is_empty()
        }
    };
    expected.retain(|row| !row.is_empty());
    (!is_detectable).then_some(expected)
}

#[test]
fn corrupted_text_is_rejected_or_parsed_literally() {
    let (rng, mut counts) = (&mut Rng::with_seed(1), [0; 3]);
    for _ in 0..100_000 {
        let (puzzle, grid) = generate_random_puzzle(rng);
        let mut text_grid = TextGrid::new(&grid, rng);
        let (expected, text) = (corrupt_text(&mut text_grid, &grid, rng), text_grid.render(rng));
        let Ok(parsed) = parse_puzzle_rows(puzzle, &text) else {
            counts[0] += 1;
            continue;
        };
        let expected = expected.unwrap_or_else(|| panic!("{text:?} was parsed as {parsed:?}"));
        let size = |rows: &[String]| format!("{}{}", rows.len(), rows[0].len());
        // Corruption can produce the valid text of another tiny map, with or without its header.
        let is_another_map = match text_grid.header_lines[..] {
            [] => expected[0] == size(&parsed) && expected[1..] == parsed,
            [_] => parsed[0] == size(&grid) && parsed[1..] == expected,
            _ => false,
        };
        assert!(parsed == expected || is_another_map, "{text:?} was parsed as {parsed:?}");
        counts[1 + usize::from(is_another_map)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 10), "rejected, parsed, and ambiguous: {counts:?}");
}

#[test]
fn other_export_formats_parse_to_same_grid() {
    for text in [
        "2;1,0;1\n0;3,0;1\n",
        "2,00\t1,00\t1,00\n0,00\t3,00\t1,00\n",
        "\"2,0\",\"1,0\",\"1,0\"\n\"0,0\",\"3,0\",\"1,0\"\n",
        "\"\",\"2\",\"1\",\"1\",\"\"\n\"\",\"0\",\"3\",\"1\",\"\"\n\"\",\"\",\"\",\"\",\"\"\n",
        "\"2 3\"\n\"211\"\n\"031\"\n",
        "211,\n031,\n",
        "\t211\n\t031\n",
        "2 3\n  211\n\t031\n",
        " 2  3\n2 1 1\n0 3 1\n",
        "sep=;\r\n2E+00;1;1e0\r\n-0,0;3;1\r\n",
        "2,1,1,,\n0,3,1\n",
        "# 2 3\n2. 1. 1.\n0. 3. 1.\n",
        "Cellar\nby me\n\n2;3;\n;;\n2;1;1\n0;3;1",
    ] {
        assert_eq!(parse_rows::<BoxDelivery>(text).unwrap(), ["211", "031"], "{text:?}");
    }
}

#[test]
fn decimal_comma_in_single_column_is_not_separator() {
    for text in ["2,0;\n1,0;\n3,0;\n", "\"2,0\"\n\"1,0\"\n\"3,0\"\n"] {
        assert_eq!(parse_rows::<BoxDelivery>(text).unwrap(), ["2", "1", "3"], "{text:?}");
    }
}

#[test]
fn judge_header_may_have_narrower_spacing_than_rows() {
    assert_eq!(parse_rows::<BoxDelivery>("1 3\n0  3  2").unwrap(), ["032"]);
    assert_eq!(parse_rows::<BoxDelivery>("3 1\n2\n1\n3").unwrap(), ["2", "1", "3"]);
    assert_eq!(
        parse_rows::<BoxDelivery>("3 3\n  2   1   1\n  1   1   1\n  1   1   3").unwrap().len(),
        3
    );
}

#[test]
fn two_column_header_requires_start_below_it() {
    assert_eq!(parse_rows::<BoxDelivery>("2,2\n2,1\n1,3").unwrap(), ["21", "13"]);
    assert_eq!(parse_rows::<BoxDelivery>("3,2\n1,1\n1,1\n1,3").unwrap(), ["32", "11", "11", "13"]);
}

#[test]
fn error_names_cause_and_line() {
    for (text, message) in [
        ("Cellar\n211\n031", "line 1, 'Cellar', is not a row: 'C' at row 0, column 0 is not a"),
        ("A,B,C\n2,1,3", "line 1, 'A,B,C', is not a row: 'A' at row 0, column 0 is not a cell"),
        ("211\r\n\r\n0x1", "line 3, '0x1', is not a row: 'x' at row 1, column 1"),
        ("\n \r\n\r211\n\n\r\r\n  \n0x1", "line 9, '0x1', is not a row: 'x' at row 1, column 1"),
        ("2,1,1\n\n\n ,,\n\n0,3,1", "line 4, ' ,,': the field at row 1, column 0 is empty"),
        ("211\r031\rThe end", "line 3, 'The end', is not a row"),
        ("2.0 1.5 3.0", "line 1, '2.0 1.5 3.0', is not a row: '1.5' at row 0, column 1"),
        ("211\n03", "line 2, '03': row 1 has length 2"),
        ("213\n121", "line 2, '121': the grid needs exactly one start"),
        ("1 3\n213\n\n7", "line 4, '7': this text follows the rows that the header gives"),
        ("1,3,\n2,1,3\n1,3,\n2,1,3", "line 3, '1,3,': this text follows"),
        ("3 4\n211\n031", "line 1, '3 4': this header gives 3×4, but the grid below it is 2×3"),
        ("Cellar\n3,3\n2,1,1\n0,3,1", "line 2, '3,3': this header gives"),
        ("2 3\n", "but the grid below it is 0×0"),
        ("2,1,,3", "line 1, '2,1,,3': the field at row 0, column 2 is empty"),
        ("2,1,\n0,3,1", "line 1, '2,1,': the field at row 0, column 2 is empty"),
        ("2,1,1\n0,3,", "line 2, '0,3,': the field at row 1, column 2 is empty"),
        ("2,,\n0,3,1", "line 1, '2,,': the field at row 0, column 1 is empty"),
        (",2,1\n0,3,1", "line 1, ',2,1': the field at row 0, column 0 is empty"),
        (",2,1,1\n,,3,1", "line 2, ',,3,1': the field at row 1, column 0 is empty"),
        ("2,1,1\n,,\n0,3,1", "line 2, ',,': the field at row 1, column 0 is empty"),
        ("2 3\n2,1,1,\n,0,3,1", "line 3, ',0,3,1': the field at row 1, column 0 is empty"),
        ("1;1;0\n1;;3\n3;1;2", "line 2, '1;;3': the field at row 1, column 1 is empty"),
        ("1\t\t3\n3\t1\t2", "the field at row 0, column 1 is empty"),
        ("2 1  1 3", "the spacing is uneven at row 0, column 2"),
        ("21 13\n11 11", "row 0, column 2; a space is not a cell"),
        ("1 1 11\n211113", "row 0, column 2; a space is not a cell"),
        (" 211\n311", "line 2, '311': row 1 is indented unlike row 0; a space is not a cell"),
        ("2,1,1\n0;3;1", "'0;3;1' at row 1, column 0 is not a cell; separate all"),
        ("211\n0,3,1", "',' at row 1, column 1 is not a cell; separate all"),
        ("0;1;2\n3;1;2", "line 1, '0;1;2': the first row seems to be labels"),
        ("   0  1  2\n0  3  1  2", "the first row seems to be labels"),
        (",a,b\n0,2,1\n1,1,1\n2,1,3", "the first column seems to be labels"),
        ("213\n\n1111\n3112", "line 4, '3112': a file holds one grid"),
        ("1 4\n#,o,o,.", "line 2, '#,o,o,.': this is a Two Coins grid"),
        // None of these first lines is a title to skip.
        ("2113\n1 4\n3112", "line 2, '1 4'"),
        ("11 1 1\n1 3\n312", "line 1, '11 1 1'"),
        ("-1,-1\n1,2\n2,3", "line 1, '-1,-1'"),
        ("3\n1 3\n312", "line 2, '1 3'"),
    ] {
        let error = parse_rows::<BoxDelivery>(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?} gave: {error}");
    }
}

#[test]
fn invalid_cell_is_not_attributed_to_labels() {
    for (text, message) in [
        ("-1,-1,3,-1\n2,1,1,1", "'-1' at row 0, column 0 is not a cell"),
        ("x113\n2111", "'x' at row 0, column 0 is not a cell"),
        // The first row, and then the first column, are cells that count from 0 to 2.
        ("0,1,2\n-1,1,3", "'-1' at row 1, column 0 is not a cell"),
        ("0,-1\n1,3\n2,1", "'-1' at row 0, column 1 is not a cell"),
    ] {
        let error = parse_rows::<BoxDelivery>(text).unwrap_err().to_string();
        assert!(error.contains(message) && !error.contains("label"), "{text:?} gave: {error}");
    }
}

#[test]
fn error_names_code_fence_in_text_and_in_rows() {
    for text in [
        "```\n2111\n0030\n```",
        "```text\n2,1,1,1\n0,0,3,0\n```",
        "  ``` csv\n  2111\n  0030\n  ```",
        "```\n2 4\n2111\n0030\n```",
        "2 1 1 1\n0 0 3 0\n```",
        "```2113```",
    ] {
        for result in [text.parse(), BoxDelivery::from_rows(text.lines())] {
            let error = result.unwrap_err().to_string();
            assert!(error.contains("Markdown code fence"), "{text:?} gave: {error}");
        }
    }
}

#[test]
fn no_break_space_in_row_is_parsed_as_space() {
    let (rng, mut parsed_count) = (&mut Rng::with_seed(0), 0);
    for _ in 0..2000 {
        let (_, grid) = generate_random_puzzle(rng);
        let mut rows = format_random_rows(&grid, rng);
        if rng.bool() {
            let row = &mut rows[rng.usize(..grid.len())];
            row.insert(rng.usize(..=row.len()), ' ');
        }
        let expected = BoxDelivery::from_rows(&rows);
        for space in ["\u{a0}", "\u{202f}"] {
            let actual = BoxDelivery::from_rows(rows.iter().map(|row| row.replace(' ', space)));
            assert_eq!(actual, expected, "{rows:?}");
        }
        parsed_count += usize::from(expected.is_ok() && rows[0].contains(' '));
    }
    assert!(parsed_count > 100, "only {parsed_count} grids with spaces were parsed");
}

#[test]
fn parser_never_panics() {
    const FRAGMENTS: [&str; 20] = [
        "0", "1", "2", "3", "4", "#", ".", "o", " ", "\t", ",", ";", "\n", "\r", "\"", "\"\"",
        ".0", ",0", "\u{a0}", "é",
    ];
    let (rng, mut parsed_count) = (&mut Rng::with_seed(0), 0);
    for _ in 0..200_000 {
        let text: String =
            (0..rng.u8(..14)).map(|_| FRAGMENTS[rng.usize(..FRAGMENTS.len())]).collect();
        for result in [parse_rows::<BoxDelivery>(&text), parse_rows::<TwoCoins>(&text)] {
            match result {
                Ok(_) => parsed_count += 1,
                Err(error) => assert!(error.to_string().len() < 300, "{error}"),
            }
        }
    }
    assert!(parsed_count > 100, "only {parsed_count} were grids");
}
