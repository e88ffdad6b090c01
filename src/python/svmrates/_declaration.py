"""What the engine knows of a Python learner, and the config keys that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass

Value = bool | float | str | list[str]

_SVM_KEYS = {"kernel", "offset", "hard_margin", "solver", "gap", "taps", "max_iterations", "degree", "coef0"}


def config_name(parameter: str) -> str:
    """Config keys are in lower case, and Python spells `lambda` as `lambda_`."""
    return parameter.lower().rstrip("_")


@dataclass(frozen=True)
class Declaration:
    name: str
    identity: str
    pickled: bytes | None  # None: the learner stays in the user's process
    parameters: dict[str, str]  # by config name: the keyword that the learner takes
    takes_any_keyword: bool
    stated: list[str]  # the config names of hyperparameters that every cell has
    keys: dict[str, Value]  # NAME_whole, NAME_from and NAME_to, unless the config has its own

    def hyperparameters(self, learner: Mapping[str, Value], schedule: Mapping[str, Value]) -> list[str]:
        """Those that are stated, listed in the config, or given a schedule there."""
        listed = learner.get("hyperparameters", [])
        names = [*self.stated, *map(config_name, listed if isinstance(listed, list) else [str(listed)])]
        names += [key.rpartition("_")[0] for key in schedule if key.endswith(("_exponent", "_constant"))]
        for name in names:
            if name not in self.parameters and not self.takes_any_keyword:
                raise ValueError(f"a hyperparameter must be a parameter of {self.name} "
                                 f"({', '.join(self.parameters.values()) or 'it has none'}), got {name!r}")
        if "tuning" in schedule and not names:
            raise ValueError(f"schedule.tuning needs hyperparameters=[...] to tune, got none for {self.name}")
        return list(dict.fromkeys(names))

    def learner_section(self, learner: Mapping[str, Value], names: list[str]) -> dict[str, Value]:
        """The cell's `learner`, with this learner in the SVM's place."""
        section: dict[str, Value] = {"name": self.name}
        section.update({key: value for key, value in self.keys.items() if key.rpartition("_")[0] in names})
        section.update({key: value for key, value in learner.items() if key in names or key not in _SVM_KEYS})
        if names:
            section["hyperparameters"] = names
        return section
