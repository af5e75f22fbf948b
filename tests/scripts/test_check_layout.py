"""scripts/check-layout, on small trees with a planted fault each."""

import subprocess

from tests.support import ROOT, XqtbTest

SOUND = {
    "platform/clock.h": "#include <stdint.h>\ntypedef struct Clock Clock;\n",
    "platform/posix/clock.c": '#include "platform/clock.h"\n#include <unistd.h>\n',
    "platform/posix/error.h": "#include <unistd.h>\n",
    "board/board.h": "typedef struct {\n    struct { int a; } b;\n} Board;\nvoid legal(void);\n",
    "board/legal.c": '#include "board/board.h"\nvoid legal(void) {\n}\n',
    "board/fen.h": '#include "board/board.h"\n/* typedef int Board; */\n',
    "board/fen.c": '#include "board/fen.h"\nvoid name(void) {\n    legal();\n}\n',
    "probe/policy/line.h": '#include "board/board.h"\n',
    "probe/public/public.h": '#include "probe/policy/line.h"\n',
    "gen/build.h": "#include <zstd.h>\n",
    "gen/solver/pass.h": '#include "gen/sweep/sweep.h"\n',
    "gen/sweep/sweep.h": "",
    "apps/common/json.h": '#include "gen/build.h"\n',
    "apps/web/server.h": '#include "apps/common/json.h"\n',
    "apps/cli/help.h": '#include "apps/web/server.h"\n',
    "tests/test_clock.c": "#include <unistd.h>\ntypedef int Board;\n",
}

FAULTS = [
    ("index/a.c", '#include "gen/build.h"', "wrong way"),
    ("gen/verify/a.c", '#include "gen/build.h"', "wrong way"),
    ("probe/a.c", '#include "probe/policy/line.h"', "wrong way"),
    ("probe/policy/a.c", '#include "probe/public/public.h"', "wrong way"),
    ("study/theory/a.c", '#include "gen/solver/pass.h"', "wrong way"),
    ("gen/storage/a.c", '#include "gen/solver/pass.h"', "wrong way"),
    ("gen/input/a.c", '#include "gen/build.h"', "wrong way"),
    ("apps/engine/a.c", '#include "apps/web/server.h"', "wrong way"),
    ("apps/web/a.c", '#include "apps/cli/help.h"', "wrong way"),
    ("apps/common/a.c", '#include "apps/cli/help.h"', "wrong way"),
    ("study/a.c", "#include <unistd.h>", "system header"),
    ("study/a.c", '#include "unistd.h"', "system header"),
    ("apps/cli/a.c", "#  include <signal.h>", "system header"),
    ("platform/a.h", "#include <pthread.h>", "system header"),
    ("gen/a.c", '#include "platform/posix/error.h"', "system header"),
    ("board/board.c", '#include "board/fen.h"', "circle of includes"),
    ("board/legal.c", "void legal(void) {\n    name();\n}", "circle of calls"),
    ("gen/a.c", "typedef enum { A, B } Board;", "type Board"),
    ("gen/a.c", "typedef char Board[SIZE];", "type Board"),
    ("gen/a.c", "typedef bool Clock(int a);", "type Clock"),
    ("gen/a.c", "typedef bool (*Clock)(int a);", "type Clock"),
]


class LayoutTest(XqtbTest):
    def check(self, files):
        root = self.scratch()
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        done = subprocess.run([ROOT / "scripts/check-layout", root], capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    def test_a_sound_tree_passes(self):
        self.assertEqual(self.check(SOUND), (0, ""))

    def test_each_fault_is_named(self):
        for path, text, words in FAULTS:
            with self.subTest(path=path, text=text):
                code, output = self.check({**SOUND, path: text})
                self.assertEqual((code, output.count("\n")), (1, 1), output)
                self.assertIn(words, output)
