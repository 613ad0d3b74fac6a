"""How long `import` takes to refuse a gigabyte that passes a limit, and in how much memory."""

import os
import subprocess
import time

from common import arguments, command, scratch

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


def measure(start: bytes, repeated: bytes) -> str:
    with scratch() as folder:
        file, block = folder / "games", repeated * ((1 << 20) // len(repeated))
        with file.open("wb") as out:
            out.write(start)
            out.writelines(block for _ in range(SIZE // len(block)))
        started = time.perf_counter()
        process = subprocess.Popen(
            command(folder, "import", file), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
        assert process.stderr
        refusal = process.stderr.read().rsplit(": ", 1)[-1].strip()
        _, _, usage = os.wait4(process.pid, 0)
        return f"{time.perf_counter() - started:5.1f} s {usage.ru_maxrss >> 10:4} MB  {refusal}"


def main() -> None:
    arguments(__doc__).parse_args()
    for name, (start, repeated) in FILES.items():
        print(f"{name:12} {measure(start, repeated)}")


if __name__ == "__main__":
    main()
