"""The appliance. Internal: the commands, their JSON and the routes are its interface."""

import os

# OpenCV reads this as it is imported. Its warnings would come before the one line that says what is wrong.
os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")
