"""The licences of Fewkeys and of the software that it stands on."""

import re
from importlib import metadata

import fewkeys_assets

BUNDLED = fewkeys_assets.FOLDER / "licences"
"""Only a frozen bundle has this folder, with a file for each thing in the bundle."""

_LICENCE_FILE = re.compile(r"(?i)(^|/)(licen[cs]e|copying|notice|thirdpartynotices)(?!.*\.py.?$)")


def by_name() -> dict[str, str]:
    """Fewkeys comes first."""
    if BUNDLED.is_dir():
        texts = {path.stem: path.read_text("utf-8") for path in BUNDLED.glob("*.txt")}
    else:
        packages = [metadata.distribution("fewkeys"), *_required()]
        texts = {package.name: of_package(package) for package in packages}
    return {name: texts[name] for name in sorted(texts, key=lambda n: (n != "fewkeys", n.lower()))}


def of_package(package: metadata.Distribution) -> str:
    texts = files_of(package) or [declared(package)]
    return "\n\n\n".join([f"{package.name} {package.version}", *texts])


def declared(package: metadata.Distribution) -> str:
    """The licence's name, from whichever field the package has filled in."""
    fields = package.metadata
    classifiers = [each for each in fields.get_all("Classifier", []) if each.startswith("License")]
    named = fields.get_all("License-Expression") or classifiers or fields.get_all("License", [])
    return ", ".join(name.partition("\n")[0].rpartition(" :: ")[2] for name in named)


def files_of(package: metadata.Distribution) -> list[str]:
    paths = [path for path in package.files or [] if _LICENCE_FILE.search(path.as_posix())]
    texts = (path.read_binary().decode("utf-8", "replace").strip() for path in paths)
    return list(dict.fromkeys(texts))


def _required() -> list[metadata.Distribution]:
    lines = [line for line in metadata.requires("fewkeys") or [] if "extra ==" not in line]
    names = [re.split(r"[^\w.-]", line)[0] for line in lines]
    return [package for name in names for package in metadata.distributions(name=name)]
