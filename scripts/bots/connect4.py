"""A Connect Four bot: drops into a random column that has room. Usage: connect4.py FILE"""

import random
import sys
from pathlib import Path

rows = [line.strip("[].").split(",") for line in Path(sys.argv[1]).read_text().splitlines() if line.startswith("[x")]
print(random.choice([column for column, cell in enumerate(rows[0]) if cell == "-"]))
