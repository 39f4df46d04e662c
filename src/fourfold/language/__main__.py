"""Updates or checks the template and the catalogues.

python -m fourfold.language update [CODE ...]     a code that has no catalogue yet begins one
python -m fourfold.language check [CODE ...]
"""

import argparse
import sys

from babel import UnknownLocaleError

from fourfold.language.catalogue import SHIPPED, languages, read_entries
from fourfold.language.extraction import extract
from fourfold.language.upkeep import TEMPLATE, begun, faults_of, updated, written


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m fourfold.language")
    parser.add_argument("job", choices=["update", "check"])
    parser.add_argument("codes", nargs="*", metavar="CODE", help="such as nl; by default, all")
    asked, template = parser.parse_args(arguments), extract()
    known = {code: language.file for code, language in languages().items() if language.file}
    faults = []
    if asked.job == "update":
        TEMPLATE.write_text(written(template), encoding="utf-8", newline="\n")
    for code in asked.codes or known:
        file = known.get(code.replace("_", "-"), SHIPPED / f"{code}.po")
        if asked.job == "update":
            try:
                entries = read_entries(file) if file.exists() else begun(code)
            except (UnknownLocaleError, ValueError) as error:
                parser.error(f"{code}: {error}")
            file.write_text(written(updated(entries, template)), encoding="utf-8", newline="\n")
            print(f"{file}: {len([*faults_of(file, template)])} messages need work")
        elif file.exists():
            faults += [f"{file.name}: {fault}" for fault in faults_of(file, template)]
        else:
            parser.error(f"there is no catalogue for {code}")
    print(*faults, sep="\n", end="\n" * bool(faults))
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
