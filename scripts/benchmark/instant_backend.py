"""A program backend that gives one ready answer, and keeps count of the time that it takes.

usage: instant_backend.py OUTPUT.npy SECONDS_FILE
"""

import json
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    output = Path(sys.argv[1]).read_bytes()
    # Its start-up is its own time too.
    busy = time.process_time()
    for line in sys.stdin:
        start, request = time.perf_counter(), json.loads(line)
        if request["type"] == "hello":
            answer: dict[str, object] = {"name": "instant", "version": "1"}
        else:
            path = Path(request["output_dir"], "0.npy")
            path.write_bytes(output)
            answer = {"status": "ok", "outputs": {"y": str(path)}}
        text = json.dumps(answer)
        busy += time.perf_counter() - start
        print(text, flush=True)
    Path(sys.argv[2]).write_text(str(busy))
