"""A job array on a Slurm of one node, which this test starts and stops."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import RIGHT, Scratch, answer, has_bubblewrap, needs

DAEMONS = ("munged", "slurmctld", "slurmd")
needs(os.getuid() == 0 and all(map(shutil.which, (*DAEMONS, "sbatch"))), "root, Slurm and munge")
needs(has_bubblewrap(), "bubblewrap")

CONFIGURATION = """ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}
SlurmdSpoolDir={folder}
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=all Nodes=ALL Default=YES
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Slurm(Scratch):
    def start_slurm(self):
        folder = Path(tempfile.mkdtemp())  # Slurm takes no path with a space
        self.addCleanup(shutil.rmtree, folder)
        host, ports = socket.gethostname().partition(".")[0], [free_port(), free_port()]
        (folder / "slurm.conf").write_text(
            CONFIGURATION.format(host=host, ports=ports, folder=folder)
        )
        (folder / "munge.key").write_bytes(os.urandom(64))
        (folder / "munge.key").chmod(0o600)
        environment = {**os.environ, "SLURM_CONF": str(folder / "slurm.conf")}
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
        munge = ["--foreground", "--force", f"--socket={folder}/munge.socket", *files]
        for daemon, options in zip(DAEMONS, (munge, ["-D"], ["-D"]), strict=True):
            process = subprocess.Popen([daemon, *options], env=environment)
            self.addCleanup(process.wait)
            self.addCleanup(process.terminate)
            self.wait_until((folder / "munge.socket").exists)
        self.wait_until(lambda: "idle" in self.call(["sinfo"], env=environment))
        return environment

    def wait_until(self, condition):
        deadline = time.monotonic() + 600
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.5)

    def test_the_results_merge(self):
        environment = self.start_slurm()
        bodies = {f"s{n}": RIGHT if n % 2 else "return -x;" for n in range(6)}
        sent = self.students(
            **{name: answer(f"// {name}\n{body}") for name, body in bodies.items()}
        )
        self.assertIn("Job array", self.grade(*sent, "--slurm", "3", env=environment))
        self.assertRegex((self.out / "slurm/array.sh").read_text(), r"#SBATCH --time=\d+")
        self.wait_until(lambda: not self.call(["squeue", "--noheader"], env=environment))
        self.assertEqual(len(list(self.out.glob("slurm/array-*.log"))), 3)
        merged = (self.out / "slurm/merge.log").read_text()
        self.assertIn("6 submissions", merged)
        self.assertNotIn("answers graded", merged)
        self.assertEqual([row["score"] for row in self.gradebook().values()], ["4", "6"] * 3)


unittest.main()
