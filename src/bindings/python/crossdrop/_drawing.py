"""Boards as SVG, for notebooks."""

from collections.abc import Collection, Sequence

CELL = 32
LAYERS_A_ROW = 4
# Dark enough for a white label, which tells pieces apart where colour does not.
COLOURS = ("#c62828", "#1f5fbf", "#2e7d32", "#7b3fb0", "#a85d00", "#00787f", "#b02a78", "#5d4037", "#455a64")


def _text(x: float, y: float, words: object, colour: str = "#808080", size: int = 11) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" fill="{colour}" font-size="{size}">{words}</text>'


def _cell(x: int, y: int, value: int, names: Sequence[object], is_lit: bool) -> str:
    fill = "#555b66" if value < 0 else "#ffd54f" if is_lit else "#e6e9ef"
    drawn = f'<rect x="{x + 1}" y="{y + 1}" width="{CELL - 2}" height="{CELL - 2}" rx="4" fill="{fill}"/>'
    x, y = x + CELL // 2, y + CELL // 2
    if value > 0:
        drawn += f'<circle cx="{x}" cy="{y}" r="{CELL * 3 // 8}" fill="{COLOURS[value - 1]}"/>'
        drawn += _text(x, y, names[value - 1], "#fff", 14)
    return drawn


def svg(
    layers: Sequence[Sequence[Sequence[int]]], names: Sequence[object], lit: Collection[tuple[int, ...]], caption: str
) -> str:
    """`layers` hold rows from the top, with the values of `to_array`. `lit` holds squares."""
    rows, columns, is_flat = len(layers[0]), len(layers[0][0]), len(layers) == 1
    width, height = (columns + 1) * CELL, (rows + (1 if is_flat else 2)) * CELL
    parts = []
    for z, layer in enumerate(layers):
        left, top = z % LAYERS_A_ROW * width + CELL, z // LAYERS_A_ROW * height + (0 if is_flat else CELL)
        if not is_flat:
            parts.append(_text(left + columns * CELL / 2, top - CELL / 3, f"layer {z + 1}"))
        parts += [_text(left + (x + 0.5) * CELL, top + (rows + 0.35) * CELL, x + 1) for x in range(columns)]
        for y, row in enumerate(layer):
            parts.append(_text(left - CELL / 3, top + (y + 0.5) * CELL, rows - y))
            for x, value in enumerate(row):
                square = (x + 1, rows - y) if is_flat else (x + 1, rows - y, z + 1)
                parts.append(_cell(left + x * CELL, top + y * CELL, value, names, square in lit))
    width *= min(len(layers), LAYERS_A_ROW)
    height *= -(-len(layers) // LAYERS_A_ROW)
    parts.append(_text((width + CELL) / 2, height + 4, caption, size=13))
    width, height = width + CELL // 2, height + CELL // 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="{caption}" font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )
