"""What `mkdocs build` has left in build/site."""

import json
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[5]
SITE = ROOT / "build/site"
PAGES = {page.relative_to(SITE).as_posix(): page.read_text() for page in SITE.rglob("*.html")}
LESSONS = [f"chapters/{folder.name}/index.html" for folder in (ROOT / "chapters").iterdir()]


class Site(unittest.TestCase):
    def test_the_search_knows_every_lesson_and_no_source_file(self):
        entries = json.loads((SITE / "search/search_index.json").read_text())["docs"]
        found = {entry["location"].partition("#")[0] for entry in entries}
        self.assertLessEqual({*LESSONS, "docs/dmem.html"}, found)
        self.assertEqual([page for page in found if page.startswith(("exercises", "common"))], [])

    def test_every_check_of_the_cpu_device_leads_to_a_lesson(self):
        header = (ROOT / "common/devices/cpu_device/include/cpu_device/checks.hpp").read_text()
        names = re.findall(r'"([\w-]+)"', re.search(r"(?s)check_names[^{]*{(.*?)}", header)[1])
        self.assertGreater(len(names), 10)
        for name in names:
            self.assertIn(f"<code>{name}</code>", PAGES["docs/symptoms.html"])

    def test_formulas_are_drawn(self):
        self.assertIn("<math", PAGES["chapters/12-fft-1d/index.html"])
        for name, page in PAGES.items():
            prose = re.sub(r"(?s)<(code|script).*?</\1>", "", page)
            self.assertNotRegex(prose, r"arithmatex|\$|\\[a-z]{2,}", name)

    def test_no_table_or_list_is_left_as_text(self):
        for name, page in PAGES.items():
            for paragraph in re.findall(r"(?s)<p>.*?</p>", page):
                self.assertNotRegex(paragraph, r"\n(\||- |1\. )", name)

    def test_nothing_is_fetched_from_elsewhere(self):
        for name, page in PAGES.items():
            self.assertNotRegex(page, r'<(script|link|img)[^>]*(src|href)="(https?:)?//', name)

    def test_an_exercise_is_shown_and_its_solution_is_not(self):
        self.assertIn("TODO", PAGES["exercises/02-pitched-memory/swap_channels.cu.html"])
        self.assertFalse((SITE / "solutions").exists())


if __name__ == "__main__":
    unittest.main()
