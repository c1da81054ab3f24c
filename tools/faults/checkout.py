"""Where things lie in this checkout."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TEMPLATES = {path.stem: path for path in sorted(ROOT.glob("templates/*/*.v"))}
