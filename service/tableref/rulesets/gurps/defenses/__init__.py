"""The parts of an active defense. Other rules use them through `defense.py`."""
