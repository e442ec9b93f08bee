"""Runs a command with DATABASE_URL and REDIS_URL set to throw-away servers."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from tests.servers import Postgres, Redis

with TemporaryDirectory() as folder, Postgres() as postgres, Redis(folder) as redis:
    urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    sys.exit(subprocess.call(sys.argv[1:], env=os.environ | urls))
