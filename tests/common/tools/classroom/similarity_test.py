import importlib.util
import re
import unittest
from dataclasses import replace
from types import SimpleNamespace

from entries import Entry
from fake_course import SWAP, TASK, course_of, mark_of, sent
from reports.similarity import write_similarity
from support import ROOT, Scratch, needs

needs(importlib.util.find_spec("copydetect"), "the Python module copydetect")

STARTER = (ROOT / "chapters/02-pitched-memory/starters/swap_channels.cu").read_text()
SOLUTION = (ROOT / "solutions/02-pitched-memory/swap_channels.cu").read_text()
BOOK = SimpleNamespace(
    exercises=[SWAP], files={"solution"}, text={"starter": STARTER, "solution": SOLUTION}.get
)
BY_ROWS = """
  for (int row = blockIdx.x; row < height; row += gridDim.x) {
    for (int at = 3 * threadIdx.x; at < 3 * width; at += 3 * blockDim.x) {
      const auto first = src[row * src_pitch_bytes + at];  // </pre><script>
      for (int c = 0; c < 2; ++c) dst[row * dst_pitch_bytes + at + c] = src[row * 7 + at + 2 - c];
      dst[row * dst_pitch_bytes + at + 2] = first;
    }
  }
"""
BY_PIXELS = """
  long i = threadIdx.x + 256L * blockIdx.x;
  if (i / width >= height) { return; }
  uchar3 p = *(const uchar3*)(src + i / width * src_pitch_bytes + i % width * 3);
  *(uchar3*)(dst + i / width * dst_pitch_bytes + i % width * 3) = make_uchar3(p.z, p.y, p.x);
"""


def filled(code):
    return STARTER.replace("// TODO", f"{code}// TODO", 1)


def renamed(text):
    return re.sub(r"\b(row|at|first|x|y|in|out|red)\b", r"my_\1", text)


class Similarity(Scratch):
    def test_renamed_copies_are_found_and_the_starter_is_not(self):
        answers = dict(
            ana=filled(BY_ROWS),
            bo=filled(renamed(BY_ROWS) + "  if (width < 0) return;\n"),
            cy=filled(BY_PIXELS),
            di=renamed(SOLUTION).replace("//", "// Mine."),
            ed=STARTER,
            flo=STARTER + "// Not started.\n",
            gus=filled(BY_PIXELS.replace("p.", "pixel.").replace(" p ", " pixel ")),
        )
        entries = [
            Entry(name, folders=[name], attempts=[replace(sent(name), answers={"swap": text})])
            for name, text in answers.items()
        ]
        course = course_of(self.out, entries, lambda _: mark_of("++++"), tasks=[TASK], book=BOOK)
        write_similarity(self.out, BOOK, course)
        page = (self.out / "similarity.html").read_text()
        found = re.findall(rf"{SWAP.id}: (.*)", page)
        self.assertEqual(sorted(found), ["ana and bo", "cy and gus", "di and the solution"])
        self.assertRegex(page, r"(?s)<mark>[^<]*gridDim")
        self.assertNotIn("<script", page)
        self.assertEqual(course.sheets[1].total, 3)
        folder = self.out / "similarity"
        self.assertEqual((folder / "submissions/bo/swap.cpp").read_text(), answers["bo"])
        self.assertEqual((folder / "starters/swap.cpp").read_text(), STARTER)


unittest.main(buffer=True)
