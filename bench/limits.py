"""How long `import` takes to refuse a gigabyte that passes a limit, and in how much memory.

python3 bench/limits.py target/release/hindsight
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZE = 1 << 30
# Each begins so, and then repeats.
FILES = {
    "one comment": (b"1. e4 {", b"long "),
    "one tag": (b'[Event "', b"long "),
    "variations": (b"1. e4 ", b"(1. d4 "),
    "moves": (b"", b"Nf3 Nf6 Ng1 Ng8 "),
    "one word": (b"", b"a"),
    "JSON": (b'{"games": ', b"["),
}


def measure(binary: str, start: bytes, repeated: bytes) -> str:
    with tempfile.TemporaryDirectory() as folder:
        file, block = Path(folder, "games"), repeated * ((1 << 20) // len(repeated))
        with file.open("wb") as out:
            out.write(start)
            out.writelines(block for _ in range(SIZE // len(block)))
        started = time.perf_counter()
        command = [binary, "--data", folder, "import", str(file)]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        refusal = process.stderr.read().rsplit(": ", 1)[-1].strip()
        _, _, usage = os.wait4(process.pid, 0)
        return f"{time.perf_counter() - started:5.1f} s {usage.ru_maxrss >> 10:4} MB  {refusal}"


for name, (start, repeated) in FILES.items():
    print(f"{name:12} {measure(sys.argv[1], start, repeated)}")
