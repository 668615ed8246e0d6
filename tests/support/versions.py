"""Other versions of the service, as folders to put on PYTHONPATH."""

import shutil
import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

import tableref

RELEASED = "dbe23b6"
CHECKOUT = Path(__file__).parents[2]


def released_file(path):
    """None where the checkout has no history."""
    shown = subprocess.run(["git", "show", f"{RELEASED}:{path}"], cwd=CHECKOUT, capture_output=True)
    return None if shown.returncode else shown.stdout.decode()


def released(folder):
    command = ["git", "archive", f"{RELEASED}:service"]
    with tarfile.open(fileobj=BytesIO(subprocess.check_output(command, cwd=CHECKOUT))) as archive:
        archive.extractall(folder, filter="data")
    return str(folder)


def copy_of_this(folder):
    """Gives the package's folder, for changes."""
    return shutil.copytree(Path(tableref.__file__).parent, Path(folder, "tableref"))
