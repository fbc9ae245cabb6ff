// Each module binds its own part of the page. Start reading at state.js.

// Imported first, so that the other modules initialize from the restored level.
import "./address.js";

import "./board.js";
import "./controls.js";
import "./fields.js";
import "./files.js";
import "./game.js";
import "./generator.js";
import "./keyboard.js";
import "./notice.js";
import "./pointer.js";
import "./reachability.js";
import "./share.js";
import "./solver.js";
import "./timeline.js";
import "./verdict.js";
