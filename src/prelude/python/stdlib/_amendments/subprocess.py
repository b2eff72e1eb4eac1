"""No process starts. What a child prints, and how it ends, are inputs."""

import subprocess

from stdlib._world import processes

for _name, _method in processes.METHODS.items():
    setattr(subprocess.Popen, _name, _method)

# A child that fails is the outside world's doing.
subprocess.CalledProcessError.__everypath_is_refusal__ = True  # type: ignore[attr-defined]
