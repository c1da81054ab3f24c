"""The faults of faults.json, and what can be checked of them without running anything."""

import json
from collections import Counter
from dataclasses import dataclass

from checkout import HERE, ROOT, TEMPLATES
from trials import TRIALS


@dataclass(frozen=True)
class Fault:
    name: str
    file: str
    right: str
    wrong: str
    trial: str = ""  # It catches a template's fault.
    config: str = "default.json"  # Its generated programs catch a fault in C++.

    def is_template(self) -> bool:
        return ROOT / self.file in TEMPLATES.values()

    def original(self) -> str:
        return (ROOT / self.file).read_text()

    def planted(self) -> str:
        return self.original().replace(self.right, self.wrong)


def load_faults() -> list[Fault]:
    return [Fault(**entry) for entry in json.loads((HERE / "faults.json").read_text())]


def complaints(faults: list[Fault]) -> list[str]:
    names = Counter(fault.name for fault in faults)
    found = [f"several faults are called {name}" for name, count in names.items() if count > 1]
    for fault in faults:
        if not (ROOT / fault.file).is_file() or fault.original().count(fault.right) != 1:
            found.append(f"{fault.name}: {fault.file} must hold '{fault.right}' once")
        if fault.is_template() and fault.trial not in TRIALS:
            found.append(f"{fault.name}: its trial must be one of {', '.join(TRIALS)}")
    bare = set(TEMPLATES.values()) - {ROOT / fault.file for fault in faults}
    return found + [f"{path.relative_to(ROOT)} has no fault" for path in sorted(bare)]
