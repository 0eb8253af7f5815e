"""A bot for any game that lets a language model choose. Usage: model.py COMMAND... FILE

COMMAND reads a prompt on stdin and prints its answer. FILE is the prompt, so give the bot --input prompt.
"""

import re
import subprocess
import sys
from pathlib import Path

*command, prompt = sys.argv[1:]
answer = subprocess.run(command, input=Path(prompt).read_text(), stdout=subprocess.PIPE, text=True, check=True).stdout
print(answer)
# Models dress a move up, as in "**Move: 4**", and the referee reads a bare one from the last line.
lines = [line for line in answer.splitlines() if re.search(r"\w", line)]
if lines:
    print(lines[-1].rpartition(": ")[2].rpartition(":**")[2].strip(" *`'\"."))
