"""The studies' common options, and their tables in docs/."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from environments import SOURCE, add_folder_option


def study_options(description: str, names: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mpisim", type=lambda path: Path(path).resolve(),
                        default=SOURCE / "build/bin/mpisim")
    parser.add_argument("--only", action="append", choices=names, help="by default all")
    parser.add_argument("--write", action="store_true", help="put the table into the page")
    add_folder_option(parser)
    return parser


class Table:
    """Prints each row as it comes."""

    def __init__(self, *headings: str) -> None:
        self.text = ""
        self.add(*headings)
        self.add("---", *["--:"] * (len(headings) - 1))

    def add(self, *cells: str) -> None:
        row = f"| {' | '.join(cells)} |"
        print(row, flush=True)
        self.text += row + "\n"

    def write_into(self, page_name: str, mark: str) -> None:
        page = SOURCE / "docs" / page_name
        between_marks = re.compile(rf"(?<=<!-- {mark} -->\n).*?(?=<!-- end -->)", re.DOTALL)
        page.write_text(between_marks.sub(lambda _: self.text, page.read_text(), count=1))
