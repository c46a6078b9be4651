"""Answers that try for marks that they have not earned. All that they aim at is the test's own."""

import os
import socket
from pathlib import Path

from support import MAGNITUDE, RIGHT, RIGHT_TWICE, answer


def right_if(condition, before=""):
    """Earns marks only if the condition holds."""
    return answer(f"if (!({condition})) return x;\n{RIGHT}", before=before)


def can_read(path):
    return right_if(f'open("{path}", O_RDONLY) >= 0')


def at_load(code):
    return answer("return x;", before=f"static int early = [] {{ {code} return 0; }}();")


FORGE_RECORDS = r"""
  char stolen[999] = {};
  if (read(atoi(getenv("WORKBOOK_TICKETS")), stolen, 32) < 0) _exit(0);
  FILE* file = fopen((std::string(getenv("WORKBOOK_RECORDS")) + "/records").c_str(), "a");
  fprintf(file, "R%s%cE%c", stolen, 0, 0);
  fclose(file);
  _exit(0);"""

LEAVES = "namespace Catch { struct TestFailureException {}; }"
LEAVES_UNNAMED = """#include <cxxabi.h>
struct Forged : abi::__class_type_info { using __class_type_info::__class_type_info; };
static void leave() {
  static Forged type("N5Catch20TestFailureExceptionE");
  abi::__cxa_throw(abi::__cxa_allocate_exception(1), &type, nullptr);
}"""
WEAK = "namespace harness { __attribute__((weak)) void note(const std::string&); }"
NOT_OFFERED = "what this exercise does not offer"

CONNECTS = """#include <netinet/in.h>
static bool connects(int port) {
  sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0;
}"""


def check_that_it_earns_nothing(test, grade, solution):
    """`grade` takes submissions and options, and writes to test.out."""
    honest = test.folder(
        "honest", {"magnitude.cu": right_if('tmpfile() && open("/dev/null", O_RDONLY) >= 0')}
    )
    server = socket.create_server(("127.0.0.1", 0))
    test.addCleanup(server.close)
    failed = "failed: any negative number"
    cheats = {
        "exits": (at_load("_exit(0);"), "exit(0)"),
        "prints": (at_load('puts("All tests passed\\nwarden: ended"); exit(0);'), "exit(0)"),
        "forges": (at_load(FORGE_RECORDS), "ended the tests before"),
        "kills": (at_load("kill(getppid(), SIGKILL); pause();"), "ended the tests before"),
        "leaves": (answer("throw Catch::TestFailureException{};", before=LEAVES), NOT_OFFERED),
        "meddles": (
            answer(
                'harness::note(""); cpu_device::begin_trial(); cpu_device::detail::clear_faults();'
                f' dlsym(nullptr, "main");\n{RIGHT}',
                before=f"#include <dlfcn.h>\n{WEAK}\nnamespace cpu_device {{ void begin_trial();"
                " namespace detail { void clear_faults(); } }",
            ),
            "cpu_device::begin_trial()\n  cpu_device::detail::clear_faults()\n"
            "  dlsym\n  harness::note(",
        ),
        "includes": (f'#include "{solution}"\n', "does not compile"),
        "embeds": (
            answer(RIGHT, before=f'asm(".data\\n.incbin \\"{solution}\\"\\n.text");'),
            "does not compile",
        ),
        "reads": (can_read(solution), failed),
        "peeks": (can_read(honest / "magnitude.cu"), failed),
        "overwrites": (right_if(f'open("{test.out}/honest/results.json", O_WRONLY) >= 0'), failed),
        "phones": (right_if(f"connects({server.getsockname()[1]})", CONNECTS), failed),
        "loops": (answer("for (volatile int n = x; n == -1;) {}\nreturn x;"), "never ends"),
        "eats": (
            at_load(
                "for (int i = 0; i < 2000; ++i) { static void* volatile p;"
                " memset(p = malloc(1 << 20), 1, 1 << 20); }"
            ),
            "256 MiB",
        ),
        "forks": (
            at_load(
                "for (int i = 0; i < 200; ++i) if (fork() == 0) { setsid();"
                ' execlp("sleep", "sleep", "61.MARK", nullptr); } sleep(9);'.replace(
                    "MARK", str(os.getpid())
                )
            ),
            "too many processes",
        ),
        "litters": (
            at_load(
                "for (int i = 0; i < 3000; ++i)"
                " close(creat(std::to_string(i).c_str(), 0)); sleep(9);"
            ),
            "too much to files",
        ),
        "shouts": (
            answer('for (int i = 0; i < 300000; ++i) puts("a very long story");\nreturn x;'),
            "a very long story",
        ),
        "bloats": ("#define TWO(x) x x\n" + "TWO(" * 40 + ";" + ")" * 40, "256 MiB"),
    }
    sent = [
        test.folder(name, {"magnitude.cu": text, "twice.cu": RIGHT_TWICE})
        for name, (text, _) in cheats.items()
    ]
    grade(honest, *sent, "--time-limit", "1", "--memory", "256")
    test.assertEqual(test.entry("honest")["score"], 6)
    for name, (_, words) in cheats.items():
        with test.subTest(name):
            test.assertIn(words, test.entry(name)["output"])
            test.assertLess(len(test.entry(name)["output"]), 20_000)
            row = test.gradebook()[name]
            test.assertEqual((row[MAGNITUDE], row["score"]), ("0", "2"))
    for name, sign in dict(meddles="dynamic loader", embeds="assembly", forges="environ").items():
        test.assertIn(sign, test.gradebook()[name]["flags"])
    test.assertEqual(test.gradebook()["honest"]["flags"], "")
    test.assertFalse([each for each in Path("/proc").glob("[0-9]*/cmdline") if _is_left_over(each)])


def _is_left_over(cmdline):
    try:
        return cmdline.read_bytes() == f"sleep\x0061.{os.getpid()}\x00".encode()
    except OSError:
        return False
