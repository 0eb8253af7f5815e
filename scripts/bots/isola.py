"""An Isola bot: steps where there is most room, and crosses the square nearest a rival. Usage: isola.py FILE"""

import math
import re
import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text()
me = re.findall(r"turn\((\w)\)", text)[0]
board = {tuple(map(int, at.split(","))): mark for at, mark in re.findall(r"\((\d[\d,]+),(.)\)", text.split("size")[0])}
here, rival = (next(at for at in board if board[at] in marks) for marks in (me, "ch345678".replace(me, "")))
empty = [at for at in board if board[at] == "-"]
step = max((at for at in empty if math.dist(at, here) < 2), key=lambda at: sum(math.dist(at, e) < 2 for e in empty))
print(*step, "cross", *min((at for at in [*empty, here] if at != step), key=lambda at: math.dist(at, rival)))
