openapi: 3.0.3
info:
  title: gridstep
  description: |
    Solves two grid puzzles in the fewest moves, generates levels, grades attempts and gives hints. Rows and columns count from 0 at the top left. The same request always gets the same answer, unless it leaves a level's seed to the server.

    **Other ways to write a grid.** The schema declares `grid` as an array of strings, which suits generated clients. The server also reads:

    - rows as arrays of numbers or of one-character strings;
    - `grid` as one string with a row on each line;
    - cells set apart by spaces, tabs, commas or semicolons, and `O` for `o`.

    **A judge's file** is the input that an online judge gives a contestant's program: a line with the numbers of rows and columns, such as `2 4`, then a row on each line. A solve takes one, or a spreadsheet's export, as the whole body, with its other fields in the query. If `Accept` prefers `text/plain`, the response is the judge's number: the steps, or else -2 (Box Delivery) or -1 (Two Coins), whether the puzzle is unsolvable or over the limit.

    **Other ways to write moves.** An attempt, or a replay's `moves`, may also be a flat array of strings. An attempt of any other JSON type gets the verdict `invalid`.

    **A generated level** is accepted as it is wherever a request has `grid`. Its `steps`, `moves` and `seed` are ignored, except that a replay plays the `moves`, and it has no step limit unless `max_steps` is sent.

    A body may have a byte-order mark, and may be sent with `Content-Encoding: gzip`. An optional field set to null counts as absent.

    **Limits, by default.** 64 MiB in a body after decompression; 16,777,216 cells in a grid and 32,768 on a side; 10,000 puzzles in a batch, or attempts to grade; 100,000 positions in a list; 64 on a side of a generated level; 200 levels in a pack; 10 seconds in a queue, and then 10 seconds to run. A server with little memory allows smaller bodies and grids. The largest grids fit the body limit as strings or text, but not always as arrays of cells.

    Every response has an `x-request-id` header: the caller's own if it is at most 128 printable characters, or else a new one.
  version: 0.4.0
servers:
- url: http://localhost:8080
paths:
  /box-delivery:
    post:
      tags:
      - Box Delivery
      summary: Find the fewest moves
      description: |-
        Cells are `0` (hole), `1` (ground), `2` (the one start) and `3` (a goal; at least one). The start and goals are ground.

        A 1×1×3 box stands on the start, and each move tips it over one bottom edge. It falls unless it is wholly on the map and its centre, or both of its ends, are on ground. It is delivered when it has not fallen and any cell under it is a goal.

        By default there is no limit on the steps.

        Solved, unsolvable and over the limit are all 200 responses.
      operationId: solveBoxDelivery
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
            example:
              grid:
              - '2111'
              - '0030'
              include_moves: true
              include_solution_count: true
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Solution'
              example:
                moves: RD
                solution_count: 1
                status: solved
                steps: 2
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /box-delivery/batch:
    post:
      tags:
      - Box Delivery
      summary: Solve many puzzles at once
      description: A grid that is invalid or too large fails only its own entry. A malformed entry, or a timeout, fails the whole request.
      operationId: batchBoxDelivery
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            example:
              puzzles:
              - grid:
                - '2111'
                - '0030'
              - grid:
                - '2111'
                - '0030'
                max_steps: 1
              - grid:
                - '2111'
                - '?'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Batch'
              example:
                results:
                - solution:
                    status: solved
                    steps: 2
                - solution:
                    status: limit_reached
                    steps: null
                - error:
                    code: invalid_grid
                    column: 0
                    detail: '''?'' at row 1, column 0 is not a cell; the cells are 0 (hole), 1 (ground), 2 (start) and 3 (goal)'
                    row: 1
                    status: 422
                    title: Unprocessable Content
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /box-delivery/generate:
    post:
      tags:
      - Box Delivery
      summary: Make a level
      description: The level needs exactly `steps` moves, has exactly one shortest solution, and has no ground or empty cell that play can never touch. A map has one goal, and a board takes longer than either coin's own way out. The search takes a few seconds at most.
      operationId: generateBoxDelivery
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GenerateRequest'
            example:
              columns: 6
              rows: 6
              seed: 1
              steps: 5
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Level'
              example:
                grid:
                - '101101'
                - '010111'
                - '101001'
                - '011110'
                - '112101'
                - '311011'
                moves: URDLD
                seed: 1
                steps: 5
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/NoLevelFound'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /box-delivery/pack:
    post:
      tags:
      - Box Delivery
      summary: Make a pack of levels
      description: Returns exactly `count` levels, each with the guarantees of `generate`. The numbers of levels of any two lengths in the range differ by at most one. No solution is equal to another, or to a rotation or reflection of it. If a length has too few such levels, the response is `no_level_found`.
      operationId: packBoxDelivery
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PackRequest'
            example:
              columns: 7
              count: 2
              max_steps: 5
              min_steps: 4
              rows: 7
              seed: 1
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pack'
              example:
                levels:
                - grid:
                  - '0111100'
                  - '0111001'
                  - '1101113'
                  - '0111110'
                  - '1111110'
                  - '1011111'
                  - '1111211'
                  moves: ULUR
                  seed: 121299974
                  steps: 4
                - grid:
                  - '0101111'
                  - '1011211'
                  - '0010011'
                  - '0001110'
                  - '0111111'
                  - '1111101'
                  - '1100113'
                  moves: DLDRD
                  seed: 1246676942
                  steps: 5
                seed: 1
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/NoLevelFound'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /box-delivery/grade:
    post:
      tags:
      - Box Delivery
      summary: Grade many attempts at one level
      description: Each attempt gets a verdict, the moves left from where it ends, and its first mistake. A bad attempt never fails the others.
      operationId: gradeBoxDelivery
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              attempts:
              - RD
              - RR
              - RLRD
              - RLRR
              grid:
              - '2111'
              - '0030'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Grades'
              example:
                fewest_steps: 2
                results:
                - steps: 2
                  steps_left: 0
                  verdict: shortest
                - better_move: D
                  first_mistake: 1
                  steps: 2
                  steps_left: null
                  verdict: fell
                - better_move: D
                  first_mistake: 1
                  steps: 4
                  steps_left: 0
                  verdict: longer
                - better_move: D
                  first_mistake: 1
                  steps: 4
                  steps_left: null
                  verdict: fell
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /box-delivery/replay:
    post:
      tags:
      - Box Delivery
      summary: Play moves, and get a hint
      description: Plays `moves` from the start. No limit on steps applies, and moves after the end of the game are not played. `hint` is a solve from where the pieces end up, with moves and no limit; it may be `unsolvable`.
      operationId: replayBoxDelivery
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplayRequest'
            example:
              grid:
              - '2111'
              - '0030'
              include_hint: true
              moves: R
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
              example:
                cells:
                - column: 1
                  row: 0
                - column: 2
                  row: 0
                - column: 3
                  row: 0
                hint:
                  moves: D
                  status: solved
                  steps: 1
                outcome: in_progress
                steps: 1
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /box-delivery/positions:
    post:
      tags:
      - Box Delivery
      summary: List every position of a level
      description: Lists each position that play can reach without losing, with its moves left and where each move leads. A game can ship this table for hints and dead ends. A level with more than 100000 positions is refused as `too_large`.
      operationId: positionsBoxDelivery
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PositionsRequest'
            example:
              grid:
              - '2111'
              - '0030'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Positions'
              example:
                positions:
                - cells:
                  - column: 0
                    row: 0
                  next:
                    right: 1
                  steps_left: 2
                - cells:
                  - column: 1
                    row: 0
                  - column: 2
                    row: 0
                  - column: 3
                    row: 0
                  next:
                    down: 2
                    left: 0
                  steps_left: 1
                - cells:
                  - column: 1
                    row: 1
                  - column: 2
                    row: 1
                  - column: 3
                    row: 1
                  next: {}
                  steps_left: 0
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /box-delivery/reachable:
    post:
      tags:
      - Box Delivery
      summary: Find the cells that play can touch
      description: Marks each cell that a piece covers in some position that play can reach without losing. The others play no part in the level. A grid with more than 1048576 cells is refused as `too_large`.
      operationId: reachableBoxDelivery
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReachableRequest'
            example:
              grid:
              - '2111'
              - '0030'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reachable'
              example:
                reachable:
                - '1111'
                - '0111'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /two-coins:
    post:
      tags:
      - Two Coins
      summary: Find the fewest moves
      description: |-
        Cells are `.` (empty), `#` (wall) and `o` (a coin; exactly two).

        A press moves both coins one cell the same way. A coin that faces a wall stays, a coin that leaves the board falls, and the coins may share a cell. The aim is that exactly one falls; if both fall on the same press, the game is lost.

        By default the limit is 10 presses, as the puzzle states. For no limit, set `max_steps` to 2147483647.

        Solved, unsolvable and over the limit are all 200 responses.
      operationId: solveTwoCoins
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
            example:
              grid:
              - '#####'
              - '#oo..'
              - '#####'
              include_moves: true
              include_solution_count: true
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Solution'
              example:
                moves: RRR
                solution_count: 1
                status: solved
                steps: 3
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /two-coins/batch:
    post:
      tags:
      - Two Coins
      summary: Solve many puzzles at once
      description: A grid that is invalid or too large fails only its own entry. A malformed entry, or a timeout, fails the whole request.
      operationId: batchTwoCoins
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            example:
              puzzles:
              - grid:
                - '#####'
                - '#oo..'
                - '#####'
              - grid:
                - '#####'
                - '#oo..'
                - '#####'
                max_steps: 1
              - grid:
                - '#####'
                - '?'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Batch'
              example:
                results:
                - solution:
                    status: solved
                    steps: 3
                - solution:
                    status: limit_reached
                    steps: null
                - error:
                    code: invalid_grid
                    column: 0
                    detail: '''?'' at row 1, column 0 is not a cell; the cells are . (empty), # (wall) and o (coin)'
                    row: 1
                    status: 422
                    title: Unprocessable Content
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /two-coins/generate:
    post:
      tags:
      - Two Coins
      summary: Make a level
      description: The level needs exactly `steps` moves, has exactly one shortest solution, and has no ground or empty cell that play can never touch. A map has one goal, and a board takes longer than either coin's own way out. The search takes a few seconds at most.
      operationId: generateTwoCoins
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GenerateRequest'
            example:
              columns: 6
              rows: 6
              seed: 1
              steps: 5
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Level'
              example:
                grid:
                - '#####.'
                - '###...'
                - '##..##'
                - '#o#.o#'
                - '#.#..#'
                - '#.#..#'
                moves: LUDDD
                seed: 1
                steps: 5
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/NoLevelFound'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /two-coins/pack:
    post:
      tags:
      - Two Coins
      summary: Make a pack of levels
      description: Returns exactly `count` levels, each with the guarantees of `generate`. The numbers of levels of any two lengths in the range differ by at most one. No solution is equal to another, or to a rotation or reflection of it. If a length has too few such levels, the response is `no_level_found`.
      operationId: packTwoCoins
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PackRequest'
            example:
              columns: 7
              count: 2
              max_steps: 5
              min_steps: 4
              rows: 7
              seed: 1
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pack'
              example:
                levels:
                - grid:
                  - '#.#####'
                  - ..##.##
                  - '....o..'
                  - '#.#..##'
                  - '.....#.'
                  - '#...o..'
                  - '#.#####'
                  moves: DRRR
                  seed: 121299974
                  steps: 4
                - grid:
                  - '#######'
                  - '...####'
                  - '#o#.###'
                  - .#..###
                  - '....###'
                  - '#o#..##'
                  - '##..###'
                  moves: ULURL
                  seed: 1246676942
                  steps: 5
                seed: 1
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/NoLevelFound'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /two-coins/grade:
    post:
      tags:
      - Two Coins
      summary: Grade many attempts at one level
      description: Each attempt gets a verdict, the moves left from where it ends, and its first mistake. A bad attempt never fails the others.
      operationId: gradeTwoCoins
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              attempts:
              - RD
              - RR
              - RLRD
              - RLRR
              grid:
              - '#####'
              - '#oo..'
              - '#####'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Grades'
              example:
                fewest_steps: 3
                results:
                - better_move: R
                  first_mistake: 1
                  steps: 2
                  steps_left: 2
                  verdict: unfinished
                - steps: 2
                  steps_left: 1
                  verdict: unfinished
                - better_move: R
                  first_mistake: 1
                  steps: 4
                  steps_left: 2
                  verdict: unfinished
                - better_move: R
                  first_mistake: 1
                  steps: 4
                  steps_left: 1
                  verdict: unfinished
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /two-coins/replay:
    post:
      tags:
      - Two Coins
      summary: Play moves, and get a hint
      description: Plays `moves` from the start. No limit on steps applies, and moves after the end of the game are not played. `hint` is a solve from where the pieces end up, with moves and no limit; it may be `unsolvable`.
      operationId: replayTwoCoins
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplayRequest'
            example:
              grid:
              - '#####'
              - '#oo..'
              - '#####'
              include_hint: true
              moves: R
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
              example:
                cells:
                - column: 2
                  row: 1
                - column: 3
                  row: 1
                hint:
                  moves: RR
                  status: solved
                  steps: 2
                outcome: in_progress
                steps: 1
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /two-coins/positions:
    post:
      tags:
      - Two Coins
      summary: List every position of a level
      description: Lists each position that play can reach without losing, with its moves left and where each move leads. A game can ship this table for hints and dead ends. A level with more than 100000 positions is refused as `too_large`.
      operationId: positionsTwoCoins
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PositionsRequest'
            example:
              grid:
              - '#####'
              - '#oo..'
              - '#####'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Positions'
              example:
                positions:
                - cells:
                  - column: 1
                    row: 1
                  - column: 2
                    row: 1
                  next:
                    down: 0
                    left: 1
                    right: 2
                    up: 0
                  steps_left: 3
                - cells:
                  - column: 1
                    row: 1
                  - column: 1
                    row: 1
                  next:
                    down: 1
                    left: 1
                    right: 3
                    up: 1
                  steps_left: null
                - cells:
                  - column: 2
                    row: 1
                  - column: 3
                    row: 1
                  next:
                    down: 2
                    left: 0
                    right: 4
                    up: 2
                  steps_left: 2
                - cells:
                  - column: 2
                    row: 1
                  - column: 2
                    row: 1
                  next:
                    down: 3
                    left: 1
                    right: 5
                    up: 3
                  steps_left: null
                - cells:
                  - column: 3
                    row: 1
                  - column: 4
                    row: 1
                  next:
                    down: 4
                    left: 2
                    right: 6
                    up: 4
                  steps_left: 1
                - cells:
                  - column: 3
                    row: 1
                  - column: 3
                    row: 1
                  next:
                    down: 5
                    left: 3
                    right: 7
                    up: 5
                  steps_left: null
                - cells:
                  - column: 4
                    row: 1
                  - column: 5
                    row: 1
                  next: {}
                  steps_left: 0
                - cells:
                  - column: 4
                    row: 1
                  - column: 4
                    row: 1
                  next:
                    down: 7
                    left: 5
                    up: 7
                  steps_left: null
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /two-coins/reachable:
    post:
      tags:
      - Two Coins
      summary: Find the cells that play can touch
      description: Marks each cell that a piece covers in some position that play can reach without losing. The others play no part in the level. A grid with more than 4096 cells is refused as `too_large`.
      operationId: reachableTwoCoins
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReachableRequest'
            example:
              grid:
              - '#####'
              - '#oo..'
              - '#####'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reachable'
              example:
                reachable:
                - '00000'
                - '01111'
                - '00000'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/InvalidGrid'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/DeadlineExceeded'
  /healthz:
    get:
      tags:
      - Service
      summary: Check that the server is up
      operationId: checkHealth
      responses:
        '200':
          description: The server is up.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
components:
  schemas:
    Batch:
      type: object
      description: The results of a batch.
      required:
      - results
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BatchResult'
          description: One for each puzzle, in the order of the request.
    BatchRequest:
      type: object
      description: Puzzles to solve in one request.
      required:
      - puzzles
      properties:
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/SolveRequest'
          description: The puzzles, each with its own options.
          maxItems: 10000
      additionalProperties: false
    BatchResult:
      type: object
      description: 'One puzzle''s result: exactly one of `solution` and `error`.'
      properties:
        solution:
          $ref: '#/components/schemas/Solution'
        error:
          $ref: '#/components/schemas/Problem'
    Cell:
      type: object
      description: A cell, counted from 0 at the top left. A fallen piece may be off the grid.
      required:
      - row
      - column
      properties:
        row:
          type: integer
          format: int32
        column:
          type: integer
          format: int32
    GenerateRequest:
      type: object
      description: A level to search for.
      required:
      - rows
      - columns
      properties:
        rows:
          type: integer
          format: int32
          description: The level's height.
          maximum: 64
          minimum: 1
        columns:
          type: integer
          format: int32
          description: The level's width.
          maximum: 64
          minimum: 1
        steps:
          type: integer
          format: int32
          description: The fewest moves that the level must need. By default it is the longest that the search finds.
          maximum: 2147483647
          minimum: 1
        seed:
          type: integer
          format: int32
          description: In one release, the same request and seed give the same level. By default a seed is drawn.
          maximum: 2147483647
          minimum: 0
      additionalProperties: false
    Grade:
      type: object
      description: The result of one attempt.
      required:
      - verdict
      - steps
      - steps_left
      properties:
        verdict:
          $ref: '#/components/schemas/GradeVerdict'
        steps:
          type: integer
          format: int32
          description: The moves played. Play stops at the first move that ends the game, which is counted.
          minimum: 0
        steps_left:
          type: integer
          format: int32
          description: The fewest moves to win from where those end, whatever the limit, or null if there is no way.
          minimum: 0
          nullable: true
        first_mistake:
          type: integer
          format: int32
          description: |-
            The index, from 0, of the first move played that leaves every shortest solution. It is absent
            if there is no such move, or no solution.
          minimum: 0
        better_move:
          type: string
          description: The letter of a move that, in place of the first mistake, stays on a shortest solution.
        detail:
          type: string
          description: Why the attempt is `invalid`.
    GradeRequest:
      type: object
      description: A puzzle, and attempts at it.
      required:
      - grid
      - attempts
      properties:
        grid:
          type: array
          items:
            type: string
          description: The rows, top first, with one character for each cell.
          maxItems: 32768
          minItems: 1
        attempts:
          type: array
          items:
            type: string
          description: |-
            Each is the letters U, D, L and R, or the words up, down, left and right, in any case. White
            space and commas separate them.
          maxItems: 10000
        max_steps:
          type: integer
          format: int32
          description: A win in more steps than this is `over_limit`. By default there is no limit.
          maximum: 2147483647
          minimum: 0
      additionalProperties: false
    GradeVerdict:
      type: string
      description: |-
        The first that applies. `invalid`: it is not a list of moves, so nothing was played. `fell`: the game
        was lost. `unfinished`: it is still in progress. `extra_moves`: it was won, but moves follow.
        `over_limit`: it was won in more than `max_steps`. `longer`: it was won in more than the fewest
        steps. `shortest`: it was won in the fewest.
      enum:
      - invalid
      - fell
      - unfinished
      - extra_moves
      - over_limit
      - longer
      - shortest
    Grades:
      type: object
      description: The grades of some attempts.
      required:
      - fewest_steps
      - results
      properties:
        fewest_steps:
          type: integer
          format: int32
          description: The fewest moves to win from the start, whatever the limit, or null if there is no way.
          minimum: 0
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Grade'
          description: One for each attempt, in the order of the request.
    Health:
      type: object
      description: The server is up.
      required:
      - status
      properties:
        status:
          type: string
          description: Always `ok`.
    Level:
      type: object
      description: A generated level.
      required:
      - grid
      - steps
      - moves
      - seed
      properties:
        grid:
          type: array
          items:
            type: string
          description: The rows, top first, with one character for each cell.
          maxItems: 32768
          minItems: 1
        steps:
          type: integer
          format: int32
          description: The fewest moves that it needs.
          minimum: 0
        moves:
          type: string
          description: Its only shortest solution, as the letters U, D, L and R.
        seed:
          type: integer
          format: int32
          description: The seed that was sent or drawn, which gives this level again.
          minimum: 0
    NextPositions:
      type: object
      description: |-
        The index of the position that each move leads to. A move that loses is left out, as is every
        move from a won position.
      properties:
        up:
          type: integer
          format: int32
          minimum: 0
        down:
          type: integer
          format: int32
          minimum: 0
        left:
          type: integer
          format: int32
          minimum: 0
        right:
          type: integer
          format: int32
          minimum: 0
    Pack:
      type: object
      description: A generated pack.
      required:
      - levels
      - seed
      properties:
        levels:
          type: array
          items:
            $ref: '#/components/schemas/Level'
          description: Sorted by `steps`. Each one's `seed` and `steps` make `generate` return it again.
        seed:
          type: integer
          format: int32
          description: The seed that was sent or drawn, which gives this pack again.
          minimum: 0
    PackRequest:
      type: object
      description: A pack of levels to search for.
      required:
      - rows
      - columns
      - min_steps
      - max_steps
      - count
      properties:
        rows:
          type: integer
          format: int32
          description: Each level's height.
          maximum: 64
          minimum: 1
        columns:
          type: integer
          format: int32
          description: Each level's width.
          maximum: 64
          minimum: 1
        min_steps:
          type: integer
          format: int32
          description: The length of the shortest levels.
          maximum: 2147483647
          minimum: 1
        max_steps:
          type: integer
          format: int32
          description: The length of the longest levels.
          maximum: 2147483647
          minimum: 1
        count:
          type: integer
          format: int32
          description: The number of levels.
          maximum: 200
          minimum: 1
        seed:
          type: integer
          format: int32
          description: In one release, the same request and seed give the same pack. By default a seed is drawn.
          maximum: 2147483647
          minimum: 0
      additionalProperties: false
    Position:
      type: object
      description: A position that play can reach without losing.
      required:
      - cells
      - steps_left
      - next
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: Where the pieces are, as in a replay.
        steps_left:
          type: integer
          format: int32
          description: 'The fewest moves to win: 0 if the game is won, and null at a dead end.'
          minimum: 0
          nullable: true
        next:
          $ref: '#/components/schemas/NextPositions'
    Positions:
      type: object
      description: Every position of a level.
      required:
      - positions
      properties:
        positions:
          type: array
          items:
            $ref: '#/components/schemas/Position'
          description: The start is first.
    PositionsRequest:
      type: object
      description: A puzzle whose positions to list.
      required:
      - grid
      properties:
        grid:
          type: array
          items:
            type: string
          description: The rows, top first, with one character for each cell.
          maxItems: 32768
          minItems: 1
      additionalProperties: false
    Problem:
      type: object
      description: An error, in the form of RFC 9457.
      required:
      - title
      - status
      - code
      - detail
      properties:
        title:
          type: string
          description: The name of the HTTP status.
        status:
          type: integer
          format: int32
          description: The HTTP status.
          minimum: 0
        code:
          $ref: '#/components/schemas/ProblemCode'
        detail:
          type: string
          description: The cause, for people to read. Its wording may change.
        row:
          type: integer
          format: int32
          description: The row of the error, counted from 0, if there is one.
        column:
          type: integer
          format: int32
          description: The column of the error, counted from 0, if there is one.
        puzzle:
          type: string
          description: 'For a grid that was sent to the wrong puzzle, the right one: `box-delivery` or `two-coins`.'
        nearest_steps:
          type: integer
          format: int32
          description: For `no_level_found`, the length of the closest level that the search found, if it found any.
          minimum: 0
    ProblemCode:
      type: string
      description: What went wrong, for programs to act on.
      enum:
      - malformed_request
      - not_found
      - method_not_allowed
      - request_timeout
      - too_large
      - unsupported_encoding
      - invalid_grid
      - invalid_moves
      - no_level_found
      - internal
      - overloaded
      - deadline_exceeded
    Reachable:
      type: object
      description: The cells that play can touch.
      required:
      - reachable
      properties:
        reachable:
          type: array
          items:
            type: string
          description: The grid's rows, with `1` for each cell that a piece can cover and `0` for the others.
    ReachableRequest:
      type: object
      description: A puzzle whose reachable cells to find.
      required:
      - grid
      properties:
        grid:
          type: array
          items:
            type: string
          description: The rows, top first, with one character for each cell.
          maxItems: 32768
          minItems: 1
      additionalProperties: false
    Replay:
      type: object
      description: Where the moves led.
      required:
      - outcome
      - steps
      - cells
      properties:
        outcome:
          $ref: '#/components/schemas/ReplayOutcome'
        steps:
          type: integer
          format: int32
          description: The moves played. Play stops at the first move that ends the game, which is counted.
          minimum: 0
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: |-
            Where the pieces end up: the box's one or three cells in reading order, or the two coins in
            the reading order of where they began.
        positions:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Cell'
          description: '`cells` before the first move and after each one.'
        hint:
          $ref: '#/components/schemas/Solution'
    ReplayOutcome:
      type: string
      description: |-
        `solved`: the puzzle is won. `fell`: the box fell, or both coins fell at once. `in_progress`:
        neither has happened.
      enum:
      - solved
      - fell
      - in_progress
    ReplayRequest:
      type: object
      description: A puzzle, and moves to play from its start.
      required:
      - grid
      - moves
      properties:
        grid:
          type: array
          items:
            type: string
          description: The rows, top first, with one character for each cell.
          maxItems: 32768
          minItems: 1
        moves:
          type: string
          description: |-
            The letters U, D, L and R, or the words up, down, left and right, in any case. White space
            and commas separate them. May be empty.
        include_positions:
          type: boolean
          description: Add `positions` to the response. Allowed for up to 100,000 moves.
        include_hint:
          type: boolean
          description: Add `hint` to the response, if the game is still in progress.
      additionalProperties: false
    Solution:
      type: object
      description: The result of a search.
      required:
      - status
      - steps
      properties:
        status:
          $ref: '#/components/schemas/SolutionStatus'
        steps:
          type: integer
          format: int32
          description: The fewest moves, or null unless the status is `solved`.
          minimum: 0
          nullable: true
        moves:
          type: string
          description: One shortest solution, as the letters U (toward row 0), D, L (toward column 0) and R.
        solution_count:
          type: integer
          format: int32
          description: |-
            How many different move sequences of the shortest length solve the puzzle. It is exact up to
            2147483647, and stays at that value beyond it.
          maximum: 2147483647
          minimum: 1
        grid:
          type: array
          items:
            type: string
          description: The rows as they were read, with one character for each cell.
          maxItems: 32768
          minItems: 1
    SolutionStatus:
      type: string
      description: |-
        `solved`: `steps` is the fewest moves. `unsolvable`: there is no solution of any length.
        `limit_reached`: there is none within `max_steps`, and a longer one may or may not exist.
      enum:
      - solved
      - unsolvable
      - limit_reached
    SolveRequest:
      type: object
      description: A puzzle to solve.
      required:
      - grid
      properties:
        grid:
          type: array
          items:
            type: string
          description: The rows, top first, with one character for each cell.
          maxItems: 32768
          minItems: 1
        max_steps:
          type: integer
          format: int32
          description: |-
            Look no further than this many steps. By default Box Delivery has no limit, and Two Coins
            has a limit of 10. The largest value means no limit.
          maximum: 2147483647
          minimum: 0
        include_moves:
          type: boolean
          description: Add `moves`, one shortest solution, to the response.
        include_solution_count:
          type: boolean
          description: Add `solution_count`, the number of shortest solutions, to the response.
        include_grid:
          type: boolean
          description: Add `grid`, the rows as they were read, to the response.
      additionalProperties: false
  responses:
    DeadlineExceeded:
      description: '`deadline_exceeded`: the job ran for the whole run timeout. This says nothing about the puzzle.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: deadline_exceeded
            detail: not finished within 10000 ms
            status: 504
            title: Gateway Timeout
    Internal:
      description: '`internal`: a bug. Other requests are not affected.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: internal
            detail: a bug stopped this request; please report it
            status: 500
            title: Internal Server Error
    InvalidGrid:
      description: '`invalid_grid`: the grid is empty or ragged, or has an invalid character, a header that does not match, or the wrong number of starts, goals or coins. `invalid_moves`: a replay has a token that is not a move.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: invalid_grid
            column: 3
            detail: row 1 has length 3, but the rows above it have length 4
            row: 1
            status: 422
            title: Unprocessable Content
    MalformedRequest:
      description: '`malformed_request`: bad JSON or gzip; a form; a missing, mistyped or unknown field or query parameter; or a query beside a JSON body.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: malformed_request
            detail: 'bad JSON: missing field `grid` at line 1 column 2'
            status: 400
            title: Bad Request
    NoLevelFound:
      description: '`no_level_found`: the search found no level of that size and length, or too few for a pack.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: no_level_found
            detail: no level of length 200 was found, and the nearest found had length 104; ask for fewer steps, a larger grid or another seed
            nearest_steps: 104
            status: 422
            title: Unprocessable Content
    Overloaded:
      description: '`overloaded`: a queue is full, the queue timeout passed, or the server is shutting down.'
      headers:
        Retry-After:
          schema:
            type: integer
          description: The seconds to wait before trying again.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: overloaded
            detail: the queue is full; try again soon
            status: 503
            title: Service Unavailable
    RequestTimeout:
      description: '`request_timeout`: the body came too slowly.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: request_timeout
            detail: the body did not arrive within 60000 ms
            status: 408
            title: Request Timeout
    TooLarge:
      description: '`too_large`: past a limit, which `detail` states.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: too_large
            detail: a grid may have at most 32768 rows and 32768 columns
            status: 413
            title: Content Too Large
    UnsupportedEncoding:
      description: '`unsupported_encoding`: a `Content-Encoding` other than gzip or identity.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: unsupported_encoding
            detail: Content-Encoding must be gzip or identity
            status: 415
            title: Unsupported Media Type
security: []
tags:
- name: Box Delivery
  description: |-
    Cells are `0` (hole), `1` (ground), `2` (the one start) and `3` (a goal; at least one). The start and goals are ground.

    A 1×1×3 box stands on the start, and each move tips it over one bottom edge. It falls unless it is wholly on the map and its centre, or both of its ends, are on ground. It is delivered when it has not fallen and any cell under it is a goal.

    By default there is no limit on the steps.
- name: Two Coins
  description: |-
    Cells are `.` (empty), `#` (wall) and `o` (a coin; exactly two).

    A press moves both coins one cell the same way. A coin that faces a wall stays, a coin that leaves the board falls, and the coins may share a cell. The aim is that exactly one falls; if both fall on the same press, the game is lost.

    By default the limit is 10 presses, as the puzzle states. For no limit, set `max_steps` to 2147483647.
- name: Service
  description: The server itself.
