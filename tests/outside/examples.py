"""Runs the commands in the `console` blocks of Markdown files, and compares what they print."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def normalize_output(text):
    """Parses JSON, since the docs may format it over several lines."""
    try:
        return json.loads(text)
    except ValueError:
        return text.strip()


def check_page(page, directory):
    text = page.read_text()
    assert not re.search(r"^(\$ )?curl ", BLOCK.sub("", text), re.MULTILINE), f"{page} has an unchecked curl command"
    examples = [example for block in BLOCK.findall(text) for example in COMMAND.findall(block)]
    for command, expected in examples:
        command = command.replace("localhost:8080", os.environ["URL"])
        result = subprocess.run(["bash", "-ec", command], cwd=directory, check=True, capture_output=True, text=True)
        assert normalize_output(result.stdout) == normalize_output(expected), (
            f"{page}: {command}\nprinted {result.stdout}"
        )
    return len(examples)


with tempfile.TemporaryDirectory() as directory:
    count = sum(check_page(Path(name), directory) for name in sys.argv[1:])
assert count > 0, "no example was found"
print(f"{count} examples print what the docs say")
