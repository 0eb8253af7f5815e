"""The text protocol."""

from . import _native


class Engine:
    """Both games and the options, driven by protocol commands. A `seed` makes random choices repeat."""

    def __init__(self, seed: int | None = None) -> None:
        self._engine = _native.Engine(seed)

    def execute(self, command: str) -> list[str]:
        """Runs one command to its end, and returns the lines of its reply, without `ok`.

        An `error` reply raises `Error`. Ctrl-C acts as `stop` does, and then raises `KeyboardInterrupt`.
        """
        return self._engine.execute(command)
