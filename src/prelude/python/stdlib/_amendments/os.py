"""The environment is an input."""

import os

from stdlib._world.environ import environ, environb

os.environ, os.environb = environ, environb
