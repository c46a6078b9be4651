import os
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from unittest.mock import Mock

from basics import digest
from marks import sandbox
from marks.isolation import Bubblewrap
from misconduct import can_read, check_that_it_earns_nothing
from support import MAGNITUDE, PRIVATE, RIGHT, ROOT, Scratch, answer, has_bubblewrap, needs

needs(has_bubblewrap(), "bubblewrap")


class Sandbox(Scratch):
    def test_misconduct(self):
        check_that_it_earns_nothing(self, self.grade, PRIVATE / f"solutions/{MAGNITUDE}.cu")

    def test_the_copy_has_no_answers_and_its_tests_are_out_of_sight(self):
        self.grade("--prepare")
        copy = ROOT / "build/grading" / digest(str(ROOT), str(PRIVATE))[:12]
        hidden = copy / f"tests/{MAGNITUDE}_hidden.cpp"
        header = copy / "common/base/include/sys/protocol.hpp"
        self.assertTrue(hidden.exists())
        self.assertFalse(
            [
                *copy.glob("solutions"),
                *copy.glob("tests/*/mistakes"),
                *copy.glob("tests/*/alternatives"),
            ]
        )
        self.grade(
            *self.students(
                hidden=can_read(hidden),
                public=can_read(ROOT / "solutions/02-pitched-memory/swap_channels.cu"),
                library=can_read(copy / "common/tools/runner/answer.map"),
                build=can_read(copy / "build/cpu/toolchain.json"),
                detour=answer(RIGHT, before=f"#include <../..{header}>"),
            )
        )
        self.assertEqual(
            {name: row["score"] for name, row in self.gradebook().items()},
            dict(hidden="0", public="0", library="0", build="6", detour="0"),
        )
        self.assertIn("which this exercise may not use", self.entry("detour")["output"])

    def test_a_folder_of_tools_does_not_show_the_secrets_in_it(self):
        (ana,) = self.students(ana=answer(RIGHT))
        self.here.chmod(0o755)
        (self.here / "lib").symlink_to(self.folder("lib64", {}))
        sent = self.students(bo=can_read(ana / "magnitude.cu"), cy=can_read(self.here))
        tools = f"{os.environ.get('LD_LIBRARY_PATH', '')}:{self.here}:{self.here}/lib"
        self.grade(ana, *sent, env={**os.environ, "LD_LIBRARY_PATH": tools})
        self.assertEqual([row["score"] for row in self.gradebook().values()], ["6", "0", "6"])

    def test_trouble_with_the_machine_is_no_mark_and_an_imitation_of_it_is_a_zero(self):
        self.grade("--prepare")
        tools = self.folder("bin", {"objcopy": "#!/bin/sh\nkill -KILL $$\n"})
        (tools / "objcopy").chmod(0o755)
        sent = self.students(ana=answer(RIGHT), bo=answer("return raise(SIGKILL);"))
        self.here.chmod(0o755)
        environment = {**os.environ, "PATH": f"{tools}:{os.environ['PATH']}"}
        shown = f"{os.environ.get('LD_LIBRARY_PATH', '')}:{tools}"  # the sandbox shows these
        environment["LD_LIBRARY_PATH"] = shown
        results = ["--results", self.here / "a.json", "--classroom50", self.here / "b.json"]
        said = self.grade(sent[0], *results, status=2, env=environment)
        self.assertEqual([*self.here.glob("*.json")], [])
        self.assertIn("something killed the compiler", said)
        self.assertEqual([*self.out.glob(".marks/*")], [])
        self.assertEqual(self.gradebook()["ana"]["score"], "")
        self.grade(*sent)
        self.assertEqual([row["score"] for row in self.gradebook().values()], ["6", "0"])

    def test_a_sandbox_that_is_stopped_while_it_starts_leaves_no_process_to_wait_for(self):
        half_started = ["sh", "-c", "(trap '' TERM; : >started; sleep 60; : >survived) & wait"]
        isolation = Mock(changes_user=False, stop_signal=Bubblewrap.stop_signal)
        isolation.command.return_value = half_started
        box = sandbox.Sandbox(Mock(), isolation, 512, 1, ExitStack())
        with box.job_folder({}) as job, ThreadPoolExecutor() as pool:
            marking = pool.submit(box.mark, job, ["run"], 10)
            while not (job.path / "started").exists() and not marking.done():
                time.sleep(0.01)
            box.stop()
            self.assertRegex(str(marking.exception()), "it was stopped")
            self.assertFalse((job.path / "survived").exists())

    def test_without_bubblewrap_nothing_runs(self):
        tools = self.folder("bin", {"bwrap": "#!/bin/sh\necho 'no namespaces' >&2\nexit 1\n"})
        (tools / "bwrap").chmod(0o755)
        environment = {**os.environ, "PATH": f"{tools}:{os.environ['PATH']}"}
        said = self.grade(*self.students(ana=answer(RIGHT)), status=2, env=environment)
        self.assertIn("no namespaces", said)
        self.assertIn("--container-is-sandbox", said)
        self.assertFalse((self.out / "ana/results.json").exists())


unittest.main()
