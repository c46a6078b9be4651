"""The check of includes finds each way of pointing upwards, and nothing else."""

import unittest

from layers import upward_includes

HEADERS = {
    "common/base/include/sys/text.hpp": "",
    "common/libraries/image/include/img/image.hpp": "",
    "common/libraries/image/limits.hpp": "",
    "common/devices/cpu_device/runtime/checks/races.hpp": "",
    "common/tools/runner/limits.hpp": "",
    "common/tools/runner/tree.hpp": "",
    "chapters/01-first/include/shapes.hpp": "",
}


def faults(path, line):
    return list(upward_includes(HEADERS | {path: f"// A comment.\n{line}\n"}))


class Layers(unittest.TestCase):
    def test_an_upward_include_is_named_at_its_line(self):
        for line in (
            "#include <img/image.hpp>",
            '  #  include "img/image.hpp"',
            '#include "../../libraries/image/limits.hpp"',
            '#include "tree.hpp"',
            '#include "common/tools/runner/tree.hpp"',
            '#include "shapes.hpp"',
        ):
            found = faults("common/devices/cpu_device/api.cpp", line)
            self.assertEqual(len(found), 1, line)
            self.assertIn("api.cpp:2: includes ", found[0])

    def test_includes_that_point_down_or_sideways_pass(self):
        for line in ("#include <sys/text.hpp>", "#include <vector>", '#include "limits.hpp"'):
            self.assertEqual(faults("common/libraries/image/tiff/read.cpp", line), [])

    def test_the_cpu_device_has_layers_of_its_own(self):
        runtime, line = "common/devices/cpu_device/runtime", '#include "checks/races.hpp"'
        self.assertEqual(len(faults(f"{runtime}/state/arena.cpp", line)), 1)
        self.assertEqual(faults(f"{runtime}/execute/ptx/module.cpp", line), [])

    def test_tests_and_chapters_may_include_anything(self):
        self.assertEqual(faults("tests/common/base/text_test.cpp", '#include "tree.hpp"'), [])


if __name__ == "__main__":
    unittest.main()
