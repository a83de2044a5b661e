"""A picture in, a reading out. Internal: nothing here is a promised interface."""

import os
from pathlib import Path

from scoring.words.catalogs import FOLDERS

FOLDERS.append(Path(__file__).with_name("locale"))

# Recent onnxruntime wheels send telemetry unless this is set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
