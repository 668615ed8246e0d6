"""Defaults of ours for senses and fighting traits."""

from tableref.core.model import Model


class SenseSettings(Model):
    pass
